import numpy as np
import pytest
from PIL import Image, ImageFilter
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from helpers import SHARED, hashes, make_shoot, marks_of, needs_shared, sample, save
from wholeframe.catalog.analyses import Analysis
from wholeframe.geometry import Box
from wholeframe.signals import FACES, Face
from wholeframe_app.window.dialogs.keys import KeysDialog


@pytest.fixture
def bursts(tmp_path):
    for burst in range(3):
        for frame in range(4):
            image = sample(burst + 1).filter(ImageFilter.GaussianBlur(0.5 * frame))
            save(tmp_path / f"in/{burst}{frame}.jpg", image, seconds=1000 * burst + frame / 10)
    return tmp_path / "in"


@needs_shared
def test_a_real_shoot_is_culled_by_keyboard_alone(user, tmp_path):
    user.drop(SHARED / "photos/shoot")
    first, second, third = user.shown[:3]
    user.press("E", "Shift+P", "Shift+X", "4", "8", "Z", "Z", "G", "B")
    user.dialog()
    user.type("8")
    user.press("Return")
    user.wait(lambda: user.window.state.suggesting)
    user.focus()
    suggested = {photo.name for photo in user.shown}
    assert len(suggested) == 8 and first.name in suggested and second.name not in suggested
    user.press("Ctrl+Return", "Ctrl+Z")
    assert user.space.table["picked"].sum() == 1
    user.press("Ctrl+Shift+Z")
    user.export_to(tmp_path / "out")
    assert set(hashes(tmp_path / "out")) == suggested
    assert user.stored(second).flag == "reject" and (user.stored(third).stars, user.stored(third).label) == (4, "green")


def test_bulk_marks_are_committed_at_once_and_undone_as_one(user, shoot):
    user.drop(shoot)
    user.press("2", "Ctrl+A", "5", "6")
    assert {marks_of(user.stored(photo)) for photo in user.shown} == {(5, None, "red")}
    user.press("6")
    assert {photo.label for photo in user.shown} == {None}
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [user.stored(photo).stars for photo in user.shown] == [2, 0, 0, 0, 0, 0]


def test_a_filter_shows_counts_and_rejecting_under_it_skips_no_photo(user, shoot):
    user.drop(shoot)
    user.window.commands["mark.auto_advance"].trigger()
    names, chip = [photo.name for photo in user.shown], user.window.filter_bar.chips["Flag", "Unflagged"]
    user.wait(lambda: chip.text() == "6")
    QTest.mouseClick(chip, Qt.MouseButton.LeftButton)
    user.press("X", "P")
    assert [photo.name for photo in user.shown] == names[2:] and user.space.photo.name == names[2]
    user.press("Ctrl+Z")
    assert user.space.photo.name == names[1]


def test_stacks_open_split_and_merge(user, bursts):
    user.drop(bursts)
    user.space.sort(sort="taken")
    assert [photo.name for photo in user.shown] == ["00.jpg", "10.jpg", "20.jpg"] and len(
        user.window.grid._chapters
    ) == 3
    user.press("S", "Right", "Right")
    assert user.window.details.findings.text().endswith("Softer than 00.jpg")
    user.press("Ctrl+Shift+G")
    assert user.space.table["burst"].max() == 3
    user.press("Ctrl+A", "Ctrl+G")
    assert user.space.table["burst"].max() == 0
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.space.table["burst"].max() == 2


def test_a_reject_in_compare_hits_one_photo_moves_on_and_is_undone(user, bursts):
    user.drop(bursts)
    user.press("C")
    best, challenger = user.window.viewer.panes.ids
    user.press("X")
    assert [photo.id for photo in user.space.table.photos if photo.flag] == [challenger]
    assert user.window.viewer.panes.ids[0] == best and user.window.viewer.panes.ids[1] not in (best, challenger)
    user.press("Ctrl+Z")
    assert user.window.viewer.panes.ids == [best, challenger]
    assert not any(photo.flag for photo in user.space.table.photos)
    user.press("N", "X")
    assert len(user.window.viewer.panes.ids) == 3


def test_100_percent_is_the_files_own_pixels_and_holds_its_place(user, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (2, 1500, 2400, 3), np.uint8)
    for number in range(2):
        save(
            tmp_path / f"{number}.png", Image.fromarray(pixels[number]), seconds=99 * number, orientation=6 + 2 * number
        )
    user.drop(tmp_path)
    user.space.sort(sort="name")
    user.press("E")
    canvas = user.window.viewer.canvases[0]
    QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(700, 350))
    corner = canvas._frame(canvas.photo).topLeft().toPoint()
    assert corner.x() < -600
    for number in range(2):

        def on_screen_is_exact(number=number):
            image = canvas.grab().toImage()
            seen = [image.pixelColor(x, 300).getRgb()[:3] for x in range(400, 420)]
            return np.array_equal(seen, pixels[number, 300 - corner.y(), 400 - corner.x() : 420 - corner.x()])

        user.wait(on_screen_is_exact)
        user.press("Right")
    user.wait(lambda: user.window.details.histogram.counts is not None)


@pytest.mark.parametrize(("key", "colour"), [("J", (255, 30, 30)), ("F", (60, 255, 60))])
def test_clipping_and_peaking_are_painted(user, tmp_path, key, colour):
    squares = np.kron(np.indices((8, 12)).sum(0) % 2, np.ones((40, 40))) * 200 + 55
    user.drop(save(tmp_path / "a.png", Image.fromarray(squares.astype(np.uint8))))
    user.press(key)
    canvas = user.window.viewer.canvases[0]

    def is_painted():
        image = canvas.grab().toImage()
        return any(image.pixelColor(x, 250).getRgb()[:3] == colour for x in range(image.width()))

    user.wait(is_painted)


def test_search_more_like_this_and_the_list_of_keys(user, bursts):
    user.drop(bursts)
    user.press("Ctrl+F")
    user.type("a cat 1")
    user.press("Return")
    user.wait(lambda: user.space.view.only)
    assert user.shown[0].name[0] == "1" and not user.space.table["stars"].any()
    user.press("End", "M")
    assert len({photo.name[0] for photo in user.shown[:4]}) == 1 and user.shown[0].name[0] != "1"
    user.press("Esc", "?")
    assert len(user.shown) == 3 and "Reject" in user.window.findChild(KeysDialog).page.toPlainText()


def test_a_cameras_clock_is_shifted(user, tmp_path):
    save(tmp_path / "a.jpg", seconds=100)
    save(tmp_path / "b.jpg", sample(2), seconds=3650, camera="Two")
    user.drop(tmp_path)
    user.space.sort(sort="taken")
    user.window.commands["album.shift_clock"].trigger()
    dialog = user.dialog()
    dialog.fields["Test Two"].setText("1 hour")
    assert not dialog.ok.isEnabled()
    dialog.fields["Test Two"].setText("-1")
    user.click("OK")
    assert [photo.name for photo in user.shown] == ["b.jpg", "a.jpg"]
    assert user.window.library.albums.all()[0].clock_shifts["Test Two"] == -3600
    assert "Clock shifted by -1:00:00" in user.window.details.exif.text()


@pytest.mark.parametrize("keys", [("PgDown",) * 3, ("End",)])
def test_the_grid_keeps_its_place_through_the_other_views(user, tmp_path, keys):
    for number in range(60):
        save(tmp_path / f"{number}.jpg", sample(number).resize((60 + number, 48)), seconds=60 * number)
    user.drop(tmp_path)
    user.press(*keys)
    grid = user.window.grid
    place = grid.cell(user.space.position)
    for view in "ER":
        user.press(view, "G")
        assert grid.cell(user.space.position) == place and grid.verticalScrollBar().value() > 0


def test_the_keys_go_back_to_the_photos_after_renaming_an_album(user, shoot):
    user.drop(shoot)
    user.press("E", "F2", "Esc")
    user.wait(user.window.grid.hasFocus)
    user.press("End")
    assert user.space.position == 5


def test_no_picks_are_suggested_where_mine_already_fill_the_count(user, shoot):
    user.drop(shoot)
    user.press("P", "B")
    user.dialog()
    user.press("Return")
    assert "already have 1 pick," in user.dialog().text() and not user.window.state.suggesting
    user.press("Return")


def test_a_filter_on_a_camera_is_dropped_in_an_album_without_it(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg"))
    user.drop(save(tmp_path / "b.jpg", camera="Two"))
    user.space.sort(chosen={"Camera": "Test Two", "Flag": "Unflagged"})
    user.window.album_list.setCurrentRow(0)
    user.settle()
    assert user.window.status.counts.text() == "Only: Unflagged  ·  1 photo"


def test_the_halves_of_a_split_stack_stay_side_by_side(user, bursts):
    user.drop(bursts)
    user.press("S")
    names = {photo.name for photo in user.shown[:4]}
    user.press("Right", "Right", "Ctrl+Shift+G")
    assert {photo.name for photo in user.shown[:4]} == names and user.space.table["burst"].max() == 3


def test_leaving_the_results_of_a_search_goes_back_to_the_old_order_and_place(user, shoot):
    user.drop(shoot)
    user.press("Right", "Right")
    user.space.view.sort = "name"  # so the order on show is out of date, as it is while scores arrive
    order, photo = [photo.id for photo in user.shown], user.space.photo
    user.press("M", "Esc")
    assert [photo.id for photo in user.shown] == order and user.space.photo == photo
    assert not user.space.is_sorted
    user.press("M")
    assert not user.space.is_sorted
    user.press("Right", "Esc")
    assert user.space.photo != photo


def test_undoing_a_merge_restores_the_order(user, shoot):
    user.drop(shoot)
    order = [photo.id for photo in user.shown]
    user.space.select(user.space.shown[0], user.space.shown[[0, -1]])
    user.press("Ctrl+G", "Ctrl+Z")
    assert [photo.id for photo in user.shown] == order


def test_a_clock_shifted_during_scoring_stays_shifted(user, tmp_path):
    user.drop(make_shoot(tmp_path, 24), settle=False)
    user.wait(lambda: len(user.shown) == 24)
    user.click("Pause")
    user.window.commands["album.shift_clock"].trigger()
    user.dialog().fields["Test One"].setText("2")
    user.click("OK")
    user.click("Resume")
    user.settle()
    assert user.space.table.clock_shifts == {"Test One": 7200}


def test_a_reject_gives_up_the_top_of_its_burst_to_the_pick(user, bursts):
    user.drop(bursts)
    frames = sorted(user.space.table.photos, key=lambda photo: photo.name)
    user.window.library.catalog.edit({frames[0].id: {"flag": "reject"}, frames[3].id: {"flag": "pick"}})
    QTest.mouseClick(user.window.filter_bar.more, Qt.MouseButton.LeftButton)
    box = QApplication.activePopupWidget().boxes["Burst"]
    QTest.keyClick(box, Qt.Key.Key_Down)
    assert box.currentText() == "Best of each burst (3)"
    assert [photo.name for photo in user.shown if photo.name.startswith("0")] == ["03.jpg"]


def test_the_export_dialog_starts_with_the_open_eyed_twin_of_a_blink(user, tmp_path):
    for frame in range(2):
        save(tmp_path / f"in/{frame}.jpg", sample(0).filter(ImageFilter.GaussianBlur(0.3 * frame)), seconds=frame / 10)
    user.drop(tmp_path / "in")
    blink, twin = sorted(user.space.table.photos, key=lambda photo: -photo.score)
    closed = ((blink, 0.9), (twin, 0.1))
    faces = [(photo, [Face(Box(0.3, 0.1, 0.5, 0.4), [0] * 4, True, chance, 0.7)]) for photo, chance in closed]
    user.window.library.catalog.analyses.store(
        [Analysis(one, {}, {FACES: {"face_count": 1}}, its) for one, its in faces]
    )
    user.wait(lambda: user.space.table["blinks"].tolist() == [one.id == blink.id for one in user.space.table.photos])
    user.export_to(tmp_path / "out")
    assert list(hashes(tmp_path / "out")) == [twin.name]


def test_a_reload_never_puts_another_frame_under_the_next_key(user, bursts):
    user.drop(bursts)
    user.press("E", "X")
    rejected, table = user.space.photo.id, user.space.table
    user.window.loader.reload()
    user.wait(lambda: user.space.table is not table)
    assert user.space.photo.id == rejected


def test_a_range_starts_at_the_tile_last_clicked(user, tmp_path):
    user.drop(make_shoot(tmp_path, 8))
    grid, keys = user.window.grid, Qt.KeyboardModifier
    for position, held in ((3, keys.NoModifier), (4, keys.ControlModifier), (6, keys.ShiftModifier)):
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, held, grid.cell(position).center().toPoint())
    assert user.space.selected_rows() == user.space.shown[4:7].tolist()
