"""Whether a sidecar under a photo's name is that photo's, or was left there by another. Pure, like matching."""

from collections.abc import Container
from typing import NamedTuple

from wholeframe.photos.facts import Owner, ScannedSidecar, Shot, is_precise, same_moment
from wholeframe.photos.finding import stamp_of
from wholeframe.photos.marks import MARKS, Statement, same
from wholeframe.photos.sidecars import extension_of


class KnownSidecar(NamedTuple):
    """A sidecar as it was last read or written."""

    photo_id: int
    owner: Owner
    stamp: int | None  # format 1 kept none
    said: Statement

    def says(self, statement: Statement) -> bool:
        """A crop is left out, since it reads differently beside a photo that is turned another way."""
        return all(same(self.said.get(name), statement.get(name)) for name in MARKS if name != "crop")


def _owner_of(sidecar: ScannedSidecar, known: KnownSidecar | None) -> Owner | None:
    """Ours say whose they are. Another program's is the photo's that it lay beside, until it is changed."""
    if sidecar.owner or known is None:
        return sidecar.owner
    unchanged = known.stamp in (None, stamp_of([sidecar.status])) and known.says(sidecar.said)
    return known.owner if unchanged and known.owner.fingerprints else None


def is_stray(
    sidecar: ScannedSidecar, known: KnownSidecar | None, shot: Shot, own: set[str | None], catalogued: Container[str]
) -> bool:
    """`own` holds the fingerprints that the photo's files have had; `catalogued`, those that any file has."""
    owner, first = _owner_of(sidecar, known), shot.files[0]
    if owner is None or not own.isdisjoint(owner.fingerprints):
        return False
    if not same_moment(owner.taken, first.metadata.taken):
        return True
    # Other pixels from the same second are the same shot in another form, or the next frame of a burst.
    if is_precise(owner.taken) and is_precise(first.metadata.taken):
        return False
    converted = owner.extension.lower() not in [extension_of(path).lower() for path in shot.paths]
    edited = first.status.modified > sidecar.status.modified and not any(
        one in catalogued for one in owner.fingerprints
    )
    return not (converted or edited)
