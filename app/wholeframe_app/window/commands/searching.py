"""Finding photos by words or by likeness."""

from wholeframe.jobs import searching
from wholeframe.library.finding import is_a_file_name
from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.state import Mode
from wholeframe_app.window.tasks import Task


def _current_is_analysed(context: Context) -> bool:
    photo = context.space.photo
    return photo is not None and photo.analysed


def warm_up(context: Context) -> None:
    """Load the text model while the first words are being typed. Any failure is left for the search to report."""
    Task(context.parent, lambda task: searching.embed(context.library, "a photo", task.progress))


def _results_text(words: str, found: searching.Found) -> str:
    if is_a_file_name(words):
        return f"{counted(found.written, 'photo is', 'photos are')} named like “{words}”."
    if found.written:
        having = counted(found.written, "photo has", "photos have")
        return f"{having} “{words}” in a name, caption or keyword; those that look like it follow."
    return f"Best matches for “{words}” first."


def search(context: Context) -> None:
    words, table, album = context.state.query.strip(), context.space.table, context.albums.current
    context.navigation.enter(Mode.GRID)
    if not words:
        return context.navigation.show_all()

    def show(found: searching.Found) -> None:
        ids, again = [table.photos[row].id for row in found.rows], lambda: search(context)
        context.navigation.show_only(ids, _results_text(words, found), None if is_a_file_name(words) else again)

    def arrive(found: searching.Found) -> None:
        if context.albums.current != album or context.state.query.strip() != words:
            return
        if context.state.mode is Mode.GRID:
            show(found)
        else:  # the user has turned to a photo meanwhile, and the next key is meant for that
            context.banners.mention("search", f"The search for “{words}” is done.", Show=lambda: show(found))

    context.jobs.run(lambda task: searching.search(context.library, table, words, task.progress), arrive)


@command("search.words", "Search…", Section.SEARCH, keys=["Ctrl+F"], enabled=has_photos)
def start_search(context: Context) -> None:
    context.navigation.search_wanted.emit()


def _show_like(context: Context, photo_id: int) -> None:
    table = context.space.table
    if (row := table.row_of.get(photo_id)) is not None:
        ids = [table.photos[one].id for one in searching.nearest(table, table.embeddings[row])[0]]
        text = f"Most like {table.photos[row].name} first."
        context.navigation.show_only(ids, text, lambda: _show_like(context, photo_id))


@command("search.similar", "More like this", Section.SEARCH, keys=["M"], enabled=_current_is_analysed)
def more_like_this(context: Context) -> None:
    assert context.space.photo is not None
    context.state.query = ""
    _show_like(context, context.space.photo.id)
