"""Who may act online, and when."""
