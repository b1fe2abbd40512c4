"""How bots trade: what they wish for, at what price, and how they ask and answer."""
