"""A teacher's class: its pupils, their marks and their tables."""
