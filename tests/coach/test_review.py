import asyncio
import statistics
from itertools import islice, product

import pytest

import monopoly_panel as mp
from monopoly_panel.bots.expert.bot import plan_of
from monopoly_panel.bots.expert.options import Option
from monopoly_panel.coach import review as reviewer
from monopoly_panel.coach.decisions import Decision
from monopoly_panel.coach.mistakes import is_confirmed
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.accuracy import earlier_accuracy
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import human_seats
from monopoly_panel.ui.routes import Place
from monopoly_panel.ui.table.loading import review_of
from tests.support.blunders import finds_all, planted_games
from tests.support.games import NAMES, action, built, card, game_at, offer, play, play_out
from tests.support.servers import FILES

SHARED = {16: 1, 18: 1, 19: 0, 21: 0, 24: 1, 5: 0, 31: 0, 32: 1, 11: 0, 13: 1, 6: 0, 8: 1}
TO_JAIL = [[4, 6]]
BLANK = {"chance": card("money", 1), "chest": card("money", 1)}


def test_it_has_the_chances_of_every_position(tmp_path):
    game = play_out(mp.Game(NAMES[:3], seed=1, settings={"round_limit": 4}))
    game.save(tmp_path / "game.json")
    review = mp.review(tmp_path / "game.json")
    assert len(review.chances) == len(game.history) + 1
    for move in (0, 7, len(game.history)):
        assert review.chances[move] == pytest.approx(mp.win_chances(game.rewound(move)), abs=1e-5)
    assert (len(review.luck), sum(review.luck)) == (3, pytest.approx(0, abs=1e-6))


def test_luck_averages_zero_over_every_throw():
    assets = dict.fromkeys((16, 18, 19), built(0, 3)) | dict.fromkeys((26, 27, 29), built(1, 3))
    throws = product(range(1, 7), repeat=2)
    games = (game_at({"position": 23}, assets=assets, dice=[throw], **BLANK) for throw in throws)
    luck = [reviewer.Reviewer(play(game, "roll")).review.luck[0] for game in games]
    assert (statistics.mean(luck), min(luck) < -0.05) == (pytest.approx(0, abs=1e-5), True)


@pytest.mark.slow
def test_luck_averages_zero_over_games(monkeypatch):
    monkeypatch.setattr(reviewer, "weighed", lambda *_: None)
    games = (play_out(mp.Game(NAMES[:2], seed=seed), turns=10) for seed in range(40))
    luck = [reviewer.Reviewer(game).review.luck[0] for game in games]
    assert abs(statistics.mean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5


@pytest.mark.parametrize(
    ("position", "moves", "at", "better"),
    [
        ({"turn": 1}, [offer(1, 0, take=[19], pay=10), "accept"], 1, "decline"),
        ({}, ["roll", offer(give=[19], ask=10), "accept"], 1, "end_turn"),
        ({"turn": 1}, [offer(1, 0, give=[16, 18], ask=10), "decline"], 1, "accept"),
        ({"assets": SHARED | {16: 0, 18: 0, 23: 1, 21: 1}}, ["roll", "end_turn"], 1, "build"),
    ],
)
@pytest.mark.lowest
def test_a_planted_blunder_is_found(position, moves, at, better):
    rest = {"assets": SHARED, "dice": TO_JAIL} | position
    game = play(game_at({}, {"position": 12, "cash": 900}, **rest), *moves)
    worst = next(mistake for mistake in mp.review(game).mistakes if mistake.seat == 0)
    assert (worst.move, worst.played, worst.better.do) == (at, game.history[at], better)
    assert 0.02 < worst.loss < 1
    assert worst.reasons


def test_a_blunder_in_a_long_game_comes_first():
    game = play_out(mp.Game(NAMES[:2], seed=4), mp.Bot("hard"), turns=16)
    seat, at = game.waiting_on, len(game.history)
    deeds = [
        position
        for position in game.players[seat].assets
        if not game.state.family_is_built(position)
    ]
    play(game, offer(seat, 1 - seat, give=deeds, pay=game.players[seat].cash // 2), "accept")
    mistakes = mp.review(play_out(game, turns=30)).mistakes
    assert (mistakes[0].move, mistakes[0].seat) == (at, seat)
    assert mistakes == sorted(mistakes, key=lambda mistake: -mistake.loss)


def test_a_suspicion_that_the_dice_do_not_bear_out_is_dropped():
    game = play(game_at(assets=SHARED, turn=1), offer(1, 0, pay=1))
    played, better = (
        Option((action(game, verb),), odds, plan_of(game.state, action(game, verb)))
        for verb, odds in (("decline", 0.1), ("accept", 0.9))
    )
    assert not is_confirmed(Decision(1, game.state, game.memory, played, [better]))


def test_three_blunders_are_three_entries_with_the_charts_own_figures():
    review = mp.review(play(mp.Game.load(FILES / "positions" / "three-blunders.json"), "bankrupt"))
    top = [mistake for mistake in review.mistakes if mistake.seat == 0][:3]
    kinds = {str(mistake.kind): mistake for mistake in top}
    assert set(kinds) == {"did not build", "declined a gift", "gave something away"}
    idle = kinds["did not build"]
    assert (len(idle.moves) > 5, idle.rounds[1] - idle.rounds[0] > 5) == (True, True)
    assert idle.played_chance == pytest.approx(review.chances[idle.move + 1][0], abs=1e-4)
    assert all(one.loss == pytest.approx(one.better_chance - one.played_chance) for one in top)
    assert review.accuracy[0] < review.accuracy[2]
    assert [roll.move for roll in review.rolls] == sorted(roll.move for roll in review.rolls)
    assert (len(review.rolls), review.best_moves[0].played.take.assets) == (3, (8,))


def test_a_trade_that_was_never_offered_counts():
    start = {"assets": {16: 0, 18: 0, 19: 1}, "dice": [[2, 3], [2, 3], *TO_JAIL * 3]}
    game = game_at({"cash": 3000, "position": 35}, {"position": 35}, **start)
    (mistake,) = mp.review(play(game, *["roll", "end_turn"] * 5)).mistakes
    assert (str(mistake.kind), mistake.better.take.assets) == ("missed a trade", (19,))


@pytest.mark.slow
def test_planted_blunders_are_a_players_top_three():
    games = islice(planted_games(), 6)
    assert sum(all(finds_all(mp.review(game), moves)) for game, moves in games) >= 4


def test_accuracy_is_followed_from_game_to_game(library):
    shown = []
    for seed in (1, 2, 3, 2):
        game = play_out(mp.Game(NAMES[:2], seed=seed, settings={"round_limit": 3}))
        driver, review = (
            ReplayDriver(OfflineGame(game, human_seats(game))),
            reviewer.Reviewer(game).review,
        )
        shown.append(
            (round(review.accuracy[0], 3), earlier_accuracy(library, driver, review).get("Asha"))
        )
    first, second = shown[0][0], shown[1][0]
    assert [earlier for _, earlier in shown] == [None, [first], [second, first], [first]]


def test_a_game_that_cannot_be_reviewed_is_refused(monkeypatch):
    game = play(game_at(dice=TO_JAIL), "roll")
    game.state.players[0].cash = 7
    with pytest.raises(RefusalError, match="do not lead to its position"):
        mp.review(game)
    monkeypatch.setattr(reviewer, "MAX_MOVES", 0)
    with pytest.raises(RefusalError, match="too long"):
        mp.review(game)


def test_a_table_shares_one_review_and_hears_its_progress():
    game, shares = play_out(mp.Game(NAMES[:2], seed=8), turns=20), []

    async def ask_twice():
        drivers = [ReplayDriver(OfflineGame(game.copy(), human_seats(game))) for _ in range(2)]
        places = (Place("replay", {"driver": driver}) for driver in drivers)
        return await asyncio.gather(*(review_of(place, shares.append) for place in places))

    one, other = asyncio.run(ask_twice())
    assert one.arguments["review"] is other.arguments["review"]
    assert (len(shares) > 2, shares) == (True, sorted(shares))
