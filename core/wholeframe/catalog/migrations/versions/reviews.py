"""Adds each album's review, and whether a photo has been decided on."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("photos", Column("reviewed", Boolean, nullable=False, server_default="0"))
    op.create_table(
        "reviews",
        Column("album_id", Integer, ForeignKey("albums.id", ondelete="CASCADE"), primary_key=True),
        Column("target", Integer),
        Column("photo_id", Integer),
    )
