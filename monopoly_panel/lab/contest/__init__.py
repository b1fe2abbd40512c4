"""A contest between bots that cannot be relied on to work, to play fair or to answer."""
