"""Making a lesson without a text editor."""
