"""Classes and their pupils. The table names are prefixed, to avoid a school's own tables."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "monopoly_classes",
        sa.Column("code", sa.String(6), primary_key=True),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("teacher", sa.String(64), nullable=False, index=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("state", "lessons")),
        sa.Column("expires", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "monopoly_pupils",
        sa.Column("code", sa.String(6), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
