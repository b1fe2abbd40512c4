"""One player, as parameters."""

import param

from monopoly_panel.engine.match import Match


class PlayerModel(param.Parameterized):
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
        publish(
            self,
            cash=player.cash,
            net_worth=game.net_worth(self.seat),
            position=player.position,
            in_jail=player.in_jail,
            jail_cards=player.jail_cards,
            bankrupt=player.bankrupt,
            assets=sorted(player.deeds),
        )


def publish(model: param.Parameterized, **values: object) -> None:
    """Set those constant parameters that differ. They are constant as only the game moves them."""
    changed = {name: value for name, value in values.items() if getattr(model, name) != value}
    if changed:
        with param.parameterized.batch_call_watchers(model), param.edit_constant(model):
            model.param.update(**changed)
