"""Finds the coded pictures in a HEIF or AVIF file, and the properties of the main one."""

import io
from collections.abc import Iterator
from typing import Any

Span = tuple[int, int]
_PICTURES = (b"hvc1", b"av01")


def boxes(data: Any, start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """The type of each box, and where its contents start and end. The last may end past a file that was cut short."""
    while start + 8 <= min(end, len(data)):
        size, header = int.from_bytes(data[start : start + 4]), 8
        if size == 1:
            size, header = int.from_bytes(data[start + 8 : start + 16]), 16
        size = max(size or end - start, header)
        yield data[start + 4 : start + 8], start + header, start + size
        start += size


def _picture_ids(data: Any, start: int, end: int) -> set[int]:
    found = set()
    for _, at, _ in boxes(data, start + (8 if data[start : start + 1] > b"\0" else 6), end):
        after_id = at + (8 if data[at : at + 1] > b"\2" else 6)
        if data[after_id + 2 : after_id + 6] in _PICTURES:
            found.add(int.from_bytes(data[at + 4 : after_id]))
    return found


def _locations(contents: bytes) -> Iterator[tuple[int, Span]]:
    """Each extent of each item, by ISO/IEC 14496-12, 8.11.3."""
    stream = io.BytesIO(contents)

    def number(size: int) -> int:
        return int.from_bytes(stream.read(size))

    version, _ = number(1), number(3)
    (offset_size, length_size), (base_size, index_size) = divmod(number(1), 16), divmod(number(1), 16)
    id_size = 4 if version == 2 else 2
    for _ in range(min(number(id_size), len(contents))):
        item, in_another_box, _ = number(id_size), number(2 if version else 0), number(2)
        base = number(base_size)
        for _ in range(number(2)):
            if not length_size or stream.tell() >= len(contents):
                return
            number(index_size if version else 0)
            start, length = base + number(offset_size), number(length_size)
            if not in_another_box:
                yield item, (start, start + length)


def _inside(data: Any, start: int, end: int) -> dict[bytes, Span]:
    return {name: (at, min(to, len(data))) for name, at, to in boxes(data, start, end)}


def _meta(data: Any) -> dict[bytes, Span]:
    """It may come before the pictures or after them."""
    top = boxes(data, 0, len(data)) if data[4:8] == b"ftyp" else ()
    return next((_inside(data, start + 4, end) for kind, start, end in top if kind == b"meta"), {})


def picture_spans(data: Any) -> list[Span]:
    """Where each tile, thumbnail and auxiliary picture starts and ends; none in any other kind of file."""
    parts = _meta(data)
    if not (b"iinf" in parts and b"iloc" in parts):
        return []
    pictures = _picture_ids(data, *parts[b"iinf"])
    return [span for item, span in _locations(data[slice(*parts[b"iloc"])]) if item in pictures]


def primary_properties(data: Any) -> list[tuple[bytes, bytes]]:
    """The type and first bytes of each, by ISO/IEC 23008-12, 9.3. A thumbnail or a gain map has its own."""
    parts = _meta(data)
    inner = _inside(data, *parts[b"iprp"]) if b"iprp" in parts and b"pitm" in parts else {}
    if not (b"ipco" in inner and b"ipma" in inner):
        return []
    primary = int.from_bytes(data[slice(*parts[b"pitm"])][4:8])
    properties = [(kind, data[at : min(to, at + 16)]) for kind, at, to in boxes(data, *inner[b"ipco"])]
    stream = io.BytesIO(data[slice(*inner[b"ipma"])])
    head = stream.read(8).ljust(8, b"\0")
    id_size, index_size = 4 if head[0] else 2, 1 + head[3] % 2
    while item := stream.read(id_size):
        count = int.from_bytes(stream.read(1))
        indices = [int.from_bytes(stream.read(index_size)) % 2 ** (8 * index_size - 1) for _ in range(count)]
        if int.from_bytes(item) == primary:
            return [properties[index - 1] for index in indices if 0 < index <= len(properties)]
    return []
