"""The first schema."""

from alembic import op
from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, LargeBinary, Text, text

revision = "1"
down_revision = None


def _photo_key(name: str = "photo_id") -> Column[int]:
    return Column(name, Integer, ForeignKey("photos.id", ondelete="CASCADE"), primary_key=True)


def _required(kind: type, names: str) -> list[Column]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _optional(kind: type, names: str) -> list[Column]:
    return [Column(name, kind) for name in names.split()]


def upgrade() -> None:
    op.create_table(
        "photos",
        Column("id", Integer, primary_key=True),
        Column("path", LargeBinary, nullable=False),
        Column("companion", LargeBinary, index=True),
        Column("fingerprint", Text, index=True),
        Column("taken", Float),
        *_required(Integer, "state stamp family_stamp orientation stars"),
        *_optional(Integer, "width height stack"),
        *_required(Text, "camera exif_json"),
        *_optional(Text, "frame error warning flag label crop synced_json"),
        *_required(JSON, "seen"),
    )
    op.create_index("ix_photos_path", "photos", ["path"], unique=True, sqlite_where=text("state != 2"))
    op.create_table(
        "albums",
        Column("id", Integer, primary_key=True),
        *_required(Text, "name"),
        *_required(JSON, "sources clock_shifts"),
    )
    op.create_table(
        "members",
        Column("album_id", Integer, ForeignKey("albums.id", ondelete="CASCADE"), primary_key=True),
        _photo_key(),
        sqlite_with_rowid=False,
    )
    op.create_table("choices", _photo_key("winner_id"), _photo_key("loser_id"))
    op.create_table(
        "analyses",
        _photo_key(),
        *_required(Integer, "stamp"),
        *_required(Text, "version"),
        *_required(Float, "noise"),
        *_optional(Float, "sharpness eyes_closed"),
        *_optional(Integer, "face_count"),
        *_optional(Text, "faces_json suggested_crop"),
    )
    op.create_table("features", _photo_key(), *_required(LargeBinary, "embedding statistics"))
    op.create_table(
        "scores",
        _photo_key(),
        Column("model", Text, primary_key=True),
        *_required(Float, "score aesthetic quality"),
        *_required(Text, "scene subnets_json scenes_json"),
    )
