"""One player, as parameters."""

import param

from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model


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
    assets = param.List(item_type=int, constant=True, doc="The positions that they own, in order.")
    mortgaged = param.List(item_type=int, constant=True, doc="Those that are mortgaged.")
    tags = param.List(item_type=Message, constant=True, doc='Labels by their name, such as "bot".')

    def __repr__(self) -> str:
        return f"<PlayerModel of {self.name}: seat {self.seat}, cash {self.cash}>"
