"""Plain words for what the numbers say of a photo."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from wholeframe.catalog.records import Person, Photo, clock_time
from wholeframe.culling.ranking import Reason
from wholeframe.library.table import PhotoTable
from wholeframe.signals import EYES_CLOSED_FROM, SMILING_FROM, Face
from wholeframe.wording import first_few, ordinal, shift_text

_WHY_IT_LOST = {
    Reason.REJECTED: "Rejected, so {best} leads",
    Reason.UNAVAILABLE: "Cannot be opened, so {best} leads",
    Reason.NOT_PICKED: "You picked {best}",
    Reason.FEWER_STARS: "You gave more stars to {best}",
    Reason.UNSCORED: "Not yet compared with {best}",
    Reason.BLINKS: "Fewer eyes are closed in {best}",
    Reason.SOFT_FACES: "Faces are sharper in {best}",
    Reason.BLOWN: "Blown beside {best}",
    Reason.DARK: "Dark beside {best}",
    Reason.ABSENCES: "More faces can be seen in {best}",
    Reason.FEWER_SMILES: "More smiles in {best}",
    Reason.CLOSE_CALL: "About as good as {best}",
    Reason.PLAINER: "Less appealing than {best}",
    Reason.POORER_QUALITY: "Poorer exposure or clarity than {best}",
    Reason.SOFTER: "Softer than {best}",
    Reason.NOISIER: "Noisier than {best}",
}
_FACE_FAULTS = {
    "blinks": ("blinks", "people blink"),
    "soft": ("is soft", "faces are soft"),
    "unsmiling": ("smiles in another frame", "people smile in another frame"),
}
_MISEXPOSURES = {"too_bright": "Blown beside its neighbours", "too_dark": "Dark beside its neighbours"}
MOST_NAMED = 3
BLACK_BELOW = 0.02  # in mean tone


def _neighbour(table: PhotoTable, row: int, other: int, frames: list[int]) -> str:
    step = frames.index(other) - frames.index(row)
    return {-1: "the frame before", 1: "the next frame"}.get(step, table.photos[other].name)


def _place_in_burst(table: PhotoTable, row: int, best_is: str) -> str:
    frames, reason = table.burst_rows(row), Reason(table["reason"][row])
    if reason is Reason.BEST:
        return f"Best of a burst of {len(frames)}"
    best = min(frames, key=lambda frame: table["burst_rank"][frame])
    words = _WHY_IT_LOST[reason]
    if reason is Reason.BLINKS and not table["blinks"][best] and _eyes_are_open(table, best):
        words = "Eyes are open in {best}"
    return words.format(best=best_is or _neighbour(table, row, best, frames))


def who(table: PhotoTable, row: int, number: int) -> str:
    """A face's name, or else its place among the subjects."""
    photo = table.photos[row]
    if (person_id := photo.persons[number]) and (name := table.person(person_id).name):
        return name
    subjects = {number, *np.flatnonzero(table.face_findings[row]["subject"]).tolist()}
    place = sorted(subjects, key=lambda one: photo.faces[one].box.centre).index(number)
    if len(subjects) == 1:
        return "The subject"
    sides = {0: "on the left", len(subjects) - 1: "on the right"} | ({1: "in the middle"} if len(subjects) == 3 else {})
    return f"The person {sides.get(place) or f'{ordinal(place + 1)} from the left'}"


def _subjects(table: PhotoTable, row: int) -> list[Face]:
    return list(compress(table.photos[row].faces, table.face_findings[row]["subject"]))


def _eyes_are_open(table: PhotoTable, row: int) -> bool:
    """Only where every subject's were seen so."""
    closed = [face.closed for face in _subjects(table, row)]
    return (
        bool(closed)
        and not table.face_findings[row]["soft"].any()
        and all(chance is not None and chance < EYES_CLOSED_FROM for chance in closed)
    )


def faults(table: PhotoTable, row: int) -> list[str]:
    found = table.face_findings[row]
    words = []
    for fault, (of_one, of_many) in _FACE_FAULTS.items():
        numbers = np.flatnonzero(found[fault]).tolist()
        many = [f"{len(numbers)} {of_many}"]
        words += many if len(numbers) > MOST_NAMED else [f"{who(table, row, n)} {of_one}" for n in numbers]
    if table["soft"][row] and table["tone"][row] < BLACK_BELOW:  # nothing in it could look sharp
        return [*words, "Almost black"]
    return words + ["Soft or shaken"] * bool(table["soft"][row] and not found["soft"].any())


def _merits(table: PhotoTable, row: int) -> list[str]:
    subjects = _subjects(table, row)
    if len(subjects) < 2 or table.has_a_fault(row):
        return []
    smiling = all((face.smile or 0) >= SMILING_FROM for face in subjects)
    return ["Everyone's eyes are open"] * _eyes_are_open(table, row) + ["Everyone is smiling"] * smiling


def _standing(table: PhotoTable, row: int, best_is: str) -> list[str]:
    if (original := table["original"][row]) != row:
        return [f"Exact duplicate of {table.photos[original].name}"]
    if table["bracket"][row]:
        return [f"One of a bracket of {table['burst_size'][row]}"]
    return (
        [_place_in_burst(table, row, best_is)]
        if table["burst_size"][row] > 1 and table.photos[row].score is not None
        else []
    )


def reasons(table: PhotoTable, row: int, best_is: str = "") -> list[str]:
    """Why a photo stands where it does. `best_is` names the best of its burst, where its place in time would not."""
    own = faults(table, row)
    if Reason(table["reason"][row]) not in (Reason.BLOWN, Reason.DARK):  # else its standing says so
        own += [text for column, text in _MISEXPOSURES.items() if table[column][row]]
    return [*own, *_merits(table, row), *_standing(table, row, best_is)]


def findings(table: PhotoTable, row: int, best_is: str = "") -> list[str]:
    photo = table.photos[row]
    if photo.error:
        return [photo.error]
    return [*filter(None, (photo.problem, photo.warning)), *reasons(table, row, best_is)]


def missing_text(people: Sequence[Person]) -> str:
    return f"No photo of {first_few([person.title for person in people])} is among them." if people else ""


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
