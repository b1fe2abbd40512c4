"""Files, codes and the database."""
