"""The catalog's tables. What a person gave is precious, and kept in the journal too; what was measured is a cache."""

import json
import os
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)

from wholeframe.catalog.face_notes import FaceNote
from wholeframe.fields import Field, Kind
from wholeframe.geometry import Box
from wholeframe.photos.marks import BLANK, MARKS
from wholeframe.signals import ANALYSERS, SIGNALS, TRUNK


class FileName(TypeDecorator):
    """Stored as the file system's own bytes, which need not be valid text."""

    impl = LargeBinary
    cache_ok = True

    def bind_processor(self, dialect: Any) -> Any:
        return lambda value: value and os.fsencode(value)

    def result_processor(self, dialect: Any, column_type: Any) -> Any:
        return lambda value: value and os.fsdecode(value)


class Spelled(TypeDecorator):
    """A choice as its name, or a box or words as JSON."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Kind, choices: tuple[Any, ...] = ()) -> None:
        super().__init__()
        self.kind, self.choices = kind, choices

    def process_bind_param(self, value: Any, dialect: Any) -> str | None:
        if not value:
            return None
        return str(self.choices[self.choices.index(value)]) if self.kind is Kind.CHOICE else json.dumps(value)

    def result_processor(self, dialect: Any, column_type: Any) -> Any:
        if self.kind is Kind.CHOICE:
            return {choice: choice for choice in self.choices}.get
        field = Field("", self.kind)
        blank = field.parsed(None)
        return lambda value: field.parsed(json.loads(value)) if value else blank


class FaceNotes(TypeDecorator):
    """A photo's notes on its faces, as JSON."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Any) -> str | None:
        return json.dumps(value) if value else None

    def result_processor(self, dialect: Any, column_type: Any) -> Any:
        return lambda text: tuple(FaceNote(Box(*box), *said) for box, *said in json.loads(text)) if text else ()


def _declared(name: str, field: Field, **options: Any) -> Column[Any]:
    plain: dict[Kind, Any] = {Kind.NUMBER: Float(), Kind.COUNT: Integer(), Kind.TEXT: Text()}
    return Column(name, plain.get(field.kind) or Spelled(field.kind, field.choices), **options)


def _photo_key(name: str = "photo_id") -> Column[int]:
    return Column(name, ForeignKey("photos.id", ondelete="CASCADE"), primary_key=True)


metadata = MetaData()

photos = Table(
    "photos",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("offline", Boolean, nullable=False, default=False),
    Column("stamp", Integer, nullable=False),  # of its current files and its turn
    Column("family_stamp", Integer, nullable=False),  # of all files with its stem; 0 has the next scan read them
    Column("width", Integer),
    Column("height", Integer),
    Column("orientation", Integer, nullable=False),
    Column("turn", Integer, nullable=False, server_default="1"),  # the part of that which only a sidecar has
    Column("companion_turn", Integer, nullable=False, server_default="1"),
    Column("frame", Spelled(Kind.BOX)),  # null for the whole
    Column("taken", Float),
    Column("camera", Text, nullable=False),
    Column("exif_json", Text, nullable=False),
    Column("error", Text),
    Column("warning", Text),
    *(_declared(name, field, default=BLANK[name]) for name, field in MARKS.items()),
    Column("stack", Integer),  # shared by the photos of a stack that the user made
    Column("face_notes", FaceNotes),
    Column("reviewed", Boolean, nullable=False, server_default="0"),  # its moment has been decided on
    Column("marked_json", Text),  # when each mark was last given here, rather than read from a file
    Column("synced_json", Text),  # the marks as they last agreed with the files
    Column("seen", JSON, nullable=False),  # what each of its files said when it was last read or written
    Column("strays", Spelled(Kind.WORDS)),  # the kinds of sidecar that have its name but are another photo's
)

# A row is one picture at one path. It is never deleted, and never goes to another photo.
files = Table(
    "files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("photo_id", ForeignKey("photos.id"), nullable=False),
    Column("role", Integer, nullable=False),  # facts.Role
    Column("current", Boolean, nullable=False),  # else it has left the photo, or been edited since
    Column("path", FileName, nullable=False, index=True),
    Column("fingerprint", Text, index=True),
    Column("digest", Text),
    Column("whole", Boolean, nullable=False),
    Column("width", Integer),
    Column("height", Integer),
    Column("taken", Float),
    Column("inode", Integer),
    Column("changed", Integer),
    Column("origin", Integer),  # the file that had left its path when this one turned up with its picture
    Index("ix_files_photo", "photo_id", "current", "role"),
    Index("ix_files_origin", "origin", sqlite_where=text("origin IS NOT NULL")),
)

# Whose each sidecar was when it was last read or written.
sidecars = Table(
    "sidecars",
    metadata,
    Column("path", FileName, primary_key=True),
    Column("photo_id", ForeignKey("photos.id"), nullable=False),
    Column("stamp", Integer),
    Column("said", JSON, nullable=False),
    sqlite_with_rowid=False,
)

# The files that exports have made.
exports = Table(
    "exports",
    metadata,
    Column("name", FileName, primary_key=True),
    Column("folder", FileName, primary_key=True),
    Column("stamp", Integer, nullable=False),
    Column("sample", Integer, nullable=False),  # of its bytes, for when a copy has changed its stamp
    Column("inode", Integer),  # of an exact copy, whose name and stamp are those of its original too
    Column("source", Text, nullable=False),  # the original's fingerprint
    Column("source_folder", FileName, nullable=False),  # the last name of the original's
    sqlite_with_rowid=False,
)

albums = Table(
    "albums",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("sources", JSON, nullable=False),
    Column("clock_shifts", JSON, nullable=False),  # seconds by camera
)

members = Table(
    "members",
    metadata,
    Column("album_id", ForeignKey("albums.id", ondelete="CASCADE"), primary_key=True),
    _photo_key(),
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    Column("album_id", ForeignKey("albums.id", ondelete="CASCADE"), primary_key=True),
    Column("target", Integer),
    Column("photo_id", Integer),
)

# Only those whom the user has said something of. Any other id in `faces` is a group without a name.
people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text),
    Column("hidden", Boolean, nullable=False),
    Column("key", Boolean),
)

choices = Table("choices", metadata, _photo_key("winner_id"), _photo_key("loser_id"))

# One row, by which the catalog and its journal are compared.
ledger = Table("ledger", metadata, Column("token", Text, primary_key=True), Column("commits", Integer, nullable=False))

signals = Table(
    "signals",
    metadata,
    _photo_key(),
    Column("stamp", Integer, nullable=False),
    *(Column(f"{analyser.name}_version", Text) for analyser in ANALYSERS),
    *(_declared(name, field) for name, field in SIGNALS.items() if field.analyser not in (None, TRUNK)),
    Column("suggested_crop", Spelled(Kind.BOX)),
)

faces = Table(
    "faces",
    metadata,
    _photo_key(),
    Column("number", Integer, primary_key=True),  # from 0, the largest
    Column("box", Spelled(Kind.BOX), nullable=False),
    Column("eyes", JSON, nullable=False),
    Column("subject", Boolean, nullable=False),
    *(Column(name, Float) for name in ("closed", "sharpness", "smile")),
    Column("person", Integer, index=True),  # by likeness; a photo's face_notes overrule it
    Column("embedding", LargeBinary),
)

features = Table(
    "features",
    metadata,
    _photo_key(),
    Column("embedding", LargeBinary, nullable=False),
    Column("statistics", LargeBinary, nullable=False),
)

predictions = Table(
    "predictions",
    metadata,
    _photo_key(),
    Column("model", Text, primary_key=True),
    *(_declared(name, field) for name, field in SIGNALS.items() if field.analyser == TRUNK),
    Column("subnets_json", Text, nullable=False),
    Column("scenes_json", Text, nullable=False),
)

MEASURED = (signals, faces, features, predictions)
