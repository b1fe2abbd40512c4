"""One player, as parameters."""

import param

from monopoly_panel.engine.match import Match
from monopoly_panel.models.model import Model


class PlayerModel(Model):
    """Follows the game: `pn.bind(draw, table.players[0].param.cash)` redraws as cash changes."""

    seat = param.Integer(constant=True)
    cash = param.Integer(constant=True)
    net_worth = param.Integer(constant=True, doc="Cash, assets less mortgages, and buildings.")
    position = param.Integer(constant=True)
    in_jail = param.Boolean(constant=True)
    jail_cards = param.Integer(constant=True)
    bankrupt = param.Boolean(constant=True)
    assets = param.List(item_type=int, constant=True, doc="Their positions, in board order.")

    def follow(self, game: Match) -> None:
        player = game.players[self.seat]
        self.publish(
            cash=player.cash,
            net_worth=game.net_worth(self.seat),
            position=player.position,
            in_jail=player.in_jail,
            jail_cards=player.jail_cards,
            bankrupt=player.bankrupt,
            assets=sorted(player.deeds),
        )
