"""Checks on a table's parameters."""

from monopoly_panel.models.game import GameModel


def watched(driver):
    """A model of the driver that counts as a viewer, until its `close()`."""
    model = GameModel(driver)
    model.close = model.subscribe()
    return model


def assert_shows_its_game(model):
    seen = model.game.snapshot()
    assert model.holdings == seen["assets"]
    for name in ("turn", "phase", "waiting_on", "winner", "auction", "debt", "offer"):
        assert getattr(model, name) == seen[name], name
    assert (model.dice, model.round) == (model.game.state.dice, model.game.state.round)
    for player, row in zip(model.players, seen["players"], strict=True):
        assert {name: getattr(player, name) for name in row} == row


def count_batches(model):
    """Gives a list that gets the move at each batch, in which everything must already be new."""
    batches = []

    def check(*_):
        assert_shows_its_game(model)
        batches.append(model.moves)

    model.param.watch(check, ["moves", "phase", "holdings", "dice", "events", "turn"])
    return batches
