"""Caption, keywords, creator and copyright, which a file may hold in EXIF, in IPTC and in XMP at once.

They are read by the Metadata Working Group's rules: EXIF first; then XMP, unless IPTC has been changed behind its back.
"""

import hashlib
import re
from typing import Any, NamedTuple

import exiv2

from wholeframe.photos.container import Container
from wholeframe.photos.marks import Marks, Statement, plain_text, plain_words, same
from wholeframe.photos.tags import remove_tag, set_tags


class _Places(NamedTuple):
    """Where a mark lives besides XMP."""

    iptc: str
    exif: str = ""


_PLACES = {
    "caption": _Places("Caption", "Image.ImageDescription"),
    "keywords": _Places("Keywords"),
    "creator": _Places("Byline", "Image.Artist"),
    "copyright": _Places("Copyright", "Image.Copyright"),
}
# What cameras and phones write unasked.
_FILLER = re.compile(
    r"(\w+ )*(DIGITAL CAMERA|DSC)|SAMSUNG\w*( \w+)?|DCIM[\\/].*|(?i:default|unknown|hdr|dav|cof|oplus_\d+)"
)
UTF_8 = "\x1b%G"


def _iptc_key(places: _Places) -> str:
    return f"Iptc.Application2.{places.iptc}"


def _in_iptc(container: Container, name: str) -> Any:
    texts = container.iptc(_iptc_key(_PLACES[name]))
    return plain_words(texts) if name == "keywords" else plain_text(next(iter(texts), ""))


def _iptc_is_newer(container: Container) -> bool:
    """A program that knows XMP leaves a digest of the IPTC that it wrote."""
    head = container.data[:500_000]
    block, digest = (
        re.search(rb"8BIM\x04\x04\0\0(....)", head, re.S),
        re.search(rb"8BIM\x04%\0{5}\x10(.{16})", head, re.S),
    )
    if not (block and digest):
        return False
    stored = head[block.end() :][: int.from_bytes(block[1])]
    return hashlib.md5(stored, usedforsecurity=False).digest() != digest[1]


def _is_a_poor_copy(text: str, of: Any) -> bool:
    """EXIF and IPTC cut a long text short, and may have lost its accents."""
    return isinstance(of, str) and bool(re.match(re.sub(r"\\\?|\ufffd", ".{0,1}", re.escape(text)), of, re.S))


def with_credits(container: Container, said: Statement) -> Statement:
    """`said` is what its XMP says."""
    said = dict(said)
    for name, places in _PLACES.items():
        in_iptc = _in_iptc(container, name)
        if in_iptc and (name not in said or _iptc_is_newer(container)):
            said[name] = in_iptc
        in_exif = plain_text(container.text(places.exif)) if places.exif else None
        if in_exif and not (_FILLER.fullmatch(in_exif) or _is_a_poor_copy(in_exif, said.get(name))):
            said[name] = in_exif
    return said


def align_credits(image: exiv2.Image, source: Container, marks: Marks) -> None:
    """Makes a copy's EXIF and IPTC agree with its marks, where they speak of them at all."""
    exif, iptc = image.exifData(), image.iptcData()
    if len(iptc) and iptc.detectCharset() != "UTF-8":
        for datum in iptc:
            if datum.typeId() == exiv2.TypeId.string:
                datum.setValue(source.iptc_text(datum))
        set_tags(iptc, {"Iptc.Envelope.CharacterSet": UTF_8})
    for name, places in _PLACES.items():
        value = getattr(marks, name)
        if places.exif and not same(value, plain_text(source.text(places.exif))):
            had_one = remove_tag(exif, f"Exif.{places.exif}")
            if had_one and value:
                exif[f"Exif.{places.exif}"] = value
        if len(iptc) and not same(value, _in_iptc(source, name)):
            remove_tag(iptc, _iptc_key(places))
            for text in value if name == "keywords" else filter(None, [value]):
                iptc.add(exiv2.IptcKey(_iptc_key(places)), exiv2.StringValue(text))
