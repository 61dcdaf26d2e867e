"""Preferences and quitting."""

from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.preferences import PreferencesDialog
from wholeframe_app.window.tasks import Task


def _delete_faces(context: Context) -> None:
    loader = context.albums.loader
    context.preferences.change(faces=False)
    context.space.history.forget_faces()
    running = [task for slot in (loader.job, loader.backlog) if (task := slot.task)]
    for task in running:
        task.cancel()

    def work(task: Task) -> None:
        task.progress.step("Deleting face data")
        for scoring in running:  # or it might store some more
            scoring.wait(60)
        context.library.catalog.people.delete_all()

    def report(_: None) -> None:
        loader.refresh()
        context.banners.mention("faces", "All face data has been deleted.")

    context.jobs.run(work, report, "Face data is still being deleted.")


@command("app.preferences", "Preferences…", Section.APPLICATION, keys=["Ctrl+,"])
def preferences(context: Context) -> None:
    PreferencesDialog(context.parent, context.preferences, lambda: _delete_faces(context)).open()


@command("app.quit", "Quit", Section.APPLICATION, keys=["Ctrl+Q"])
def quit_program(context: Context) -> None:
    if not context.sidecars.remind_before_quitting():
        context.parent.close()
