"""Adds each face's focus, smile and identity, the user's people and notes on faces, and each photo's tones."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, Integer, LargeBinary, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    for name, kind in (("sharpness", Float), ("smile", Float), ("person", Integer), ("embedding", LargeBinary)):
        op.add_column("faces", Column(name, kind))
    op.create_index("ix_faces_person", "faces", ["person"])
    op.create_table(
        "people",
        Column("id", Integer, primary_key=True),
        Column("name", Text),
        Column("hidden", Boolean, nullable=False),
        Column("key", Boolean),
    )
    op.add_column("photos", Column("face_notes", Text))
    op.add_column("signals", Column("tones_version", Text))
    for name in ("tone", "blown"):
        op.add_column("signals", Column(name, Float))
