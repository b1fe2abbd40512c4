"""A program that follows a release's manual keeps working, and gets the same dice and cards."""

import inspect
import re
from operator import attrgetter
from types import SimpleNamespace

import pytest

import monopoly_panel as mp
from monopoly_panel.analysis.exercises import check
from monopoly_panel.analysis.result import wilson_interval
from monopoly_panel.cli import main
from tests.support.promises import luck_ahead
from tests.support.servers import FILES

RELEASE = "release-2"
_VIEW = "source language width height visible margin styles"
_SETTINGS = """starting_money auctions turn_timer undo even_building limited_buildings must_auction
    scaled_bids jackpot double_go no_rent_in_jail trade_jail_cards trade_in_debt
    mortgage_in_auction free_bids quick_start round_limit time_limit"""

ATTRIBUTES = {
    "mp": "Board BoardError BotError IllegalAction SaveError Settings",
    "game": "players board settings waiting_on phase winner history state.round state.turns",
    "player": "name seat cash position in_jail jail_rolls jail_cards bankrupt",
    "board": "name currency salary start_money bail utility_multipliers spaces chance chest",
    "space": "name position type group colour price house_cost rents tax",
    "card": "action value text house hotel",
    "game.settings": _SETTINGS,
    "action": "seat do position step to give.cash give.assets take.jail_cards",
    "bot": "level seed name",
    "result": "games wins win_rates intervals unfinished turns lengths orders mean_places",
    "contest": "standings forfeits rejected unfinished",
    "env": "moves parts game board settings possible_agents",
    "table": "game players model servable show",
    "table.model.param": """game board players moves round turn phase waiting_on winner jackpot
        dice holdings auction debt offer events all_events moving seconds_left speed paused
        coach""",
    "table_player.param": """seat name token tags cash net_worth position bankrupt assets mortgaged
        in_jail jail_rolls jail_cards""",
    "replay.model.param": "move playing length",
    "lesson.model.param": "step steps step_done done",
    "review": "chances luck mistakes",
    "mp.BoardView.param": f"{_VIEW} highlight clickable selected",
    "mp.Controls.param": _VIEW,
    "mp.PlayersView.param": _VIEW,
    "mp.LogView.param": _VIEW,
}

# The arguments that the manual shows. A default of `...` is not compared.
SIGNATURES = {
    "mp.Action": "seat, do, position=None, step=None, to=None, give=..., take=...",
    "mp.Action.from_dict": "data",
    "mp.Board.from_dict": "data",
    "mp.BoardView": "source='dhaka'",
    "mp.Bot": "level='normal', seed=None, name=None",
    "mp.Bundle": "cash=0, assets=(), jail_cards=0",
    "mp.Controls": "source",
    "mp.Game": "players, board='dhaka', seed=None, settings=None",
    "mp.Game.from_scenario": "scenario",
    "mp.Game.load": "path",
    "mp.LogView": "source",
    "mp.PlayersView": "source",
    "mp.Settings.preset": "name",
    "mp.edit_board": "board=None",
    "mp.env": "players=4, board='dhaka', *, settings=None, max_turns=1000, render_mode=None",
    "mp.landing_odds": "board='dhaka', *, stay_in_jail=False",
    "mp.learn": "lesson=None, board=None, *, language=None",
    "mp.load_board": "source='dhaka'",
    "mp.play": """players=None, board='dhaka', *, seed=None, settings=None, game=None,
        speed='normal', language=None""",
    "mp.replay": "game",
    "mp.review": "game, *, language=None, progress=True",
    "mp.show_odds": "board='dhaka'",
    "mp.simulate": """players, games=1000, board='dhaka', seed=None, max_turns=1000, workers=1, *,
        settings=None, start=None, executor=None, progress=True""",
    "mp.tournament": """entrants, games=1000, *, seats=4, seed=None, board='dhaka', settings=None,
        max_turns=1000, move_seconds=2, load_seconds=20, fill='normal', workers=1, executor=None,
        progress=True""",
    "mp.transition_matrix": "board='dhaka', *, stay_in_jail=False",
    "mp.win_chances": "game, *, rollouts=0, seed=None",
    "action.to_dict": "",
    "board.to_dict": "",
    "board_view.on_click": "callback",
    "bot.choose": "game",
    "contest.game": "number",
    "contest.to_csv": "path",
    "contest.to_dataframe": "",
    "env.as_bot": "policy",
    "game.apply": "action",
    "game.copy": "",
    "game.legal_actions": "",
    "game.net_worth": "seat",
    "game.public_copy": "seed=None",
    "game.replay": "",
    "game.rewound": "moves",
    "game.save": "path",
    "game.snapshot": "",
    "game.to_dataframe": "kind='turns'",
    "game.to_html": "path, language='en'",
    "game.to_svg": "language='en'",
    "game.why_not": "action",
    "players_view.on_click": "callback",
    "result.game": "number",
    "result.to_csv": "path",
    "result.to_dataframe": "",
    "table.apply": "action",
    "table.model.apply": "action",
    "table.model.rematch": "",
    "table.model.undo": "",
}


@pytest.fixture(scope="module")
def examples():
    """One of each thing that the manual gets hold of."""
    game, table = mp.Game(["Asha", "Rafi"], seed=1), mp.play(["Asha", "Rafi"])
    (env := mp.env()).reset(seed=1)
    tiny = {"games": 1, "max_turns": 2, "progress": False}
    return SimpleNamespace(
        mp=mp,
        game=game,
        player=game.players[0],
        board=game.board,
        space=game.board.spaces[1],
        card=game.board.chance[0],
        action=mp.Action(0, "roll"),
        bot=mp.Bot(),
        result=mp.simulate(["easy", "easy"], **tiny),
        contest=mp.tournament(["easy", "normal"], seats=2, **tiny),
        env=env,
        table=table,
        table_player=table.players[0],
        board_view=mp.BoardView(table),
        players_view=mp.PlayersView(table),
        replay=mp.replay(FILES / "save-1.json"),
        lesson=mp.learn(1),
        review=mp.review(game, progress=False),
    )


@pytest.mark.parametrize("owner", ATTRIBUTES)
def test_every_attribute_stays(owner, examples):
    attrgetter(*ATTRIBUTES[owner].split())(attrgetter(owner)(examples))


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_argument_keeps_its_name_place_and_default(name, examples):
    now = inspect.signature(attrgetter(name)(examples))
    then = inspect.signature(eval(f"(lambda {SIGNATURES[name]}: None)")).parameters.values()
    by_place = [argument.name for argument in then if argument.kind != argument.KEYWORD_ONLY]
    # Binding fails if there is a new argument that is required.
    assert list(now.bind(*by_place).arguments) == by_place
    now.bind(**{argument.name: None for argument in then})
    for argument in then:
        if argument.default not in (argument.empty, ...):
            assert now.parameters[argument.name].default == argument.default, argument.name


def test_what_the_released_notebooks_import_stays(capsys):
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    exercises = """careful cash_after margin games_needed one_roll after_rolls stationary
        stay_in_jail rolls_between legal_moves my_cash best_legal beats_chance"""
    for exercise in exercises.split():
        check(exercise, ...)
        assert capsys.readouterr().out == "Not answered yet.\n"


def test_a_seed_gives_the_same_dice_and_decks(expected):
    for label, then in expected["seeds"].items():
        board, seed = label.split()
        game = mp.Game(["Asha", "Rafi"], board, int(seed), mp.Settings(starting_money=1_000_000))
        assert luck_ahead(game, rolls=140, cards=len(game.board.chance)) == then


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", "--port --address --no-browser --database --public-url --lesson backup restore"),
        ("simulate", "--games --seed --max-turns --workers --board --preset --rule --csv"),
        ("tournament", "--bot --games --workers --csv"),
        ("board", "check code"),
        ("board check", "--json"),
    ],
)
def test_the_command_keeps_its_flags(command, words, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert set(words.split()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))
