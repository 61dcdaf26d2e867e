"""Adds the turn that a photo's sidecar gives it, and has the next scan read the sidecars for one."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "6"
down_revision = "5"


def upgrade() -> None:
    for name in ("turn", "companion_turn"):
        op.add_column("photos", Column(name, Integer, nullable=False, server_default="1"))
    op.execute("UPDATE photos SET family_stamp = 0")
