"""People's games, boards, lessons and keys, a quota, and a year for rooms and classes."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"
DAY = 86_400


def _quota_columns() -> list[sa.Column[str] | sa.Column[int]]:
    return [
        sa.Column("payer", sa.String(64), nullable=False, server_default=""),
        sa.Column("size", sa.BigInteger, nullable=False, server_default="0"),
    ]


def upgrade() -> None:
    op.create_table(
        "monopoly_items",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("saved", sa.Double, nullable=False),
        sa.Column("deleted", sa.Double, index=True),
        *_quota_columns(),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "monopoly_moves",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "monopoly_keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("purpose", sa.String(16), primary_key=True),
        sa.Column("person", sa.String(64), nullable=False, index=True),
    )
    op.create_table("monopoly_imports", sa.Column("path", sa.Text, primary_key=True))
    for table in ("rooms", "monopoly_classes"):
        for column in _quota_columns():
            op.add_column(table, column)
    for table in ("rooms", "monopoly_classes", "monopoly_items"):
        op.create_index(f"ix_{table}_usage", table, ["payer", "size"])
    _keep_for_a_year()


def _keep_for_a_year() -> None:
    """Each expiry was its last use plus 60, 7 or 1 days."""
    rooms = sa.table("rooms", sa.column("expires"), sa.column("summary", sa.Text))
    has = rooms.c.summary.contains
    is_running = has('"started":true') & ~has('"over":true')
    days = sa.case((has('"in_class":true'), 365 - 60), (is_running, 365 - 7), else_=365 - 1)
    op.execute(rooms.update().values(expires=rooms.c.expires + days * DAY))
    op.execute(f"UPDATE monopoly_classes SET expires = expires + {(365 - 60) * DAY}")
