import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLabel, QLineEdit

from helpers import SHARED, hashes, make_shoot, needs_shared, save, sidecar
from wholeframe.errors import ModelUnavailable
from wholeframe.inference.scorer import Scorer


@pytest.mark.parametrize("real", [False, pytest.param(True, marks=needs_shared)])
def test_from_drop_to_export(user, shoot, tmp_path, real):
    folders = [SHARED / "camera/jpeg", SHARED / "photos/shoot"] if real else [make_shoot(shoot, 20)]
    before = [hashes(folder) for folder in folders]
    assert user.window.welcome.isVisible()
    user.drop(*folders)
    photos, scores = user.space.table.photos, [photo.score for photo in user.shown]
    assert len(photos) == (81 if real else 20) and scores == sorted(scores, reverse=True)
    assert user.window.details.score.text() == f"Score {scores[0]:.0f}" and "CPU" in user.window.status.device.text()
    user.wait(lambda: (loaded := user.space.images.thumbnail(user.shown[0])) and loaded.image)
    user.export_to(tmp_path / "out")
    best = user.space.photos(user.space.table.best(len(photos) // 10))
    originals = {name: digest for found in before for name, digest in found.items()}
    assert hashes(tmp_path / "out") == {photo.name: originals[photo.name] for photo in best} and len(best) > 1
    assert [hashes(folder) for folder in folders] == before


def test_photos_keep_their_places_while_scores_arrive_and_scoring_pauses(user, tmp_path):
    user.drop(make_shoot(tmp_path, 36), settle=False)
    user.wait(lambda: len(user.shown) == 36)
    user.press("Right", "3")
    order = [photo.id for photo in user.shown]
    user.click("Pause")
    user.qtbot.wait(1500)
    scored = sum(photo.score is not None for photo in user.shown)
    user.qtbot.wait(500)
    assert scored == sum(photo.score is not None for photo in user.shown) < 36
    user.click("Resume")
    user.settle()
    assert [photo.id for photo in user.shown] == order and user.shown[1].stars == 3
    user.click("Sort again")
    assert [photo.id for photo in user.shown] != order and user.space.photo.id == order[1]


def test_everything_is_as_it_was_left(user, shoot):
    user.drop(shoot)
    user.press("F2", "Ctrl+A")
    user.type("<b>Wedding</b>")
    user.press("Return")
    user.space.sort(sort="name", chosen={"Flag": "Not rejected"})
    user.press("Right", "Right", "4", "E")
    user.window.close()
    user.open()
    user.settle()
    assert (user.space.photo.name, user.space.photo.stars, user.window.state.mode) == ("photo2.jpg", 4, "loupe")
    assert user.window.album_list.item(0).text() == "<b>Wedding</b>" and user.space.view.chosen == {
        "Flag": "Not rejected"
    }
    before = hashes(shoot)
    user.window.commands["album.remove"].trigger()
    user.click("Remove")
    assert user.window.welcome.isVisible() and hashes(shoot) == before
    user.drop(shoot)
    assert sum(photo.stars for photo in user.shown) == 4


def test_without_the_model_it_browses_and_says_what_to_do(user, shoot, monkeypatch):
    def offline(*_):
        raise ModelUnavailable("Connect to the internet.")

    (shoot / ("&lt;half.jpg" if sys.platform == "win32" else "<i>half.jpg")).write_bytes(
        (shoot / "photo1.jpg").read_bytes()[:5000]
    )
    with monkeypatch.context() as cut_off:
        cut_off.setattr(Scorer, "open", offline)
        user.window.close()  # it has loaded the model already
        user.open()
        user.drop(shoot)
    assert user.window.banners.shown["scoring"].findChild(QLabel).text() == "Connect to the internet."
    user.wait(lambda: all(user.space.images.thumbnail(photo) for photo in user.shown))
    user.click("Try again")
    user.settle()
    assert (
        sorted(photo.score is None for photo in user.shown) == [False] * 6 + [True]
        and "cut short" in user.shown[-1].error
    )


def test_offline_photos_keep_their_thumbnails_and_marks(user, shoot, tmp_path):
    user.drop(shoot)
    user.press("5")
    user.window.close()
    shoot.rename(tmp_path / "away")
    user.open()
    user.settle()
    user.wait(lambda: all(user.space.images.thumbnail(photo) for photo in user.shown))
    assert (
        all(photo.offline and user.space.images.thumbnail(photo).image for photo in user.shown)
        and user.shown[0].stars == 5
    )


def test_an_unplugged_folder_is_named_until_it_is_back_and_fails_no_finished_sync(user, shoot, tmp_path):
    user.drop(shoot)
    user.press("5", "Ctrl+S")
    user.wait(lambda: not user.space.photo.unsynced)
    shoot.rename(tmp_path / "away")
    user.press("Ctrl+R")
    user.settle()
    banners = user.window.banners.shown
    assert banners["trouble"].findChild(QLabel).text().startswith("Offline: shoot.")
    assert banners["rescan"].findChild(QLabel).text() == "No new photos. 6 are now offline."
    user.press("Ctrl+S")
    user.wait(lambda: "1 offline photo was not checked" in banners["sync"].findChild(QLabel).text())
    (tmp_path / "away").rename(shoot)
    user.press("Ctrl+R")
    user.settle()
    assert "trouble" not in banners


def test_sync_asks_before_overwriting_another_programs_mark(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg"))
    user.press("2")
    (tmp_path / "a.xmp").write_text(sidecar(xmp_Rating=5))
    user.press("Ctrl+S")
    user.click("Take theirs")
    user.wait(lambda: user.space.photo.stars == 5 and not user.space.photo.unsynced)


def test_photos_are_dragged_out_as_files(user, shoot):
    user.drop(shoot)
    user.press("Shift+Right")
    assert [Path(url.toLocalFile()) for url in user.window.grid.dragged_files().urls()] == [
        Path(photo.path) for photo in user.shown[:2]
    ]


def test_preferences_are_kept_and_controls_have_names(user, shoot):
    user.drop(shoot)
    user.press("Ctrl+,")
    dialog = user.dialog()
    for kind in (QComboBox, QLineEdit, QAbstractButton):
        for control in user.window.findChildren(kind):
            inner = control.objectName().startswith("qt_") or isinstance(
                control.parent(), QLineEdit | QComboBox | QAbstractSlider
            )
            assert inner or control.accessibleName() or control.text(), control
    assert all(
        found.textFormat() == Qt.TextFormat.PlainText for found in user.window.centralWidget().findChildren(QLabel)
    )
    dialog.editor.setCurrentText("darktable")
    user.click("OK")
    user.focus()
    user.press("3", "Ctrl+S")
    user.wait(lambda: list(shoot.glob("*.jpg.xmp")))


def test_export_remembers_its_choices_but_never_to_keep_the_location(user, shoot, tmp_path):
    user.drop(shoot)
    user.press("Ctrl+E")
    dialog = user.dialog()
    dialog.fields.kind.setCurrentText("Resized JPEGs")
    dialog.fields.side.setValue(300)
    for box in map(dialog.fields.boxes.get, ("csv", "apply_crop", "keep_location")):
        box.click()
    dialog.folder.edit.setText(str(tmp_path / "out"))
    user.click("Export")
    user.wait(lambda: "export" in user.window.banners.shown)
    user.window.close()
    user.open()
    user.settle()
    user.press("Ctrl+E")
    dialog = user.dialog()
    assert (dialog.fields.kind.currentData(), dialog.fields.side.value()) == ("jpeg", 300)
    assert [box.isChecked() for box in map(dialog.fields.boxes.get, ("csv", "apply_crop", "keep_location"))] == [
        True,
        False,
        False,
    ]
    user.click("Cancel")


def test_quitting_during_an_export_asks_first(user, shoot, tmp_path, monkeypatch):
    def endless(library, table, rows, options, progress):
        progress.pause(True)
        progress.check()

    monkeypatch.setattr("wholeframe.jobs.exporting.export", endless)
    user.drop(shoot)
    user.press("Ctrl+E")
    user.dialog().folder.edit.setText(str(tmp_path / "out"))
    user.click("Export")
    user.focus()
    user.press("Ctrl+Q")
    assert "not finished" in user.dialog().text() and user.window.isVisible()
    user.click("Quit anyway")
    user.wait(lambda: not user.window.isVisible())


def test_no_view_needs_more_than_a_small_screen(user, shoot):
    user.drop(shoot)
    for key in "GVECNARTG":
        user.press(key)
        needed = user.window.minimumSizeHint()
        assert needed.width() <= 1100 and needed.height() <= 680, key
    for key in "VGVG":
        user.press(key)
    assert user.window.width() == 1366


def test_a_second_import_goes_first_and_the_first_is_finished_after_it(user, tmp_path):
    user.drop(make_shoot(tmp_path / "first", 40), settle=False)
    user.wait(lambda: len(user.space.table) == 40)
    library, first = user.window.library, [photo.id for photo in user.space.table.photos]
    user.drop(save(tmp_path / "second/a.jpg", seconds=9999).parent)
    assert user.shown[0].score and not all(photo.score for photo in library.photos(first))
    user.wait(lambda: all(photo.score for photo in library.photos(first)))
    assert [photo.name for photo in user.shown] == ["a.jpg"]
