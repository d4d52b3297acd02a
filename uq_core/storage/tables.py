"""The database's tables. Change them only together with a migration."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Date,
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


def _owner() -> Column[str]:
    """A visitor of a shared app. The empty one is the host, and the only user of a private app."""
    return Column("owner", String(32), nullable=False, server_default="")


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
    _owner(),
    Column("own_answer", Text),
    Column("answers", Integer),
    Column("planned", Integer),
    Column("dissenters", Text),
    Column("differing", Text),
    Column("unchecked", Integer),
    Index("checks_by_owner", "owner", "number"),
    Index("checks_by_verdict", "owner", "verdict", "number"),
    Index("checks_by_mark", "owner", "mark", "number"),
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
    _owner(),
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

# Calls that visitors made at the host's expense.
usage = Table(
    "usage",
    metadata,
    Column("day", Date, primary_key=True),
    Column("owner", String(32), primary_key=True),
    Column("calls", Integer, nullable=False),
)

class_quizzes = Table(
    "class_quizzes",
    metadata,
    Column("code", String(32), primary_key=True),
    Column("created_at", DateTime, nullable=False),
    Column("json", Text, nullable=False),
    _owner(),
)
class_guesses = Table(
    "class_guesses",
    metadata,
    Column("code", String(32), ForeignKey("class_quizzes.code", ondelete="CASCADE"), primary_key=True),
    Column("student", String(32), primary_key=True),
    Column("question", Integer, primary_key=True),
    Column("json", Text, nullable=False),
)
