"""The database's tables. Change them only together with a migration."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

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

# Test runs keep their questions to themselves, so History shows only what the user checked.
runs = Table(
    "runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("created_at", DateTime, nullable=False),
    Column("updated_at", DateTime, nullable=False),
    Column("status", String(20), nullable=False),
    Column("process", Text),
    Column("problem", Text),
    Column("title", Text, nullable=False),
    Column("chatbot", Text, nullable=False),
    Column("criterion", String(20), nullable=False),
    Column("size", Integer, nullable=False),
    Column("fingerprint", String(64), nullable=False),
    Column("json", Text, nullable=False),
)


def _of_a_question(name: str, *columns: Column[Any]) -> Table:
    run = Column("run", String(32), ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    return Table(name, metadata, run, Column("question", Integer, primary_key=True), *columns)


run_entries = _of_a_question(
    "run_entries",
    Column("method", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", String(20), nullable=False),
    Column("json", Text, nullable=False),
)
run_outcomes = _of_a_question("run_outcomes", Column("json", Text, nullable=False))
run_overrules = _of_a_question(
    "run_overrules", Column("label", Text, primary_key=True), Column("is_right", Boolean, nullable=False)
)

calibrations = Table(
    "calibrations",
    metadata,
    Column("scope", String(64), primary_key=True),
    Column("run", String(32), ForeignKey("runs.id", ondelete="CASCADE")),
    Column("json", Text, nullable=False),
)
