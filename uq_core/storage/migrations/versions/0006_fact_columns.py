"""History names the facts that differ, and counts those that went unchecked."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("checks", sa.Column("differing", sa.Text))
    op.add_column("checks", sa.Column("unchecked", sa.Integer))
