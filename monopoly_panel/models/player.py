"""One player, as parameters."""

import param

from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.state import Player, State
from monopoly_panel.models.model import Model


class PlayerModel(Model):
    """Follows the game: `pn.bind(draw, table.players[0].param.cash)` redraws as cash changes."""

    seat = param.Integer(constant=True, doc="Their place in the order of play, from 0.")
    token = param.String(constant=True, doc='Their piece, such as "rickshaw".')
    cash = param.Integer(constant=True, doc="The money in their hand.")
    net_worth = param.Integer(constant=True, doc="Cash, assets less mortgages, and buildings.")
    position = param.Integer(constant=True, doc="The space that they are on; GO is 0.")
    in_jail = param.Boolean(constant=True, doc="False for someone who is only visiting.")
    jail_rolls = param.Integer(constant=True, doc="How often they have failed to roll out.")
    jail_cards = param.Integer(constant=True, doc="How many cards to get out of jail they hold.")
    bankrupt = param.Boolean(constant=True, doc="Whether they are out of the game.")
    assets = param.List(constant=True, doc="The positions that they own, in board order.")
    mortgaged = param.List(constant=True, doc="Those of their assets that are mortgaged.")
    tags = param.List(constant=True, doc='What is said beside their name, such as "bot".')


def wealth_of(state: State, player: Player) -> dict[str, object]:
    """The parameters that a snapshot lacks."""
    return {
        "net_worth": net_worth(state, player),
        "assets": sorted(player.deeds),
        "mortgaged": sorted(player.deeds & state.mortgaged),
    }
