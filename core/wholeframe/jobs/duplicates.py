"""A fingerprint only samples the pixels, so files that share one are read whole before they are called duplicates."""

from collections.abc import Sequence

from wholeframe.catalog.database import batches
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.progress import Progress

FILES_A_CALL = 20


def confirm_duplicates(library: Library, ids: Sequence[int], progress: Progress) -> None:
    analyses = library.catalog.analyses
    parts = [dict(part) for part in batches(analyses.undigested_twins(ids), FILES_A_CALL)]
    readings = [library.decoders.submit(remote.read_digests, list(part.values())) for part in parts]
    try:
        for part, reading in progress.over("Comparing duplicates", list(zip(parts, readings, strict=True))):
            if not reading.exception():  # else they are not called duplicates, and the next run tries again
                analyses.store_digests(dict(zip(part, reading.result(), strict=True)))
    finally:
        for reading in readings:
            reading.cancel()
