"""What every player may see."""

from collections import deque
from functools import lru_cache
from typing import Any

from monopoly_panel.engine.luck import Luck, derived_seed
from monopoly_panel.engine.state import State

PLAYER_KEYS = ("name", "cash", "position", "in_jail", "jail_rolls", "jail_cards", "bankrupt")


def snapshot(state: State) -> dict[str, Any]:
    auction, debt = state.auction, state.debt
    return {
        "turn": state.turn,
        "phase": str(state.phase),
        "waiting_on": state.waiting_on,
        "winner": state.winner,
        "players": player_rows(state),
        "assets": asset_rows(state),
        "auction": auction
        and {"position": auction.position, "price": auction.price, "leader": auction.leader},
        "debt": debt and {"amount": debt.amount, "creditor": debt.payee},
        "offer": state.offer and state.offer.to_dict(),
        "jackpot": state.jackpot,
    }


def player_rows(state: State) -> list[dict[str, Any]]:
    return [{key: getattr(player, key) for key in PLAYER_KEYS} for player in state.players]


def asset_rows(state: State) -> dict[str, dict[str, Any]]:
    return {
        str(position): {
            "owner": owner,
            "buildings": state.buildings[position],
            "mortgaged": position in state.mortgaged,
        }
        for position, owner in enumerate(state.owners)
        if owner is not None
    }


def without_secrets(state: State, seed: int | None = None) -> State:
    """A copy whose dice and deck orders are made up from what everyone knows, or from a seed."""
    public = state.copy()
    # Hashed, or a game's own seed would deal its own dice again.
    source = state.moves if seed is None else derived_seed(seed, "public")
    public.luck = Luck(source)
    for name, deck in state.decks.items():
        public.decks[name] = deque(_made_up_order(source, name, len(deck)))
    return public


@lru_cache(8192)
def _made_up_order(seed: int, deck: str, size: int) -> tuple[int, ...]:
    """A made-up deck order. It is cached, as shuffling would dominate a user bot's move."""
    return tuple(Luck(seed).shuffled(deck, range(size)))
