"""Finds the coded pictures in a HEIF or AVIF file, where they share a box with the metadata."""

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


def picture_spans(data: Any) -> list[Span]:
    """Where each tile, thumbnail and auxiliary picture starts and ends; none in any other kind of file."""
    for kind, start, end in boxes(data, 0, len(data)) if data[4:8] == b"ftyp" else ():
        parts = {name: (at, to) for name, at, to in boxes(data, start + 4, end)} if kind == b"meta" else {}
        if b"iinf" in parts and b"iloc" in parts:
            pictures = _picture_ids(data, *parts[b"iinf"])
            return [span for item, span in _locations(data[slice(*parts[b"iloc"])]) if item in pictures]
    return []
