"""Owners of checks and runs, visitors' calls, and class quizzes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("checks", "runs"):
        op.add_column(table, _owner())
    op.create_index("checks_by_owner", "checks", ["owner", "number"])
    for column in ("verdict", "mark"):
        op.drop_index(f"checks_by_{column}")
        op.create_index(f"checks_by_{column}", "checks", ["owner", column, "number"])
    op.create_table(
        "usage",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("owner", sa.String(32), primary_key=True),
        sa.Column("calls", sa.Integer, nullable=False),
    )
    op.create_table(
        "class_quizzes",
        sa.Column("code", sa.String(32), primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("json", sa.Text, nullable=False),
        _owner(),
    )
    op.create_table(
        "class_guesses",
        sa.Column(
            "code", sa.String(32), sa.ForeignKey("class_quizzes.code", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("student", sa.String(32), primary_key=True),
        sa.Column("question", sa.Integer, primary_key=True),
        sa.Column("json", sa.Text, nullable=False),
    )


def _owner() -> sa.Column[str]:
    return sa.Column("owner", sa.String(32), nullable=False, server_default="")
