"""Random file handling, checked against a model that knows which picture is in each file.

For a longer run, set WHOLEFRAME_SEQUENCES, and WHOLEFRAME_SEED for other sequences.
"""

import itertools
import os
import shutil
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from PIL import Image

from helpers import save
from wholeframe.geometry import Box
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.jobs.exporting import ExportOptions, export
from wholeframe.jobs.importing import import_paths
from wholeframe.jobs.syncing import sync
from wholeframe.library.marking import History
from wholeframe.photos.marks import BLANK, Flag, Label, same
from wholeframe.progress import Progress

MOUNTS = ("seen/card", "seen/disk", "seen/other", "unplugged/one", "unplugged/two")
numbers = itertools.count(1)
any_one = st.integers(0, 23)
folders = st.tuples(st.sampled_from(MOUNTS[:2]), st.sampled_from(["shoot", "backup"]))
places = st.tuples(folders, st.integers(1, 4))


@dataclass
class File:
    picture: int
    data: bytes
    whole: bool = True
    last_seen: tuple | None = None  # its path, and what lay beside it, unless it has been moved since


def agree(first, second):
    return all(same(first.get(name), second.get(name)) for name in BLANK)


class Handling(RuleBasedStateMachine):
    def __init__(self, library, scratch):
        super().__init__()
        self.library, self.root = library, scratch / str(next(numbers))
        (self.root / "seen").mkdir(parents=True)
        self.album = create_album(library, [self.root / "seen"])
        self.files = {}  # by path
        self.latest = defaultdict(BLANK.copy)  # by picture: the marks last given to it
        self.given = defaultdict(lambda: [BLANK])  # by picture: all that ever were
        self.at_path = {}  # by path and picture: the marks last seen there
        self.copied, self.exported, self.in_album = set(), set(), set()  # pictures
        self.seen_paired = set()
        self.picture_of = {}  # by photo id

    def teardown(self):
        try:
            for mount in MOUNTS:
                if mount.startswith("unplugged") and (self.root / mount).exists():
                    self.rename_folder(self.root / mount, self.root / "seen" / Path(mount).name)
            for path in self.files:
                self.write(path, whole=True)
            self.open_the_album()
        finally:
            self.library.albums.remove(self.album)
            shutil.rmtree(self.root)

    def folder(self, folder):
        (path := self.root.joinpath(*folder)).mkdir(parents=True, exist_ok=True)
        return path

    def stem(self, place):
        return self.folder(place[0]) / f"IMG_{place[1]}"

    def choose(self, index):
        online = sorted(path for path in self.files if path.is_relative_to(self.root / "seen"))
        return online[index % len(online)] if online else None

    def family(self, path, sidecars):
        found = sorted(path.parent.glob(f"{path.stem}.*"))
        return [one for one in found if sidecars or one.suffix != ".xmp"]

    def surroundings(self, path):
        return path, [(one.name, one.read_bytes()) for one in self.family(path, sidecars=True)]

    def write(self, path, whole, share=0.0):
        file = self.files[path]
        if not (whole and file.whole):
            path.write_bytes(file.data if whole else file.data[: int(share * len(file.data))])
            file.whole = whole

    def move_all(self, moves):
        """At once, so that names can be traded."""
        spares = [source.rename(self.root / f"spare{n}") for n, source in enumerate(moves)]
        files = [self.files.pop(source, None) for source in moves]
        for spare, file, target in zip(spares, files, moves.values(), strict=True):
            spare.replace(target)
            if file:
                self.files[target] = replace(file, last_seen=None)

    def moves_to(self, path, stem, sidecars):
        return {one: Path(f"{stem}{one.name[len(path.stem) :]}") for one in self.family(path, sidecars)}

    def rename_folder(self, source, target):
        target.parent.mkdir(exist_ok=True)
        source.rename(target)
        for path in [path for path in self.files if path.is_relative_to(source)]:
            self.files[target / path.relative_to(source)] = self.files.pop(path)

    def add_picture(self, stem, seconds, paired):
        picture = next(numbers)
        image = Image.fromarray(np.random.default_rng(picture).integers(256, size=(16, 24, 3), dtype=np.uint8))
        for suffix, quality in ((".JPG", 90), (".CR2", 95))[: 1 + paired]:
            path = stem.with_suffix(suffix)
            path.unlink(missing_ok=True)
            save(path, image, seconds, format="JPEG", quality=quality)
            self.files[path] = File(picture, path.read_bytes())

    def twins_of(self, path, picture):
        """The marks last seen on its other files. A JPEG that was never seen beside its RAW is no twin of it."""
        alike = {one: seen for (one, other), seen in self.at_path.items() if other == picture}
        return [seen for one, seen in alike.items() if picture in self.seen_paired or one.suffix == path.suffix]

    def check(self, photo):
        """The photo has no other picture's marks, and has lost none of its own."""
        paths = [Path(file) for file in photo.files]
        files = [self.files[path] for path in paths]
        marks = vars(photo.marks)
        for path, file in zip(paths, files, strict=True):
            for name, value in marks.items() if file.whole else ():
                assert any(same(value, given[name]) for given in self.given[file.picture]), path
        if not all(file.whole for file in files):
            return
        (picture,) = {file.picture for file in files}
        if picture not in self.copied:
            assert agree(marks, self.latest[picture]), paths
        elif files[0].last_seen == self.surroundings(paths[0]):
            assert agree(marks, self.at_path[paths[0], picture]), paths
        else:
            twins = self.twins_of(paths[0], picture) or [BLANK]
            assert all(value or not all(twin[name] for twin in twins) for name, value in marks.items()), paths

    def check_a_scan(self, photos):
        """Against what was known before it, since what one scan finds are not each other's twins."""
        for step in (self.check, self.note):
            for photo in photos:
                step(photo)

    def note(self, photo):
        exactly = all(self.files[Path(file)].whole for file in photo.files)
        for path in map(Path, photo.files):
            if self.files[path].whole:
                assert self.picture_of.setdefault(photo.id, self.files[path].picture) == self.files[path].picture
                self.files[path].last_seen = self.surroundings(path) if exactly else None
                self.seen_paired |= {self.files[path].picture} if photo.companion else set()
                self.at_path[path, self.files[path].picture] = vars(photo.marks)

    def scan(self, *paths):
        photos = self.library.photos(import_paths(self.library, sorted(map(Path, paths)), Progress()).ids)
        self.check_a_scan(photos)
        return photos

    @initialize(clock=st.sampled_from(["fractions", "one second", "none"]), paired=st.booleans())
    def cull_a_shoot(self, clock, paired):
        start = 100 * next(numbers)
        for number in (1, 2, 3):
            seconds = {"fractions": start + number / 10, "one second": start, "none": None}[clock]
            self.add_picture(self.stem(((MOUNTS[0], "shoot"), number)), seconds, paired and clock == "fractions")
        self.open_the_album()
        self.mark(0, 5, Flag.PICK, None)
        self.mark(2, 1, Flag.REJECT, Label.RED)

    @rule(place=places, timed=st.booleans(), paired=st.booleans())
    def take_a_photo(self, place, timed, paired):
        self.add_picture(self.stem(place), 100 * next(numbers) if timed else None, paired and timed)

    @rule(
        index=any_one,
        stars=st.integers(0, 5),
        flag=st.sampled_from([None, *Flag]),
        label=st.sampled_from([None, *Label]),
    )
    def mark(self, index, stars, flag, label):
        if (path := self.choose(index)) and all(self.files[one].whole for one in self.family(path, sidecars=False)):
            (photo,), picture = self.scan(path), self.files[path].picture
            # No two crops are alike, so that a mark on the wrong picture cannot pass for a right one.
            marks = {"stars": stars, "flag": flag, "label": label, "crop": Box(next(numbers) % 900 / 1000, 0, 1, 0.5)}
            History(self.library.catalog).mark("Mark", [photo], **marks)
            self.latest[picture] = marks
            self.given[picture].append(marks)
            self.note(self.library.photos([photo.id])[0])

    @rule(editor=st.sampled_from(["lightroom", "darktable"]), rescanned=st.booleans())
    def sync(self, editor, rescanned):
        if rescanned:
            self.open_the_album()
        members = self.library.photos(ids := self.library.catalog.album_ids(self.album.id))
        sync(self.library, ids, editor, Progress())
        # It has looked at what lies at the paths of those that it had to write, so the model must too.
        due = [photo.files for photo in members if photo.marked or photo.unsynced or photo.strays]
        self.scan(*{next(filter(os.path.exists, files), None) for files in due} - {None})

    @rule(index=any_one, place=places, sidecars=st.booleans(), keep_times=st.booleans())
    def copy(self, index, place, sidecars, keep_times):
        if (path := self.choose(index)) and path.with_suffix("") != self.stem(place):
            for source, target in self.moves_to(path, self.stem(place), sidecars).items():
                (shutil.copy2 if keep_times else shutil.copyfile)(source, target)
                if file := self.files.get(source):
                    self.files[target] = replace(file, last_seen=None)
                    self.copied.add(file.picture)

    @rule(index=any_one, place=places, sidecars=st.booleans())
    def move(self, index, place, sidecars):
        if path := self.choose(index):
            self.move_all(self.moves_to(path, self.stem(place), sidecars))

    @rule(index=any_one, place=places)
    def move_one_file(self, index, place):
        if path := self.choose(index):
            self.copied.add(self.files[path].picture)  # the halves of a pair now have marks of their own
            self.move_all({path: self.stem(place).with_suffix(path.suffix)})

    @rule(first=any_one, second=any_one, sidecars=st.booleans())
    def swap(self, first, second, sidecars):
        if (one := self.choose(first)) and (other := self.choose(second)):
            there = self.moves_to(one, other.with_suffix(""), sidecars)
            self.move_all(there | self.moves_to(other, one.with_suffix(""), sidecars))

    @rule(folder=folders, start=st.integers(0, 2), sidecars=st.booleans())
    def renumber(self, folder, start, sidecars):
        stems = {path.with_suffix(""): path for path in sorted(self.files) if path.parent == self.folder(folder)}
        moves = {}
        for number, path in enumerate(stems.values(), start):
            moves |= self.moves_to(path, self.stem((folder, number)), sidecars)
        self.move_all(moves)

    @rule(index=any_one, sidecars=st.booleans())
    def delete(self, index, sidecars):
        for path in self.family(self.choose(index), sidecars) if self.choose(index) else ():
            path.unlink()
            self.files.pop(path, None)

    @rule(old=st.sampled_from(MOUNTS), new=st.sampled_from(MOUNTS))
    def remount(self, old, new):
        if (self.root / old).exists() and not (self.root / new).exists():
            self.rename_folder(self.root / old, self.root / new)

    @rule(index=any_one, share=st.sampled_from([0, 0.1, 0.8, 1]))
    def write_in_part(self, index, share):
        if path := self.choose(index):
            self.write(path, share == 1, share)

    @rule(index=any_one, embed=st.booleans())
    def export(self, index, embed):
        if (path := self.choose(index)) and all(self.files[one].whole for one in self.family(path, sidecars=False)):
            (photo,), folder, picture = self.scan(path), path.parent / "keepers", self.files[path].picture
            options = ExportOptions(folder, embed_marks=embed and not photo.companion and path.suffix == ".JPG")
            assert not export(self.library, self.library.sheet([photo.id]), [0], options, Progress()).failed
            made = [one for one in folder.glob("IMG*") if one.suffix != ".xmp" and one not in self.files]
            self.files |= {one: File(picture, one.read_bytes()) for one in made}
            self.copied.add(picture)
            self.exported.add(picture)
            assert not {Path(found.path) for found in self.scan(path.parent)} & set(made)

    @rule(folder=folders)
    def open_a_folder(self, folder):
        self.scan(self.folder(folder))

    @rule()
    def open_the_album(self):
        rescan(self.library, self.album, Progress())
        members = self.library.photos(self.library.catalog.album_ids(self.album.id))
        online = [photo for photo in members if not photo.offline]
        self.check_a_scan(online)
        listed = [Path(file) for photo in online for file in photo.files]
        assert len(listed) == len(set(listed))
        for path, file in self.files.items():
            assert path in listed or "unplugged" in path.parts or file.picture in self.exported
        pictures = {self.picture_of.get(photo.id) for photo in members} - {None}
        half_written = {file.picture for file in self.files.values() if not file.whole}
        assert self.in_album <= pictures | half_written, "a photo that has gone shows as offline"
        self.in_album |= pictures


def test_no_mark_is_lost_and_none_reaches_another_picture(library, tmp_path):
    @seed(int(os.environ.get("WHOLEFRAME_SEED", 0)))
    def machine():
        return Handling(library, tmp_path)

    sequences = int(os.environ.get("WHOLEFRAME_SEQUENCES", 100))
    options = settings(max_examples=sequences, stateful_step_count=20, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(machine, settings=settings(options, phases=[Phase.generate]))  # shrinking takes minutes
