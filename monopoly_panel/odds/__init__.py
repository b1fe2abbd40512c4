"""Where tokens end up in the long run, and what that makes a street earn."""
