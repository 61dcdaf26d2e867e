"""Moving between photos and between views."""

from wholeframe_app.window.commands.conditions import has_current_photo, has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.state import Mode


def _declare_mode(mode: Mode, key: str, icon: str, tip: str) -> None:
    def is_on_show(context: Context) -> bool:
        return context.state.mode is mode

    looks = {"tip": f"{mode.title()}: {tip}", "icon": icon}

    @command(
        f"view.mode.{mode}", mode.title(), Section.MODES, keys=[key], enabled=has_photos, checked=is_on_show, **looks
    )
    def enter(context: Context) -> None:
        context.navigation.enter(mode)


_declare_mode(Mode.GRID, "G", "view-grid", "all the photos")
_declare_mode(Mode.REVIEW, "V", "checkbox-multiple-marked-outline", "decide on one moment after another")
_declare_mode(Mode.LOUPE, "E", "image-outline", "one photo, large")
_declare_mode(Mode.COMPARE, "C", "compare", "two photos side by side")
_declare_mode(Mode.SURVEY, "N", "view-dashboard-outline", "the selection, or the current photo's burst")
_declare_mode(Mode.FACES, "A", "face-recognition", "everyone's face in each frame of the burst")
_declare_mode(Mode.CROP, "R", "crop", "suggested crops")
_declare_mode(Mode.COMPOSITION, "T", "aspect-ratio", "what other shapes, squashing and padding cost this photo")


def _is_zoomed(context: Context) -> bool:
    return context.navigation.display.zoomed


@command("view.zoom", "100%", Section.DISPLAY, keys=["Z", "Space"], enabled=has_photos, checked=_is_zoomed)
def toggle_zoom(context: Context) -> None:
    """One sensor pixel to each screen pixel. Drag to pan."""
    seen_zoomed = _is_zoomed(context) and context.state.mode.uses_viewer
    if not seen_zoomed:
        context.navigation.aim_at_a_face()
    context.navigation.display.zoomed = not seen_zoomed
    context.navigation.show_viewer()


def _shows_clipping(context: Context) -> bool:
    return context.navigation.display.clipping


@command("view.clipping", "Clipping warnings", Section.DISPLAY, keys=["J"], enabled=has_photos, checked=_shows_clipping)
def toggle_clipping(context: Context) -> None:
    """Paint blown highlights red and blocked shadows blue."""
    context.navigation.display.clipping = not _shows_clipping(context)
    context.navigation.show_viewer()


def _shows_peaking(context: Context) -> bool:
    return context.navigation.display.peaking


@command("view.peaking", "Focus peaking", Section.DISPLAY, keys=["F"], enabled=has_photos, checked=_shows_peaking)
def toggle_peaking(context: Context) -> None:
    """Paint the edges that are in focus green."""
    context.navigation.display.peaking = not _shows_peaking(context)
    context.navigation.show_viewer()


@command("view.next", "Next photo", Section.MOVING, keys=["Right"], enabled=has_current_photo)
def next_photo(context: Context) -> None:
    context.navigation.step(1)


@command("view.previous", "Previous photo", Section.MOVING, keys=["Left"], enabled=has_current_photo)
def previous_photo(context: Context) -> None:
    context.navigation.step(-1)


def _has_faces(context: Context) -> bool:
    return bool(context.space.photo and context.space.photo.faces)


@command("view.next_face", "Next face at 100%", Section.MOVING, keys=["."], enabled=_has_faces)
def next_face(context: Context) -> None:
    context.navigation.zoom_to_next_face()


def _has_other_side(context: Context) -> bool:
    return context.state.mode.is_side_by_side and len(context.navigation.panes.ids) > 1


@command("view.other_side", "Highlight the other side", Section.MOVING, keys=["O"], enabled=_has_other_side)
def switch_side(context: Context) -> None:
    """In Compare, choose which photo the marks and arrow keys act on."""
    context.navigation.panes.highlight_next()


@command("view.sort_again", "Sort again", Section.ARRANGING, keys=["F5"], enabled=has_photos)
def sort_again(context: Context) -> None:
    """Put the photos in order by the newest scores."""
    context.space.table.regroup()
    context.space.sort()


def _is_reversed(context: Context) -> bool:
    return context.space.view.reverse


@command("view.reverse", "Reverse the order", Section.ARRANGING, enabled=has_photos, checked=_is_reversed)
def toggle_reverse(context: Context) -> None:
    context.space.sort(reverse=not _is_reversed(context))


def _is_stacked(context: Context) -> bool:
    return context.space.view.stacked


@command("view.stacked", "Stack bursts", Section.ARRANGING, keys=["Shift+S"], enabled=has_photos, checked=_is_stacked)
def toggle_stacking(context: Context) -> None:
    context.space.rearrange(stacked=not _is_stacked(context), opened=set())


def _shows_panels(context: Context) -> bool:
    return context.state.panels_shown


@command("view.panels", "Side panels", Section.ARRANGING, keys=["I"], enabled=has_photos, checked=_shows_panels)
def toggle_panels(context: Context) -> None:
    context.state.panels_shown = not _shows_panels(context)
