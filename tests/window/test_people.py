import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from helpers import needs_shared, posed, save

pytestmark = needs_shared
LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def party(user, tmp_path):
    save(tmp_path / "0.jpg", posed("022_smiling", "032_smiling", blurred=1), 0)
    save(tmp_path / "1.jpg", posed("022_smiling", "032_smiling"), 0.2)
    save(tmp_path / "2.jpg", posed("022_neutral"), 600)
    save(tmp_path / "3.jpg", posed("001_neutral"), 1200)
    user.drop(tmp_path)
    expect(user, "★ Person 1", "Person 2", "Person 3")


def expect(user, *titles):
    user.wait(lambda: tuple(entry.text.partition("\n")[0] for entry in user.window.people.list.entries) == titles)


def click_entry(faces, place, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(faces.viewport(), LEFT, modifier, faces.visualRect(faces.model().index(place, 0)).center())


def test_people_are_named_filtered_merged_split_and_hidden_and_all_is_undone(user, party):
    panel, commands = user.window.people, user.window.commands
    click_entry(panel.list, 1)
    assert [photo.name for photo in user.shown] == ["1.jpg"]
    user.press("Shift+N")
    user.dialog()
    user.type("Ben <i>")
    user.press("Return")
    user.focus()
    user.press("P")
    expect(user, "★ Person 1", "Ben <i>", "Person 3")
    user.wait(lambda: panel.list.entries[1].text.endswith("2 photos, 1 pick"))

    click_entry(panel.list, 2, CONTROL)
    assert {photo.name for photo in user.shown} == {"1.jpg", "3.jpg"}
    QTest.mouseClick(panel.together, LEFT, pos=QPoint(8, 8))
    assert not user.shown
    commands["people.merge"].trigger()
    expect(user, "★ Ben <i>", "★ Person 1")
    commands["people.split"].trigger()
    click_entry(user.dialog().faces, 2)
    user.click("Split off")
    user.focus()
    expect(user, "★ Person 1", "Ben <i>", "Person 4")
    commands["people.key"].trigger()
    user.press("Ctrl+R")
    user.settle()
    expect(user, "★ Ben <i>", "★ Person 1", "Person 4")
    commands["people.hide"].trigger()
    expect(user, "★ Person 1", "Person 4")
    user.press(*["Ctrl+Z"] * 6)
    expect(user, "★ Person 1", "Person 2", "Person 3")


def test_the_sheet_shows_who_is_soft_a_click_chooses_the_frame_and_a_flag_can_be_overruled(user, party):
    sheet, space = user.window.face_sheet, user.space
    space.select(next(row for row in space.shown if space.table["burst_size"][row] == 2))
    user.press("A")
    assert [photo.name for photo in space.photos(sheet.frames)] == ["1.jpg", "0.jpg"] and len(sheet.tracks) == 2
    user.wait(lambda: space.images.close_up(space.photo, 1))
    QTest.mouseClick(sheet.viewport(), LEFT, pos=(soft_face := sheet.square(1, 1).center().toPoint()))
    assert space.photo.name == "0.jpg" and "The person on the right is soft" in user.window.details.findings.text()

    before = space.photo.score
    QApplication.sendEvent(sheet.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, soft_face, soft_face))
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert not space.table["soft"][space.current] and user.stored(space.photo).score == space.photo.score > before
    user.focus()
    user.press("Ctrl+Z")
    assert space.table["soft"][space.current]
    user.press("W")
    assert not space.table["soft"][space.current]


def test_face_data_is_deleted_in_preferences_and_found_again_once_switched_on(user, party):
    user.press("Ctrl+,")
    preferences = user.dialog()
    user.click("Delete face data…")
    user.click("Delete")
    user.wait(lambda: "faces" in user.window.banners.shown)
    user.settle()
    expect(user)
    assert not any(photo.faces for photo in user.space.table.photos)
    QTest.mouseClick(preferences.faces, LEFT, pos=QPoint(8, 8))
    user.click("OK", preferences)
    expect(user, "★ Person 1", "Person 2", "Person 3")
