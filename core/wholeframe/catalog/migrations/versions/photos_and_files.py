"""Parts photos from their files, gives each analyser a version and faces a table, and stops storing the score."""

import json
import os
import secrets
from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, Text, text

revision = "2"
down_revision = "1"

_PRESENT = 0
_MARKS = ("stars", "flag", "label", "crop")
_RENDERED = b".jpg .jpeg .jpe .jfif .mpo .heic .heif .hif .tif .tiff .png .bmp .webp .avif .jxl".split()


def _photo_key() -> Column[int]:
    return Column("photo_id", Integer, ForeignKey("photos.id", ondelete="CASCADE"), primary_key=True)


def _rows(query: str) -> list[Any]:
    return list(op.get_bind().exec_driver_sql(query))


def _write(statement: str, rows: list[tuple[Any, ...]]) -> None:
    if rows:
        op.get_bind().exec_driver_sql(statement, rows)


def _create_tables() -> None:
    op.create_table(
        "files",
        Column("id", Integer, primary_key=True),
        Column("photo_id", Integer, ForeignKey("photos.id"), nullable=False),
        Column("role", Integer, nullable=False),
        Column("current", Boolean, nullable=False),
        Column("path", LargeBinary, nullable=False, index=True),
        Column("fingerprint", Text, index=True),
        Column("digest", Text),
        Column("whole", Boolean, nullable=False),
        Column("taken", Float),
        *(Column(name, Integer) for name in ("width", "height", "inode", "changed", "origin")),
    )
    op.create_index("ix_files_photo", "files", ["photo_id", "current", "role"])
    op.create_index("ix_files_origin", "files", ["origin"], sqlite_where=text("origin IS NOT NULL"))
    op.create_table(
        "sidecars",
        Column("path", LargeBinary, primary_key=True),
        Column("photo_id", Integer, ForeignKey("photos.id"), nullable=False),
        Column("stamp", Integer),
        Column("said", JSON, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "exports",
        Column("name", LargeBinary, primary_key=True),
        Column("folder", LargeBinary, primary_key=True),
        Column("stamp", Integer, nullable=False),
        Column("sample", Integer, nullable=False),
        Column("inode", Integer),
        Column("source", Text, nullable=False),
        Column("source_folder", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "faces",
        _photo_key(),
        Column("number", Integer, primary_key=True),
        Column("box", Text, nullable=False),
        Column("eyes", JSON, nullable=False),
        Column("subject", Boolean, nullable=False),
        Column("closed", Float),
    )
    op.create_table(
        "signals",
        _photo_key(),
        Column("stamp", Integer, nullable=False),
        *(Column(name, Text) for name in ("trunk_version", "detail_version", "faces_version", "suggested_crop")),
        *(Column(name, Float) for name in ("sharpness", "noise", "eyes_closed")),
        Column("face_count", Integer),
    )
    op.create_table(
        "predictions",
        _photo_key(),
        Column("model", Text, primary_key=True),
        *(Column(name, Float) for name in ("aesthetic", "composition", "appeal", "quality", "strictness")),
        Column("scene", Text),
        *(Column(name, Text, nullable=False) for name in ("subnets_json", "scenes_json")),
    )
    op.create_table("ledger", Column("token", Text, primary_key=True), Column("commits", Integer, nullable=False))
    _write("INSERT INTO ledger VALUES (?, 0)", [(secrets.token_hex(8),)])


def _move_files() -> None:
    files, sidecars = [], []
    # Those that are present come last, since the newest row at a path is the one that counts.
    for row in _rows("SELECT * FROM photos ORDER BY state DESC, id"):
        stem, suffix = os.path.splitext(row.path)
        role = int(suffix.lower() in _RENDERED)
        whole = bool(row.fingerprint) and not row.error
        files.append((row.id, role, row.path, row.fingerprint, whole, row.width, row.height, row.taken))
        if row.companion:  # whose fingerprint was not kept; the next scan reads it
            files.append((row.id, 1, row.companion, None, True, None, None, row.taken))
        names = {".xmp": stem + b".xmp"}
        for path in filter(None, (row.path, row.companion)):
            names[f"{os.fsdecode(os.path.splitext(path)[1]).lower()}.xmp"] = path + b".xmp"
        for kind, said in json.loads(row.seen).items():
            if kind in names:
                marks = {name: said[name] for name in _MARKS if name in said}
                sidecars.append((names[kind], row.id, json.dumps(marks)))
    columns = "photo_id, role, path, fingerprint, whole, width, height, taken"
    _write(f"INSERT INTO files (current, {columns}) VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?)", files)
    _write("INSERT OR REPLACE INTO sidecars (path, photo_id, said) VALUES (?, ?, ?)", sidecars)


def _reshape_photos() -> None:
    marked = []
    for row in _rows(f"SELECT id, synced_json, {', '.join(_MARKS)} FROM photos"):
        synced = {
            name: value for name, value in zip(_MARKS, json.loads(row.synced_json or "[]"), strict=False) if value
        }
        # Nothing says when, or whether, a mark was given here. Taken as given, it yields to no file's.
        times = {name: 1 for name in _MARKS if getattr(row, name) or name in synced}
        if times:
            marked.append((json.dumps(times), json.dumps(synced) if synced else None, row.id))
    # A photo whose path another had taken was kept out of its albums. It now shows there as offline.
    op.drop_index("ix_photos_path")
    op.drop_index("ix_photos_companion")
    op.drop_index("ix_photos_fingerprint")
    with op.batch_alter_table("photos", recreate="always") as photos:
        for name in ("path", "companion", "fingerprint"):
            photos.drop_column(name)
        photos.alter_column("state", new_column_name="offline", type_=Boolean)
        photos.alter_column("stars", nullable=True)
        photos.add_column(Column("marked_json", Text))
        photos.add_column(Column("strays", Text))
    op.execute(f"UPDATE photos SET offline = offline != {_PRESENT}, family_stamp = 0")
    _write("UPDATE photos SET marked_json = ?, synced_json = ? WHERE id = ?", marked)


def _move_analyses() -> None:
    """What was measured in the pixels. Features and scores came from another trunk, and are made again."""
    op.execute(
        "INSERT INTO signals (photo_id, stamp, detail_version, faces_version, suggested_crop, "
        "sharpness, noise, eyes_closed, face_count) "
        "SELECT photo_id, stamp, '1', CASE WHEN face_count IS NOT NULL THEN '1' END, suggested_crop, "
        "sharpness, noise, eyes_closed, face_count FROM analyses WHERE version LIKE '2-%'"
    )
    faces = [
        (photo_id, number, json.dumps(box), json.dumps(eyes), subject, closed)
        for photo_id, found in _rows("SELECT photo_id, faces_json FROM analyses WHERE faces_json IS NOT NULL")
        for number, (box, eyes, subject, closed) in enumerate(json.loads(found))
    ]
    _write("INSERT INTO faces VALUES (?, ?, ?, ?, ?, ?)", faces)
    op.execute("DELETE FROM features")
    op.drop_table("scores")
    op.drop_table("analyses")


def upgrade() -> None:
    _create_tables()
    _move_files()
    _reshape_photos()
    _move_analyses()
