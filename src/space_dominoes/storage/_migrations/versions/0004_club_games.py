"""Clubs, and the summaries of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "club_games",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("club_id", sa.String(32), nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("remind_at", sa.Double, index=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_index("ix_club_games_club", "club_games", ["club_id", "settled"])
