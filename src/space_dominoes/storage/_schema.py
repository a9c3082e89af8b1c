"""The database's shape. `_migrations/` brings an older one to it, and a test holds the two together."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

REVISION = "0004"

metadata = MetaData()

alembic_version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    # Written at each deal rather than each move: it only picks the tables worth examining for removal.
    Column("dealt_at", Double, nullable=False, index=True),
)

# The truth. The primary key orders a table's events: of two writers of one version, one fails.
events = Table(
    "events",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

# What the events up to `version` add up to, just before a deal, so that loading skips the earlier rounds.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("match", Integer, primary_key=True, autoincrement=False),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("data", Text, nullable=False),
)

# Each club's games, as `tables/summary.py` has them. A row is written with its table's events.
club_games = Table(
    "club_games",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("club_id", String(32), nullable=False),
    Column("settled", Boolean, nullable=False),
    Column("remind_at", Double, index=True),
    Column("data", Text, nullable=False),
    Index("ix_club_games_club", "club_id", "settled"),
)
