"""The database's tables. Change them only together with a migration."""

from sqlalchemy import Column, DateTime, Float, ForeignKey, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

# Narrow rows, so that History stays quick however many checks there are.
checks = Table(
    "checks",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("created_at", DateTime, nullable=False),
    Column("updated_at", DateTime, nullable=False),
    Column("status", String(20), nullable=False),
    Column("process", Text),
    Column("question", Text, nullable=False),
    Column("chatbot", Text, nullable=False),
    Column("verdict", String(20)),
    Column("top_answer", Text),
    Column("confidence", Float),
    Column("mark", String(10)),
    Column("search_text", Text, nullable=False),
    Index("checks_by_verdict", "verdict", "number"),
    Index("checks_by_mark", "mark", "number"),
)

# The plan, the result and the rest of a check, as JSON.
bodies = Table(
    "bodies",
    metadata,
    Column("number", ForeignKey("checks.number", ondelete="CASCADE"), primary_key=True),
    Column("json", Text, nullable=False),
)

# The log, one row an entry, written as replies arrive.
entries = Table(
    "entries",
    metadata,
    Column("number", ForeignKey("checks.number", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", String(20), nullable=False),
    Column("json", Text, nullable=False),
)
