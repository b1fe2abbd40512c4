class StrategyBot:
    """A bot from a subclass of one of the levels."""

    def __init__(self, kind, **attributes):
        self.kind, self.attributes, self.name = kind, attributes, kind.__name__
        self._strategy = None

    def choose(self, game):
        if self._strategy is None:
            self._strategy = self.kind(game.board)
            vars(self._strategy).update(self.attributes)
        return self._strategy.choose(game.state, game.state.players[game.waiting_on], game.memory)
