"""Checks, their logs, and a search index."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ADD = "INSERT INTO search (rowid, search_text) VALUES (new.number, new.search_text);"
_REMOVE = "INSERT INTO search (search, rowid, search_text) VALUES ('delete', old.number, old.search_text);"


def upgrade() -> None:
    op.create_table(
        "checks",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(32), nullable=False, unique=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("process", sa.Text),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("chatbot", sa.Text, nullable=False),
        sa.Column("verdict", sa.String(20)),
        sa.Column("top_answer", sa.Text),
        sa.Column("confidence", sa.Float),
        sa.Column("mark", sa.String(10)),
        sa.Column("search_text", sa.Text, nullable=False),
    )
    op.create_index("checks_by_verdict", "checks", ["verdict", "number"])
    op.create_index("checks_by_mark", "checks", ["mark", "number"])
    op.create_table("bodies", _check_number(), sa.Column("json", sa.Text, nullable=False))
    op.create_table(
        "entries",
        _check_number(),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("json", sa.Text, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search USING fts5"
            "(search_text, content='checks', content_rowid='number', tokenize='trigram')"
        )
        op.execute(f"CREATE TRIGGER search_add AFTER INSERT ON checks BEGIN {_ADD} END")
        op.execute(f"CREATE TRIGGER search_remove AFTER DELETE ON checks BEGIN {_REMOVE} END")
        op.execute(
            f"CREATE TRIGGER search_change AFTER UPDATE OF search_text ON checks BEGIN {_REMOVE} {_ADD} END"
        )


def _check_number() -> sa.Column[int]:
    return sa.Column(
        "number", sa.Integer, sa.ForeignKey("checks.number", ondelete="CASCADE"), primary_key=True
    )
