import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from helpers import sample, save
from wholeframe_app.window.parts.painting import box_rect


def test_a_crop_is_suggested_dragged_accepted_compared_and_undone(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg", sample(3), orientation=8))
    view, canvas = user.window.crop_view, user.window.crop_view.canvas
    user.press("R")
    user.wait(lambda: canvas.suggestions and canvas.suggestions.whole.aesthetic and canvas.image)
    view.shape.setFocus()
    user.press("Ctrl+A")
    user.type("5:7")
    user.press("Return")
    user.wait(lambda: canvas.box and not view.job.running)
    assert canvas.box.width * 640 / (canvas.box.height * 427) == pytest.approx(5 / 7) and user.space.photo.crop is None

    suggested, reading = canvas.box, view.reading.text()
    middle = box_rect(suggested, canvas.frame).center().toPoint()
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=middle)
    QTest.mouseMove(canvas, middle + QPoint(-250, 0))
    assert canvas.box.left < suggested.left and view.reading.text() != reading
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton)
    view.map_switch.click()
    user.press("Return")
    assert user.stored(user.space.photo).crop == canvas.box

    user.press("T")
    user.wait(lambda: len(user.window.composition_view.versions) == 8)
    user.window.composition_view.save(user.space.photo, tmp_path / "sheet.png")
    user.wait((tmp_path / "sheet.png").exists)
    assert Image.open(tmp_path / "sheet.png").width > 2000
    user.press("Ctrl+Z")
    assert user.stored(user.space.photo).crop is None


def test_the_exhaustive_search_shows_progress_and_can_be_stopped(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg"))
    user.press("R")
    view = user.window.crop_view
    user.wait(lambda: view.analysis and not view.job.running)
    suggestions = view.canvas.suggestions
    user.click("Try every window (slow)")
    user.wait(lambda: "Scoring every window" in view.sentence.text())
    user.click("Stop")
    user.wait(lambda: view.search_button.text() != "Stop")
    assert view.canvas.suggestions is suggestions


def test_a_selections_suggestions_are_no_marks_until_accepted(user, shoot):
    user.drop(shoot)
    user.window.state.crop_shape = "16:9"
    user.press("Ctrl+A", "Shift+R")
    user.wait(lambda: "crops" in user.window.banners.shown)
    assert all(photo.suggested_crop and not photo.crop for photo in user.shown)
    user.click("Accept them")
    assert all(photo.crop for photo in user.shown)


def test_the_exhaustive_searchs_figures_are_not_called_framing(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg", sample(3).resize((90, 60))))
    user.press("R")
    view = user.window.crop_view
    user.wait(lambda: view.analysis and not view.job.running)
    assert "framed" in view.reading.text()
    user.click("Try every window (slow)")
    user.wait(lambda: view.canvas.suggestions.exhaustive)
    texts = [part.text() for part in (view.sentence, view.reading, view.choices[0])]
    assert all(texts) and not any("fram" in text or text[0].isdigit() for text in texts)


def test_crops_keep_the_photos_shape_until_another_is_chosen(user, tmp_path):
    user.drop(save(tmp_path / "a.jpg"))
    user.press("R")
    user.wait(lambda: user.window.crop_view.canvas.suggestions)
    view = user.window.crop_view
    assert view.shape.currentText() == "original" and view.canvas.locked
    assert all(abs(crop.box.width - crop.box.height) < 1e-6 for crop in view.canvas.suggestions.crops)
