"""Alembic's revisions of the rooms database."""
