"""Events, refusals and boards, put into words and pictures."""
