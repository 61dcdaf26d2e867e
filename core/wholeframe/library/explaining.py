"""Plain words for what the numbers say of a photo."""

from wholeframe.catalog.records import Photo, clock_time
from wholeframe.culling.ranking import Reason
from wholeframe.library.table import PhotoTable
from wholeframe.wording import shift_text

_WHY_IT_LOST = {
    Reason.REJECTED: "Rejected, so {best} leads",
    Reason.UNAVAILABLE: "Cannot be opened, so {best} leads",
    Reason.NOT_PICKED: "You picked {best}",
    Reason.FEWER_STARS: "You gave more stars to {best}",
    Reason.UNSCORED: "Not yet compared with {best}",
    Reason.BLINKS: "Eyes are open in {best}",
    Reason.CLOSE_CALL: "About as good as {best}",
    Reason.PLAINER: "Less appealing than {best}",
    Reason.POORER_QUALITY: "Poorer exposure or clarity than {best}",
    Reason.SOFTER: "Softer than {best}",
    Reason.NOISIER: "Noisier than {best}",
}


def _neighbour(table: PhotoTable, row: int, other: int, frames: list[int]) -> str:
    step = frames.index(other) - frames.index(row)
    return {-1: "the frame before", 1: "the next frame"}.get(step, table.photos[other].name)


def _place_in_burst(table: PhotoTable, row: int) -> str:
    frames, reason = table.burst_rows(row), Reason(table["reason"][row])
    if reason is Reason.BEST:
        return f"Best of a burst of {len(frames)}"
    best = min(frames, key=lambda frame: table["burst_rank"][frame])
    return _WHY_IT_LOST[reason].format(best=_neighbour(table, row, best, frames))


def findings(table: PhotoTable, row: int) -> list[str]:
    photo = table.photos[row]
    if photo.error:
        return [photo.error]
    found = [photo.problem] if photo.problem else []
    found += [photo.warning] if photo.warning else []
    found += ["Eyes closed"] if photo.blinking else []
    found += ["Soft or shaken"] if photo.soft else []
    if (original := table["original"][row]) != row:
        found.append(f"Exact duplicate of {table.photos[original].name}")
    size = table["burst_size"][row]
    if table["bracket"][row]:
        found.append(f"One of a bracket of {size}")
    elif size > 1 and photo.score is not None and original == row:
        found.append(_place_in_burst(table, row))
    return found


def exif_text(photo: Photo, clock_shift: float) -> str:
    exif, shutter = photo.exif, photo.exif.get("shutter")
    settings = [
        shutter and (f"1/{1 / shutter:.0f} s" if shutter < 0.3 else f"{shutter:g} s"),
        exif.get("aperture") and f"f/{exif['aperture']:.2g}",
        exif.get("iso") and f"ISO {exif['iso']:.0f}",
    ]
    framing = [exif.get("focal") and f"{exif['focal']:.0f} mm", exif.get("bias") and f"{exif['bias']:+.1f} EV"]
    lines = [
        photo.taken is not None and f"{clock_time(photo.taken):%d %b %Y, %H:%M:%S}",
        photo.taken is not None and clock_shift and f"Clock shifted by {shift_text(clock_shift)}",
        photo.camera,
        exif.get("lens"),
        " · ".join(filter(None, settings)),
        " · ".join(filter(None, framing)),
        photo.width and f"{photo.width} × {photo.height}",
        photo.companion and "RAW+JPEG pair",
        photo.unsynced and "• Marks not yet in XMP",
    ]
    return "\n".join(str(line) for line in lines if line)
