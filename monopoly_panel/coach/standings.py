"""Ranks the players."""

from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.ending import by_wealth
from monopoly_panel.engine.words import Verb

_LEAVING = (Verb.BANKRUPT, Verb.RESIGN)


def standings(game: Match) -> list[int]:
    """The seats, best first: by net worth, and then the bankrupt, the last to leave first."""
    playing = [player.seat for player in by_wealth(game.state)]
    out = [player.seat for player in game.players if player.bankrupt]
    if len(out) < 2:
        return playing + out
    left = [action.seat for action in reversed(game.history) if action.do in _LEAVING]
    return [*dict.fromkeys(playing + left + out)]
