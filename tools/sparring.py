"""The opponents that the hard bot is tuned against. Those it is measured against are others."""

from monopoly_panel.bots.normal import Normal
from tests.support.bots import StrategyBot


class Stubborn(Normal):
    """It parts with nothing at the usual price, and least of all with what helps a rival."""

    rivalry = 1.0

    def asking_price(self, state, player, rival, gets, gives):
        usual = super().asking_price(state, player, rival, gets, gives)
        return usual + self.values.face_value(gives, state.mortgaged)


STUBBORN = StrategyBot(Stubborn)
# Normal bots alone would teach it only their blind spots.
TABLES = [
    ["hard"],
    ["normal", "hard", "normal"],
    [STUBBORN] * 3,
    ["hard", STUBBORN, "hard"],
]
