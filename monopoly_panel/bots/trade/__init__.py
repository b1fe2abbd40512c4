"""How bots trade: which streets they want, at what price, and how they ask and answer."""
