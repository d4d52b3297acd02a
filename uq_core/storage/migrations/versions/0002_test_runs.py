"""Test runs and calibrations."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("process", sa.Text),
        sa.Column("problem", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("chatbot", sa.Text, nullable=False),
        sa.Column("criterion", sa.String(20), nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("fingerprint", sa.String(64), nullable=False),
        sa.Column("json", sa.Text, nullable=False),
    )
    _of_a_question(
        "run_entries",
        sa.Column("method", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("json", sa.Text, nullable=False),
    )
    _of_a_question("run_outcomes", sa.Column("json", sa.Text, nullable=False))
    _of_a_question(
        "run_overrules",
        sa.Column("label", sa.Text, primary_key=True),
        sa.Column("is_right", sa.Boolean, nullable=False),
    )
    op.create_table(
        "calibrations",
        sa.Column("scope", sa.String(64), primary_key=True),
        sa.Column("run", sa.String(32), sa.ForeignKey("runs.id", ondelete="CASCADE")),
        sa.Column("json", sa.Text, nullable=False),
    )


def _of_a_question(name: str, *columns: sa.Column[Any]) -> None:
    run = sa.Column("run", sa.String(32), sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    op.create_table(name, run, sa.Column("question", sa.Integer, primary_key=True), *columns)
