import pytest
from PIL import ImageFilter
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from helpers import SHARED, make_shoot, needs_shared, posed, sample, save
from wholeframe.library.review import moment_count
from wholeframe_app.window.parts.badges import mark_targets
from wholeframe_app.window.views.tile import Layout

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def moments(user, tmp_path):
    for moment in range(4):
        for frame in range(3):
            image = (
                sample(moment + 1).resize((300, 200)).filter(ImageFilter.GaussianBlur(0.15 * frame)).rotate(frame / 9)
            )
            save(tmp_path / f"in/{moment}{frame}.jpg", image, seconds=30 * moment + frame / 10)
    user.drop(tmp_path / "in")


def press(user, *keys):
    """Each once the suggestions have caught up with the last."""
    review = user.window.review
    for key in keys:
        user.press(key)
        user.qtbot.wait(1)
        user.wait(lambda: not review.is_on_show or (review.suggested is not None and not review.filling.running))


def flags(user):
    """As stored, moment by moment in the order of the strip: P for a pick and X for a reject."""
    table, signs = user.space.table, {"pick": "P", "reject": "X", None: "."}
    rivals = (user.space.rivals(table.grouping.by_burst[start]) for start in table.grouping.burst_starts)
    return " ".join("".join(signs[user.stored(photo).flag] for photo in user.space.photos(rows)) for rows in rivals)


def set_target(user, count):
    user.press("B")
    user.dialog()
    user.type(str(count))
    user.press("Return")
    user.focus()
    press(user, "Shift")


@needs_shared
def test_a_real_shoot_is_reviewed_with_one_key_a_moment(user):
    user.drop(SHARED / "photos/shoot")
    press(user, "V")
    set_target(user, 8)
    table, visited = user.space.table, []
    for _ in range(moment_count(table)):
        visited.append(table["time"][user.space.current])
        assert len(user.window.rival_strip.frames) == table["burst_size"][user.space.current]
        press(user, "Return")
    table = user.space.table  # it is read again when the dialog gives the window back
    assert visited == sorted(set(visited)) and table["reviewed"].all()
    assert len(set(table["burst"][table["picked"]])) == table["picked"].sum() == 8
    assert "8 photos are kept" in user.window.banners.shown["review"].findChild(QLabel).text()


def test_each_way_to_decide_takes_at_most_three_keys_and_is_undone_in_place(user, moments):
    catalog = user.window.library.catalog
    press(user, "V", "Right", "Return", "P", "Right", "Return", "D", "Up", "Del", "Left", "Shift+Return")
    assert flags(user) == ".P. PP. ... XXP"
    first, second, _ = user.space.photos(user.space.rivals(user.space.table.grouping.by_burst[0]))
    assert (second.id, first.id) in catalog.choices()
    press(user, "Up", "Up", "Up", "Left", "Return")
    assert flags(user) == "P.. PP. ... XXP" and (second.id, first.id) not in catalog.choices()

    press(user, "Ctrl+Z")
    assert flags(user) == ".P. PP. ... XXP" and user.space.photo.id == first.id
    assert (second.id, first.id) in catalog.choices()
    press(user, "Ctrl+Z", "Ctrl+Z")
    assert flags(user) == ".P. PP. ... ..." and user.space.photo.name[0] == "2" and not user.space.photo.reviewed
    press(user, *["Ctrl+Z"] * 3)
    assert flags(user) == "... ... ... ..." and not catalog.choices()


def test_the_review_refills_and_survives_a_search_another_album_and_a_restart(user, moments, tmp_path):
    def suggested():
        return sorted(photo.name[0] for photo in user.space.photos(user.window.review.suggested_rows))

    press(user, "V")
    set_target(user, 3)
    press(user, "D")
    assert suggested() == ["1", "2", "3"]
    press(user, "Return", "Right")
    set_target(user, 2)
    assert len(suggested()) == 2
    press(user, "Ctrl+Z")
    at = user.space.photo.name

    user.press("Ctrl+F")
    user.type("a cat")
    user.press("Return")
    user.wait(lambda: user.space.view.only)
    user.drop(save(tmp_path / "other.jpg"))
    assert not user.window.toolbar.search.text()
    user.window.album_list.setCurrentRow(0)
    user.settle()
    press(user, "V")
    assert (user.space.photo.name, user.window.review.target) == (at, 3)
    user.window.close()
    user.open()
    user.settle()
    press(user, "Shift")
    assert user.window.state.mode == "review" and user.space.photo.name == at and suggested() == ["1", "2", "3"]
    assert user.window.review_bar.place.text() == "Moment 3 of 4" and user.window.review_bar.kept.text() == "1 kept of"


@needs_shared
def test_100_percent_holds_on_one_face_as_it_moves(user, tmp_path):
    for frame, people in enumerate([("022_smiling", "032_smiling"), ("032_smiling", "022_smiling")]):
        save(tmp_path / f"{frame}.jpg", posed(*people), frame / 10)
    user.drop(tmp_path)

    def person_in_view():
        photo, centre = user.space.photo, user.window.navigation.display.centre
        (found,) = (person for face, person in zip(photo.faces, photo.persons, strict=True) if face.box.holds(*centre))
        return found

    press(user, "V", "Z")
    first, photo = person_in_view(), user.space.photo
    press(user, "Right")
    assert person_in_view() == first and user.space.photo != photo
    press(user, ".")
    assert person_in_view() != first


def test_marks_are_clicked_on_a_tile_and_in_the_toolbar(user, moments):
    grid, bar = user.window.grid, user.window.toolbar.marks

    def click(widget, targets, mark, value):
        (slot,) = (target.slot for target in targets if target[:2] == (mark, value))
        QTest.mouseClick(widget, LEFT, pos=slot.center().toPoint())

    on_tile = mark_targets(user.shown[1], Layout.of(grid.cell(1), True).marks, False)
    for mark, value in (("stars", 4), ("flag", "pick"), ("flag", "pick"), ("label", "red")):
        click(grid.viewport(), on_tile, mark, value)
    photo = user.stored(user.space.photo)
    assert (user.space.position, photo.stars, photo.flag, photo.label) == (1, 4, None, "red")
    for mark, value in (("stars", 4), ("label", "blue")):
        click(bar, bar.targets, mark, value)
    assert (user.space.photo.stars, user.space.photo.label) == (0, "blue")


def test_a_mark_on_all_says_what_the_stacks_hid_and_the_notice_moves_nothing(user, moments):
    geometry = user.window.grid.geometry()
    user.press("Ctrl+A", "3")
    user.window.banners.tell("other", "Another notice. " * 40)
    user.qtbot.wait(1)
    assert user.window.grid.geometry() == geometry and not user.window.banners.shown["stacks"].isVisible()
    user.click("OK")
    assert "8 more are inside" in user.window.banners.shown["stacks"].findChild(QLabel).text()
    user.click("Mark those too")
    assert (user.space.table["stars"] == 3).all()


def test_a_file_name_finds_that_file_alone(user, tmp_path):
    for number in (85, 86):
        save(tmp_path / f"IMG_00{number}.jpg", sample(number), seconds=99 * number)
    user.drop(tmp_path)
    user.press("Ctrl+F")
    user.type("img_0086")
    user.press("Return")
    user.wait(lambda: user.space.view.only)
    assert [photo.name for photo in user.shown] == ["IMG_0086.jpg"]


def test_results_say_that_photos_are_unscored_only_while_they_are(user, tmp_path):
    user.drop(make_shoot(tmp_path, 40), settle=False)
    user.wait(lambda: len(user.shown) == 40 and user.space.photo.score)
    user.press("M")
    banners = user.window.banners.shown
    assert "not scored" in banners["only"].findChild(QLabel).text() and len(user.shown) < 40
    user.settle()
    user.wait(lambda: "not scored" not in banners["only"].findChild(QLabel).text())
    user.window.banners.drop("order")
    user.click("Update")
    assert len(user.shown) == 40


def test_a_review_keeps_the_wizards_choices_and_its_place_when_the_model_changes(user, moments):
    catalog, frames = user.window.library.catalog, user.space.photos(user.space.rivals(0))
    catalog.set_choices([], [choice := (frames[1].id, frames[2].id)])
    press(user, "V", "K", "Down", "Down")
    assert choice in catalog.choices()
    place = user.space.photo.id
    user.window.preferences.model_changed.emit()
    user.settle()
    assert user.space.photo.id == place
