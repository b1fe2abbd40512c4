"""The end of a game."""

from collections.abc import Callable, Sequence

from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet


class WinnerDialog:
    def __init__(self, next_steps: Callable[[], Sequence[Choice]]) -> None:
        self._next_steps = next_steps

    def __call__(self, desk: Desk) -> Sheet | None:
        say, state, game = desk.say, desk.state, desk.table.game
        if state.winner is None:
            return None
        ranked = sorted(
            state.players, key=lambda it: (it.seat != state.winner, -game.net_worth(it.seat))
        )
        standings = [
            (player.name, say("Bankrupt"), "gone")
            if player.bankrupt
            else (player.name, desk.money(game.net_worth(player.seat)))
            for player in ranked
        ]
        body = render(
            "winner",
            say,
            seat=state.winner,
            token=desk.table.seats[state.winner].token,
            lead=say("The game ended in round {count}.", count=state.round),
            standings=standings,
        )
        title = say("{player} wins!", player=state.players[state.winner].name)
        return desk.closable(title, body, *self._next_steps(), careful=True)
