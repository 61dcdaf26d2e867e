"""Adds the marks that describe a photo, and has the next scan read them from its files."""

from alembic import op
from sqlalchemy import Column, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    for name in ("caption", "keywords", "creator", "copyright"):
        op.add_column("photos", Column(name, Text))
    op.execute("UPDATE photos SET family_stamp = 0")
