"""Downloads part of a file into its place, so that the rest can follow later, and a break costs nothing."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wholeframe.nets.trunk_config import Span
from wholeframe.photos.finding import stamp

PIECE = 1 << 18
ATTEMPTS = 4


def _note(file: Path, span: Span, kind: str) -> Path:
    return file.with_name(f".{file.name}.{span.start}.{kind}")


def _state(file: Path, span: Span) -> bytes:
    return f"{span.digest} {stamp([str(file)])}".encode()


def note_whole(file: Path, span: Span) -> None:
    with suppress(OSError):  # the folder may be read-only
        _note(file, span, "checked").write_bytes(_state(file, span))


def was_whole(file: Path, span: Span) -> bool:
    return file.exists() and _note(file, span, "checked").exists()


def is_whole(file: Path, span: Span) -> bool:
    """Reading a trunk takes seconds, so it is read again only once its file's length or time has changed."""
    if was_whole(file, span) and _note(file, span, "checked").read_bytes() == _state(file, span):
        return True
    if not file.exists():
        return False
    found = hashlib.sha256()
    with file.open("rb") as stream:
        stream.seek(span.start)
        while part := stream.read(min(PIECE, span.end - stream.tell())):
            found.update(part)
    if is_right := found.hexdigest() == span.digest:
        note_whole(file, span)
    return is_right


def _receive(address: str, file: Path, span: Span, length: int, on_progress: Callable[[int], None]) -> None:
    import requests

    reached = _note(file, span, "reached")
    at = min(max(int.from_bytes(reached.read_bytes()) if reached.exists() else 0, span.start), span.end - 1)
    wanted = {"Range": f"bytes={at}-{span.end - 1}", "Accept-Encoding": "identity"}
    patience = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", 20))
    with requests.get(address, headers=wanted, stream=True, timeout=(10, patience)) as answer:
        answer.raise_for_status()
        file.touch()
        with file.open("r+b") as stream:
            stream.truncate(length)  # readers want it whole, and never look at what has not come
            stream.seek(at if answer.status_code == 206 else 0)  # else the server knows no ranges, and sends it all
            for piece in answer.iter_content(PIECE):
                stream.write(piece[: length - stream.tell()])
                stream.flush()
                reached.write_bytes(stream.tell().to_bytes(8))
                on_progress(min(max(stream.tell(), span.start), span.end) - span.start)


def download(address: str, file: Path, span: Span, length: int, on_progress: Callable[[int], None]) -> None:
    """`length` is the whole file's. Raises OSError or ValueError."""
    from requests.exceptions import ChunkedEncodingError

    reached = _note(file, span, "reached")
    _note(file, span, "checked").unlink(missing_ok=True)
    for attempt in range(1, ATTEMPTS + 1):
        was_resumed = reached.exists()
        try:
            _receive(address, file, span, length, on_progress)
        except ChunkedEncodingError:  # the connection broke
            if attempt == ATTEMPTS:
                raise
            continue
        reached.unlink(missing_ok=True)
        if is_whole(file, span):
            return
        if not was_resumed:
            break
    raise ValueError(f"what arrived as {file.stem} was damaged")
