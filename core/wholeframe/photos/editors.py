"""Each editor's way of spelling marks in XMP."""

from collections.abc import Container
from typing import NamedTuple

from wholeframe.fields import Kind
from wholeframe.geometry import WHOLE, Box, to_stored, to_upright
from wholeframe.photos import formats
from wholeframe.photos.labels import BRIDGE, COLOURS, read_label, write_label
from wholeframe.photos.marks import MARKS, Flag, Label, Marks, Statement, plain_text, plain_words, same
from wholeframe.photos.orientation import echo_orientation
from wholeframe.photos.xmp import Packet


class Editor(NamedTuple):
    """A program that reads our sidecars, and what it expects of them."""

    title: str
    keeps_extension: bool = False  # IMG.CR2.xmp rather than IMG.xmp
    rejects_by_rating: bool = False
    pick_label: Label | None = None
    own_properties: tuple[str, ...] = ()
    is_adobes: bool = False
    label_words: dict[Label, str] | None = COLOURS
    stars_the_unrated: bool = False  # at import, unless told that they have none

    def reads_sidecar_of(self, path: str) -> bool:
        return not (self.is_adobes and formats.holds_own_xmp(path))

    def shows_flag(self, marks: Marks) -> bool:
        if marks.flag == Flag.PICK:
            return not (self.rejects_by_rating or (self.pick_label and marks.label))
        return not (marks.flag and self.pick_label)


# An editor with no flags of its own gets these too, so that a flag survives the trip back.
_ADOBE_FLAG = ("xmpDM:pick", "xmpDM:good")
EDITORS = {
    "lightroom": Editor("Lightroom", own_properties=(*_ADOBE_FLAG, "photoshop:LabelColor"), is_adobes=True),
    "bridge": Editor(
        "Bridge",
        rejects_by_rating=True,
        own_properties=(*_ADOBE_FLAG, "photoshop:LabelColor"),
        is_adobes=True,
        label_words=BRIDGE,
    ),
    "capture-one": Editor("Capture One", pick_label=Label.GREEN, own_properties=_ADOBE_FLAG),
    "darktable": Editor(
        "darktable",
        True,
        True,
        own_properties=(*_ADOBE_FLAG, "darktable:colorlabels"),
        label_words=None,
        stars_the_unrated=True,
    ),
    "digikam": Editor("digiKam", True, own_properties=("digiKam:PickLabel", "digiKam:ColorLabel")),
}


class Placement(NamedTuple):
    """How the upright photo lies in the stored image, in whose fractions XMP gives a crop."""

    orientation: int = 1
    frame: Box = WHOLE  # less than the whole where the camera showed only part of its sensor


_FLAG_CODES: dict[str, dict[Flag | None, str | None]] = {
    "digiKam:PickLabel": {Flag.PICK: "3", Flag.REJECT: "1", None: "0"},
    "xmpDM:pick": {Flag.PICK: "1", Flag.REJECT: "-1", None: "0"},
    "xmpDM:good": {Flag.PICK: "true", Flag.REJECT: "false", None: None},
}
_CROP = ("crs:CropLeft", "crs:CropTop", "crs:CropRight", "crs:CropBottom")


def _number(text: str | None) -> float | None:
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if abs(number) < 1000 else None


def _read_flag(packet: Packet) -> Statement:
    """The first property that names a flag wins; failing that, one that says "none"."""
    said = [
        flag
        for name, codes in _FLAG_CODES.items()
        for flag, code in codes.items()
        if code == (packet.get(name) or "").lower()
    ]
    return {"flag": next(filter(None, said), None)} if said else {}


def _is_an_export(packet: Packet) -> bool:
    """Then its develop settings, with their crop, are already in the pixels."""
    return (packet.get("crs:AlreadyApplied") or "").lower() == "true"


def _stored_crop(packet: Packet) -> Box | None:
    sides = [side for name in _CROP if (side := _number(packet.get(name))) is not None]
    if (packet.get("crs:HasCrop") or "").lower() != "true" or len(sides) < 4 or _is_an_export(packet):
        return None
    return Box(*sides)


def read_marks(packet: Packet, placement: Placement) -> Statement:
    said = _read_flag(packet) | read_label(packet)
    if (stand_in := packet.get("wholeframe:LabelMeansPick")) and stand_in == said.get("label"):
        said["label"] = None
    rating = _number(packet.get("xmp:Rating"))
    if rating is not None and rating < 0:
        said["flag"] = Flag.REJECT
        rating = _number(packet.get("wholeframe:StarsOfReject"))
    if rating is not None and 0 <= rating <= 5:
        said["stars"] = round(rating)
    stored = _stored_crop(packet)
    if stored and not _number(packet.get("crs:CropAngle")):  # a tilted crop is not a box
        crop = to_upright(stored.within(placement.frame), placement.orientation)
        if crop.width > 0 and crop.height > 0 and not same(crop, WHOLE):
            said["crop"] = crop
    for name, field in MARKS.items():
        if field.xmp and (items := packet.items(field.xmp)) is not None:
            said[name] = plain_words(items) if field.kind is Kind.WORDS else plain_text(items[0])
    return said


def has_foreign_crop(packet: Packet) -> bool:
    stored = _stored_crop(packet)
    return stored is not None and _spelled(stored) != packet.get("wholeframe:Crop")


def _spelled(box: Box) -> str:
    return " ".join(f"{side:.6f}" for side in box)


def write_marks(
    packet: Packet, marks: Marks, editor: Editor, placement: Placement, explicit: Container[str] = ()
) -> None:
    """The marks named in `explicit` are written even when they are empty."""
    before = read_marks(packet, placement)

    by_rating = marks.flag == Flag.REJECT and editor.rejects_by_rating
    if (
        by_rating
        or marks.stars
        or "stars" in explicit
        or editor.stars_the_unrated
        or packet.get("xmp:Rating") is not None
    ):
        packet.set("xmp:Rating", "-1" if by_rating else str(marks.stars))
    packet.set("wholeframe:StarsOfReject", str(marks.stars) if by_rating and marks.stars else None)
    if marks.flag or before.get("flag"):
        # A reject said twice would outlive being undone in an editor that knows only the rating.
        flag = None if by_rating else marks.flag
        for name, codes in _FLAG_CODES.items():  # the editor's own, and no other editor's left stale
            if packet.get(name) is not None or (flag and name in editor.own_properties):
                packet.set(name, codes[flag])
    if not marks.flag and "flag" in explicit:
        packet.set("xmpDM:pick", "0")

    stand_in = editor.pick_label if marks.flag == Flag.PICK and not marks.label else None
    label = marks.label or stand_in
    write_label(packet, label, editor.label_words, editor.own_properties)
    denial = "xmp:Label" if editor.label_words else "photoshop:LabelColor"
    if not label and "label" in explicit and packet.get("xmp:Label") is None:
        packet.set(denial, "")
    packet.set("wholeframe:LabelMeansPick", stand_in)

    if not has_foreign_crop(packet) and (marks.crop or _stored_crop(packet)):
        _write_crop(packet, marks.crop, placement)

    for name, field in MARKS.items():
        value = getattr(marks, name)
        if field.xmp and (not same(value, before.get(name)) or name in explicit):
            if field.kind is Kind.WORDS:
                packet.set_items(field.xmp, list(value) or ([""] if name in explicit else []))
            else:
                packet.set(field.xmp, value or ("" if name in explicit else None))


def _write_crop(packet: Packet, crop: Box | None, placement: Placement) -> None:
    if _is_an_export(packet):  # they would void the crop, or else be applied twice
        packet.remove_all("crs")
    spelled = _spelled(to_stored(crop, placement.orientation).placed_in(placement.frame)) if crop else None
    sides: list[str | None] = [*spelled.split()] if spelled else [None] * 4
    for name, side in zip(_CROP, sides, strict=True):
        packet.set(name, side)
    packet.set("crs:HasCrop", str(bool(crop)))
    packet.set("wholeframe:Crop", spelled)
    if crop:
        packet.set("crs:CropAngle", "0")
        if packet.get("tiff:Orientation") is None:
            echo_orientation(packet, placement.orientation)
