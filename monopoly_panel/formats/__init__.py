"""Reading and writing boards, codes, scenarios, saves and lessons."""
