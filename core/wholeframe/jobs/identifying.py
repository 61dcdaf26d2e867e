"""Finds which photo each scanned shot is. Every look at the disk is over before the catalog is locked."""

import os
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wholeframe.catalog import lookup
from wholeframe.catalog.events import Change
from wholeframe.catalog.known import KnownFile, Twins
from wholeframe.catalog.matching import Known, match, needs_the_whole_scan, same_at_path
from wholeframe.catalog.registry import Registry
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.photos.facts import ScannedFile, Shot
from wholeframe.photos.finding import Family, Status, status_of
from wholeframe.progress import Progress
from wholeframe.workers import Urgency, WorkerCrashed

MANY_TWINS = 8  # from so many, a picture's files are looked at once in a scan, lest time grow with their square


class ScannedFamily(NamedTuple):
    """A family with the stamp that it had before it was read, and its shots."""

    family: Family
    stamp: int
    shots: list[Shot]

    @property
    def files(self) -> list[ScannedFile]:
        return [file for shot in self.shots for file in shot.files]


def _may_have_moved(file: ScannedFile, at_path: Sequence[KnownFile]) -> bool:
    same = same_at_path(file, at_path)
    return same is None or same.has_heirs


def _is_being_rewritten(twin: KnownFile, file: ScannedFile) -> bool:
    """Then it cannot show that its picture has gone."""
    return twin.in_place and not file.whole and twin.inode == file.status.inode


class Identification:
    """One scan's matching. A family that cannot be judged alone waits in `undecided` for the end of the scan."""

    def __init__(self, library: Library, progress: Progress) -> None:
        self._library, self._progress = library, progress
        with library.database.read() as connection:
            self._newest = lookup.newest_file(connection)  # what this scan finds is no twin of the rest of it
        self._many_twins: dict[str | None, Twins] = {}
        self._scanned: set[tuple[str | None, int | None]] = set()
        self.undecided: list[ScannedFamily] = []

    def _look_for(self, twins: list[KnownFile]) -> list[KnownFile]:
        """With whether each has left its path."""
        statuses = {twin.id: status_of(twin.path) for twin in twins}
        present = [twin for twin in twins if statuses[twin.id] != Status()]
        staying = {twin.id for twin in present if twin.in_place and statuses[twin.id][2:] == (twin.inode, twin.changed)}
        if doubtful := [twin for twin in present if twin.id not in staying]:
            reading = self._library.decoders.submit(
                remote.read_files, [twin.path for twin in doubtful], urgency=Urgency.SOON
            )
            if not isinstance(reading.exception(), WorkerCrashed):
                found = zip(doubtful, reading.result(), strict=True)
                staying |= {twin.id for twin, file in found if twin.holds(file) or _is_being_rewritten(twin, file)}
        return [twin._replace(has_left=twin.id not in staying) for twin in twins]

    def _known(self, files: list[ScannedFile]) -> Known:
        if renewed := {file.former_fingerprint: file.fingerprint for file in files if file.former_fingerprint}:
            with self._library.database.write(precious=False) as connection:
                lookup.renew_fingerprints(connection, renewed)
        with self._library.database.read() as connection:
            at_path = lookup.files_at(connection, [file.path for file in files]) if self._newest else {}
            sought = {file.fingerprint for file in files if _may_have_moved(file, at_path.get(file.path, ()))}
            unread = list(filter(None, sought - self._many_twins.keys())) if self._newest else []
            found = lookup.files_with(connection, unread, self._newest)
        alike = defaultdict(list)
        for twin in self._look_for(found):
            alike[twin.fingerprint].append(twin)
        twins = {fingerprint: Twins(group) for fingerprint, group in alike.items()}
        self._many_twins |= {key: group for key, group in twins.items() if len(group.files) >= MANY_TWINS}
        twins |= {
            fingerprint: self._many_twins[fingerprint] for fingerprint in sought if fingerprint in self._many_twins
        }
        return Known(at_path, twins, scanned=self._scanned)

    def _likenesses(self, files: list[ScannedFile], world: Known) -> dict[str, bool | None]:
        """Compares new pixels with the old thumbnail, where no capture time can tell or a crop is at stake."""
        library, asked = self._library, {}
        changed = [file for file in files if file.whole and needs_the_whole_scan(file, world)]
        before = library.photos([world.at_path[file.path][0].photo_id for file in changed])
        for file, photo in zip(changed, before, strict=True):
            thumbnail = library.thumbnails.path(photo)
            if (photo.crop or None in (world.at_path[file.path][0].taken, file.metadata.taken)) and os.path.exists(
                thumbnail
            ):
                asked[file.path] = library.decoders.submit(
                    remote.looks_alike, thumbnail, file.path, photo.turn, urgency=Urgency.SOON
                )
        return {path: answer.result() for path, answer in asked.items() if not answer.exception()}

    def _register(self, families: list[ScannedFamily], world: Known) -> list[int]:
        family_of = {id(shot): scanned for scanned in families for shot in scanned.shots}
        shots = [shot for scanned in families for shot in scanned.shots]
        with self._library.database.write(precious=False) as connection:
            # Another program may have registered these files meanwhile.
            world.at_path = lookup.files_at(connection, [path for shot in shots for path in shot.paths])
            decisions = match(shots, world)
            registry = Registry(connection, decisions, world)
            ids = [registry.add(decision, family_of[id(decision.shot)].stamp) for decision in decisions]
            changed = registry.write()
        self._library.catalog.events.announce(Change(changed))

        wanted, notices = [], registry.notices
        for photo_id, decision in zip(ids, decisions, strict=True):
            if any(found.file.path in family_of[id(decision.shot)].family.asked_for for found in decision.matches):
                wanted.append(photo_id)
                notices += decision.shot.notes
        for notice in notices:
            self._progress.notice(notice)
        return wanted

    def register(self, families: list[ScannedFamily]) -> list[int]:
        """Returns the ids of the photos that were asked for, of the families that need not wait."""
        files = [file for scanned in families for file in scanned.files]
        world = self._known(files)
        ready: list[ScannedFamily] = []
        self._scanned |= {(file.fingerprint, file.status.inode) for file in files if file.fingerprint in world.twins}
        for scanned in families:
            waits = any(needs_the_whole_scan(file, world) for file in scanned.files)
            (self.undecided if waits else ready).append(scanned)
        return self._register(ready, world) if ready else []

    def decide(self, families: list[ScannedFamily]) -> list[int]:
        """For those that waited."""
        files = [file for scanned in families for file in scanned.files]
        world = self._known(files)
        world.looks_alike = self._likenesses(files, world)
        return self._register(families, world)
