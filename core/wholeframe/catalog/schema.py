"""The catalog's tables. Human marks and choices are precious; analyses and scores are a cache."""

import json
import os
from typing import Any

from sqlalchemy import (
    JSON,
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

from wholeframe.geometry import Box


class FileName(TypeDecorator):
    """Stored as the file system's own bytes, which need not be valid text."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> bytes | None:
        return None if value is None else os.fsencode(value)

    def result_processor(self, dialect: Any, column_type: Any) -> Any:
        return lambda value: value and os.fsdecode(value)


class BoxText(TypeDecorator):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Box | None, dialect: Any) -> str | None:
        return None if value is None else json.dumps(value)

    def result_processor(self, dialect: Any, column_type: Any) -> Any:
        return lambda value: value and Box(*json.loads(value))


def _photo_key(name: str = "photo_id") -> Column[int]:
    return Column(name, ForeignKey("photos.id", ondelete="CASCADE"), primary_key=True)


metadata = MetaData()

photos = Table(
    "photos",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", FileName, nullable=False),
    Column("companion", FileName, index=True),  # the JPEG of a RAW+JPEG pair
    Column("state", Integer, nullable=False, default=0),  # records.State
    Column("stamp", Integer, nullable=False),  # of its own files' sizes and times
    Column("family_stamp", Integer, nullable=False),  # of all files with its stem, sidecars included
    Column("fingerprint", Text, index=True),
    Column("width", Integer),
    Column("height", Integer),
    Column("orientation", Integer, nullable=False),
    Column("frame", BoxText),  # null for the whole
    Column("taken", Float),
    Column("camera", Text, nullable=False),
    Column("exif_json", Text, nullable=False),
    Column("error", Text),
    Column("warning", Text),
    Column("stars", Integer, nullable=False, default=0),
    Column("flag", Text),
    Column("label", Text),
    Column("crop", BoxText),
    Column("stack", Integer),  # shared by the photos of a stack that the user made
    Column("synced_json", Text),  # the marks as they last agreed with the files
    Column("seen", JSON, nullable=False),  # what each file said when it was last read or written
    Index("ix_photos_path", "path", unique=True, sqlite_where=text("state != 2")),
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

choices = Table("choices", metadata, _photo_key("winner_id"), _photo_key("loser_id"))

analyses = Table(
    "analyses",
    metadata,
    _photo_key(),
    Column("stamp", Integer, nullable=False),
    Column("version", Text, nullable=False),
    Column("sharpness", Float),
    Column("noise", Float, nullable=False),
    Column("face_count", Integer),
    Column("eyes_closed", Float),
    Column("faces_json", Text),
    Column("suggested_crop", BoxText),
)

features = Table(
    "features",
    metadata,
    _photo_key(),
    Column("embedding", LargeBinary, nullable=False),
    Column("statistics", LargeBinary, nullable=False),
)

scores = Table(
    "scores",
    metadata,
    _photo_key(),
    Column("model", Text, primary_key=True),
    Column("score", Float, nullable=False),
    Column("aesthetic", Float, nullable=False),
    Column("quality", Float, nullable=False),
    Column("scene", Text, nullable=False),
    Column("subnets_json", Text, nullable=False),
    Column("scenes_json", Text, nullable=False),
)
