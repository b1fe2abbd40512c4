"""The games that the winning chances are learnt from.

Everyone at one table plays alike, or the network would learn to tell who is the better player from
how their estate looks. The exception is a seat that never trades. Many games are jolted by a random
trade, and at some tables players forget to build, or it would never see what a bad move costs.
"""

import random
from dataclasses import dataclass, replace

import numpy as np

import monopoly_panel as mp
from monopoly_panel.bots.easy import Easy
from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.rules.ending import by_wealth
from monopoly_panel.formats.boards import BUILT_IN
from monopoly_panel.odds.winning.positions import Style, row_of
from monopoly_panel.text.settings import HOUSE_RULES
from tests.support.boards import remixed_board

GAMES_AT_A_TABLE = 24
MAX_TURNS = 420
TURNS_BETWEEN_SAMPLES = 8


class Aloof(Normal):
    def propose(self, state, player, memory):
        return None


class Reckless(Normal):
    """It builds evenly, and keeps next to nothing."""

    def reserve(self, state, player):
        return self.pocket_money


class Moody(Hard):
    """Its caution changes from turn to turn. It seldom looks for a trade, which is slow work."""

    def reserve(self, state, player):
        mood = hash((self.seed, state.turns)) % 8
        return (
            (0, Normal.reserve(self, state, player))[mood]
            if mood < 2
            else (super().reserve(state, player))
        )

    def propose(self, state, player, memory):
        is_due = (state.round + player.seat) % 3 == 0
        return super().propose(state, player, memory) if is_due else None


class Hasty(Moody):
    """It builds as the hard bot does, and trades as the normal one, in a quarter of the time."""

    asking_price = Normal.asking_price

    def propose(self, state, player, memory):
        is_due = (state.round + player.seat) % 2 == 0
        return Normal.propose(self, state, player, memory) if is_due else None


# In games. An expert's takes a hundred times as long as a normal bot's.
KINDS = {Normal: 600, Hasty: 281, Moody: 32, Reckless: 35, Easy: 14, Aloof: 35, Expert: 4}
STYLES = {Hasty: (Style.BUILDS_HARD, 0.5), Moody: (Style.KEEN, 0.8), Expert: (Style.KEEN, 0.8)}
PLAYERS = {2: 14, 3: 14, 4: 48, 5: 7, 6: 6, 7: 3, 8: 8}


@dataclass
class Table:
    board: mp.Board
    settings: mp.Settings
    games: list  # for each, its winner and its samples, which are seats with their row


def _weighted(dice, weights):
    return dice.choices([*weights], [*weights.values()])[0]


def _terms(dice):
    named = dice.choice(["dhaka", "dhaka", "classic", dice.choice(BUILT_IN), None])
    board = mp.load_board(named or remixed_board(1000 + dice.randrange(60)))
    settings = mp.Settings(
        round_limit=dice.choice([0] * 9 + [20, 20, dice.randint(3, 25), dice.randint(5, 60)])
    )
    if dice.random() < 0.25:
        settings = replace(settings, **{rule: dice.random() < 0.35 for rule in HOUSE_RULES})
        money = round(board.start_money * dice.choice([0.5, 0.75, 1, 1, 1.5, 2.5]))
        settings = replace(settings, auctions=dice.random() < 0.7, starting_money=money)
    return board, settings


def _jolt(state, dice):
    """Two players swap what each lacks of some family, or a street, at any price."""
    one, other = (state.players[seat] for seat in dice.sample(state.seats_from(0), 2))
    for giver, taker in ((one, other), (other, one)):
        free = [at for at in sorted(giver.assets) if not state.family_is_built(at)]
        keys = [at for at in free if state.board.family[at] <= giver.assets | taker.assets]
        if free and dice.random() < 0.75:
            at = dice.choice(keys if keys and dice.random() < 0.8 else free)
            whole = sorted(state.board.family[at] & giver.assets)
            state.set_owner(whole if dice.random() < 0.8 else [at], taker.seat)
    paid = int(dice.random() ** 1.5 * one.cash)
    one.cash, other.cash = one.cash - paid, other.cash + paid


def _move(game, bot, hermits, is_forgetful):
    state, seat = game.state, game.waiting_on
    if state.offer and seat in hermits:
        return mp.Action(seat, "decline")
    if state.phase == "end" and is_forgetful and hash((bot.seed, state.turns)) % 5 == 0:
        return mp.Action(seat, "end_turn")
    memory = Memory(state.turns) if seat in hermits else game.memory
    return bot.choose(state, state.players[seat], memory)


def _play(game, opener, strategy, dice):
    """The opener makes the first turns, quickly. Samples are taken from there on."""
    state, samples, moment = game.state, [], None
    opening = dice.randrange(min(22, state.last_round or 22) * len(state.players))
    opening *= dice.random() < 0.55
    jolts, is_forgetful = dice.choice([0, 0, 1, 1, 2]) if opening else 0, dice.random() < 0.3
    hermits = [seat for seat in state.seats_from(0) if dice.random() < 0.4] * (dice.random() < 0.12)
    known = hermits * (dice.random() < 0.6)  # nobody knows at first who will not trade
    style, how_often = STYLES.get(type(strategy), (Style.UNKNOWN, 0))
    style = style if dice.random() < how_often else Style.UNKNOWN  # it must do without, too
    while state.waiting_on is not None and state.turns <= MAX_TURNS:
        has_opened = state.turns > opening
        if has_opened and state.phase in ("roll", "end") and moment != (state.turns, state.phase):
            moment = state.turns, state.phase
            if jolts and dice.random() < 0.3:
                _jolt(state, dice)
                jolts -= 1
                # What came before did not lead here by anyone's choice.
                samples.clear()
            gap = TURNS_BETWEEN_SAMPLES * (1 + max(0, state.round - 30) / 10)
            if not samples or dice.random() < (0.7 if state.may_roll else 0.3) / gap:
                seats, row = row_of(state, known, style)
                samples.append((seats, np.array(row, np.int32)))
        game.apply(_move(game, strategy if has_opened else opener, hermits, is_forgetful))
    return by_wealth(state)[0].seat, samples


def play_table(number):
    dice = random.Random(f"table {number}")
    board, settings = _terms(dice)
    kind, names = _weighted(dice, KINDS), [*"ABCDEFGH"[: _weighted(dice, PLAYERS)]]
    if settings.round_limit and dice.random() < 0.15:
        kind = Aloof
    games = []
    for _ in range(GAMES_AT_A_TABLE):
        seed = dice.getrandbits(64)
        game = mp.Game(names, board, seed, settings)
        opener = dice.choice([Aloof, Normal])(board)
        games.append(_play(game, opener, kind(board, seed), dice))
    return Table(board, settings, games)
