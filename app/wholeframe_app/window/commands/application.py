"""Preferences and quitting."""

from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.preferences import PreferencesDialog


@command("app.preferences", "Preferences…", Section.APPLICATION, keys=["Ctrl+,"])
def preferences(context: Context) -> None:
    PreferencesDialog(context.parent, context.preferences).open()


@command("app.quit", "Quit", Section.APPLICATION, keys=["Ctrl+Q"])
def quit_program(context: Context) -> None:
    context.parent.close()
