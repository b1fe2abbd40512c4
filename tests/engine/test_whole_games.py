"""Whatever is played, in whatever order, these hold."""

import json
import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import monopoly_panel as mp
from monopoly_panel.engine.events import Payment, event_from_dict
from monopoly_panel.formats.saves import read_save, save_text
from monopoly_panel.text.language import language
from monopoly_panel.text.log import log_line
from monopoly_panel.text.settings import HOUSE_RULES
from monopoly_panel.text.why import why
from tests.support.boards import odd_board
from tests.support.games import BOARDS, NAMES, offer

any_settings = st.builds(
    mp.Settings,
    starting_money=st.sampled_from([None, 300, 4000]),
    round_limit=st.sampled_from([0, 3, 40]),
    time_limit=st.sampled_from([0, 30]),
    **dict.fromkeys(["auctions", "undo", *HOUSE_RULES], st.booleans()),
)
any_board = st.sampled_from(BOARDS) | st.integers(0, 10**6).map(odd_board)
running = precondition(lambda self: self.game.waiting_on is not None)


class WholeGame(RuleBasedStateMachine):
    @initialize(
        board=any_board, seats=st.integers(2, 8), seed=st.integers(0, 10**6), rules=any_settings
    )
    def start(self, board, seats, seed, rules):
        self.game = mp.Game(NAMES[:seats], board, seed, rules)
        self.ledger = [player.cash for player in self.game.state.players]
        self.random = random.Random(seed)

    def apply(self, action):
        for event in self.game.apply(action):
            assert log_line(language(), self.game.state, event)
            assert why(language(), self.game.state, event)
            assert event_from_dict(json.loads(json.dumps(event.to_dict()))) == event
            if isinstance(event, Payment):
                for seat, change in ((event.payer, -event.amount), (event.payee, event.amount)):
                    if seat is not None:
                        self.ledger[seat] += change
                        assert self.ledger[seat] >= 0

    @running
    @rule(count=st.integers(1, 60))
    def play_at_random(self, count):
        for _ in range(count):
            if self.game.waiting_on is not None:
                self.apply(self.random.choice(self.game.legal_actions()))

    @running
    @rule(count=st.integers(1, 200), phase=st.sampled_from(["auction", "debt", "trade", "buy"]))
    def let_bots_play_until(self, count, phase):
        bot = mp.Bot()
        for _ in range(count):
            self.apply(bot.choose(self.game))
            if self.game.phase in (phase, "over"):
                break

    @running
    @rule(to=st.integers(0, 7), pay=st.integers(0, 500), ask=st.integers(0, 500))
    def propose(self, to, pay, ask):
        seat, to = self.game.waiting_on, to % len(self.ledger)
        give, take = (
            [
                at
                for at in sorted(self.game.state.players[side].assets)
                if self.random.random() < 0.3
            ]
            for side in (seat, to)
        )
        self.attempt(offer(seat, to, give, take, pay, ask))

    @running
    @rule(step=st.integers(0, 300))
    def bid_any_step(self, step):
        self.attempt(mp.Action(self.game.waiting_on, "bid", step=step))

    @rule(
        seat=st.integers(0, 15),
        verb=st.sampled_from(["resign", "cancel", "roll", "bankrupt", "time_up", "finish"]),
    )
    def act_out_of_turn(self, seat, verb):
        self.attempt(mp.Action(seat, verb))

    def attempt(self, action):
        before = self.game.state.copy()
        try:
            self.apply(action)
        except mp.IllegalAction:
            assert self.game.state == before

    @invariant()
    def money_moves_only_by_payments(self):
        assert [player.cash for player in self.game.state.players] == self.ledger

    @invariant()
    def what_is_kept_for_speed_agrees_with_the_holdings(self):
        state, board = self.game.state, self.game.board
        for player in state.players:
            owned = {at for at, owner in enumerate(state.owners) if owner == player.seat}
            assert player.assets == owned
            assert player.groups == tuple(group for group in board.groups if group <= owned)
        levels = enumerate(state.buildings)
        assert state.built == {at for at, level in levels if level}

    @invariant()
    def a_bid_is_covered_and_a_debtors_offer_needs_its_rule(self):
        state = self.game.state
        if state.auction and state.auction.leader is not None:
            assert state.players[state.auction.leader].cash >= state.auction.price
        assert state.settings.trade_in_debt or not (state.debt and state.offer)

    @invariant()
    def someone_can_move(self):
        assert bool(self.game.legal_actions()) == (self.game.winner is None)

    @invariant()
    def saving_and_loading_changes_nothing(self):
        present = mp.Game.from_state(self.game.state)
        assert read_save(json.loads(save_text(present)), mp.Game)[0].state == self.game.state

    def teardown(self):
        if hasattr(self, "game"):
            assert self.game.rewound(len(self.game.history)).state == self.game.state


TestWholeGame = WholeGame.TestCase
TestWholeGame.settings = settings(max_examples=100, stateful_step_count=30)
TestWholeGame.pytestmark = [pytest.mark.slow, pytest.mark.newest]
