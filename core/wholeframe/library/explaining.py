"""Plain words for what the numbers say of a photo."""

from wholeframe.catalog.records import Photo, clock_time
from wholeframe.library.table import PhotoTable
from wholeframe.wording import shift_text


def _neighbour(table: PhotoTable, row: int, other: int, frames: list[int]) -> str:
    step = frames.index(other) - frames.index(row)
    return {-1: "the frame before", 1: "the next frame"}.get(step, table.photos[other].name)


def _why_it_lost(table: PhotoTable, row: int) -> str:
    frames = table.burst_rows(row)
    best = min(frames, key=lambda frame: table["burst_rank"][frame])
    photo = table.photos[row]
    winner = table.photos[best]
    name = _neighbour(table, row, best, frames)

    def lead(column: str) -> float:
        return table[column][best] - table[column][row]

    if photo.blinking and winner.eyes_closed is not None and not winner.blinking:
        return f"Eyes are open in {name}"
    if lead("sharpness") > 0.04:
        return f"Softer than {name}"
    if photo.detail.noise > 1.3 * winner.detail.noise + 1:
        return f"Noisier than {name}"
    if lead("score") < 1.5:
        return f"About as good as {name}"
    if lead("quality") > max(0.02, lead("aesthetic")):
        return f"Poorer exposure or clarity than {name}"
    return f"Less appealing than {name}"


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
        found.append(f"Best of a burst of {size}" if table["burst_rank"][row] == 1 else _why_it_lost(table, row))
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
