"""What is enabled when, and that a disabled command's key does nothing."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from helpers import sample, save
from wholeframe_app.window.commands.builtin import all_commands
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import SECTIONS, Section
from wholeframe_app.window.state import Mode

NEED_NOTHING = {
    *("file.ingest", "file.import_folder", "file.import_files", "app.preferences", "app.quit"),
    *("models.train", "models.manage", "help.keys", "help.logs", "help.about"),
}


def enabled(user, prefix=""):
    ids = [found.id for found in all_commands() if found.id.startswith(prefix)]
    return {command_id for command_id in ids if user.window.commands[command_id].isEnabled()}


def ticked(user, prefix):
    ids = [found.id for found in all_commands() if found.id.startswith(prefix)]
    return {command_id for command_id in ids if user.window.commands[command_id].isChecked()}


def press_every_disabled_key(user):
    """pytest-qt fails the test if any of them raises."""
    allowed = enabled(user)
    keys = [key for found in all_commands() if found.id not in allowed for key in found.keys]
    user.press(*(key for key in keys if key != "Space"))  # which presses the button that has the focus


def test_no_id_or_key_is_used_twice_and_every_section_is_in_one_menu():
    keys = Counter(QKeySequence(key).toString() for found in all_commands() for key in found.keys)
    assert [key for key, count in keys.items() if count > 1 or not key] == []
    assert Counter(section for sections in SECTIONS.values() for section in sections) == Counter(Section)
    with pytest.raises(ValueError, match=r"edit\.undo"):
        command("edit.undo", "Undo again", None)(print)


def test_an_empty_window_offers_only_what_needs_no_album(user, tmp_path):
    assert enabled(user) == NEED_NOTHING
    press_every_disabled_key(user)
    assert user.window.welcome.isVisible() and user.window.state.mode is Mode.GRID
    user.drop(tmp_path)
    assert enabled(user) == NEED_NOTHING | {
        f"album.{one}" for one in ("rescan", "rename", "remove", "watch", "add_folder")
    }
    user.window.commands["album.remove"].trigger()
    user.click("Remove")
    assert enabled(user) == NEED_NOTHING


def test_undo_and_redo_follow_the_history(user, shoot):
    user.drop(shoot)
    for key, expected in [("Ctrl+Z", []), ("3", ["undo"]), ("Ctrl+Z", ["redo"]), ("Ctrl+Y", ["undo"])]:
        user.press(key)
        assert [verb for verb in ("undo", "redo") if enabled(user, f"edit.{verb}")] == expected
    assert user.stored(user.space.photo).stars == 3


def test_nothing_is_marked_while_a_filter_lets_no_photo_through(user, shoot):
    user.drop(shoot)
    before, photos = enabled(user), user.shown
    user.space.sort(chosen={"Flag": "Rejects"})
    assert not user.shown and enabled(user, "mark.") == {"mark.auto_advance"}
    assert not enabled(user) & {"view.next", "edit.select_all", "search.similar", "crops.suggest", "stack.merge"}
    for mode_key in "EG":
        user.press(mode_key)
        press_every_disabled_key(user)
    user.space.sort(chosen={})
    assert enabled(user) == before and [user.stored(photo) for photo in photos] == photos


def test_marks_need_a_selection_in_the_grid_but_not_in_the_loupe(user, shoot):
    user.drop(shoot)
    grid = user.window.grid
    point = grid.cell(0).center().toPoint()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, point)
    assert not user.space.selected.any() and not enabled(user, "mark.stars")
    user.press("4")
    assert not any(photo.stars for photo in user.shown)
    user.press("E", "4")
    assert user.stored(user.shown[0]).stars == 4


def test_stack_commands_follow_the_current_photo(user, tmp_path):
    for name, index, seconds in [("a", 1, 0), ("b", 1, 0.1), ("c", 2, 5000)]:
        save(tmp_path / f"{name}.jpg", sample(index).rotate(seconds % 1), seconds=seconds)
    user.drop(tmp_path)
    user.space.sort(sort="taken")
    user.press("Home")
    assert enabled(user, "stack.") == {"stack.toggle", "stack.merge", "stack.split"}
    user.press("End")
    assert enabled(user, "stack.") == {"stack.merge"}
    user.press("Home", "Ctrl+Shift+G")
    assert len(user.shown) == 3 and enabled(user, "stack.") == {"stack.merge"}


def test_suggested_picks_can_be_accepted_only_while_they_are_on_show(user, shoot):
    user.drop(shoot)
    assert enabled(user, "picks.") == {"picks.suggest"}
    user.press("Ctrl+Return", "Del")  # the grid must not take the first for Enter
    assert user.window.state.mode is Mode.GRID and len(user.shown) == 6
    user.press("B")
    user.dialog()
    user.type("3")
    user.press("Return")
    user.wait(lambda: enabled(user, "picks.") == {"picks.suggest", "picks.accept", "picks.leave_out"})
    user.focus()
    user.press("Del")
    assert len(user.shown) == 2
    user.press("Ctrl+Z")
    assert len(user.shown) == 3
    user.press("Esc")
    assert enabled(user, "picks.") == {"picks.suggest"} and not any(photo.flag for photo in user.shown)


def test_suggested_crops_can_be_accepted_once(user, shoot):
    user.drop(shoot)
    assert enabled(user, "crops.") == {"crops.suggest"}
    user.window.state.crop_shape = "16:9"
    user.press("Shift+R")
    user.wait(lambda: enabled(user, "crops.accept"))
    user.window.commands["crops.accept"].trigger()
    assert user.stored(user.space.photo).crop and not enabled(user, "crops.accept")


def test_the_views_the_ticks_and_the_conditions_follow_the_mode(user, shoot):
    user.drop(shoot)
    window = user.window
    views = {window.grid, window.viewer, window.crop_view, window.composition_view}
    for key, mode, view in [
        ("E", Mode.LOUPE, window.viewer),
        ("C", Mode.COMPARE, window.viewer),
        ("N", Mode.SURVEY, window.viewer),
        ("R", Mode.CROP, window.crop_view),
        ("Esc", Mode.GRID, window.grid),
        ("G", Mode.GRID, window.grid),  # Qt unticks an action that is triggered twice
    ]:
        user.press(key)
        assert {one for one in views if one.isVisible()} == {view} and view.hasFocus()
        assert ticked(user, "view.mode.") == {f"view.mode.{mode}"}
        assert bool(enabled(user, "view.other_side")) == (key in ("C", "N"))


def test_setting_the_state_is_enough_for_the_views_to_follow(user, shoot):
    user.drop(shoot)
    window, narrow = user.window, user.window.grid.cell(0).width()
    window.state.tile_width = 400
    assert window.grid.cell(0).width() > narrow and window.filter_bar.size_slider.value() == 400
    window.state.panels_shown = False
    assert not window.details.isVisible() and not window.album_list.isVisible() and not ticked(user, "view.panels")
    window.state.query = "cake"
    assert window.toolbar.search.text() == "cake"
    window.state.mode = Mode.LOUPE
    assert window.filmstrip.isVisible() and window.viewer.canvases[0].photo == user.space.photo


def test_entering_survey_again_starts_from_the_new_selection(user, shoot):
    user.drop(shoot)
    user.press("N")
    assert len(user.window.viewer.panes.ids) == 4
    user.press("Ctrl+A", "N")
    assert user.window.viewer.panes.ids == [photo.id for photo in user.shown]


def test_a_click_that_zooms_ticks_the_command(user, shoot):
    user.drop(shoot)
    user.press("E")
    QTest.mouseClick(user.window.viewer.canvases[0], Qt.MouseButton.LeftButton)
    assert ticked(user, "view.zoom")
    user.press("Z")
    assert not ticked(user, "view.zoom")


def test_a_command_is_not_run_once_its_condition_has_lapsed(user, shoot):
    user.drop(shoot)
    user.press("3")
    user.space.history.done.clear()  # which announces nothing
    user.press("Ctrl+Z")
    assert user.space.photo.stars == 3 and not enabled(user, "edit.undo")
