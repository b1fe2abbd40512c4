from hypothesis import given
from hypothesis import strategies as st

from monopoly_panel.bots.cash import first_amount
from monopoly_panel.bots.trade.objections import with_more_cash
from monopoly_panel.fields import MAX_MONEY
from tests.support.games import offer

SMALL = st.integers(-40, 40)


@given(SMALL, SMALL, SMALL, st.integers(1, 7))
def test_the_first_amount_that_is_enough(low, high, wanted, step):
    amounts = range(low, high + 1, step)
    first = next((amount for amount in amounts if amount >= wanted), low + len(amounts) * step)
    assert first_amount(low, high, lambda amount: amount >= wanted, step) == first


def test_amounts_may_be_more_than_a_machine_word_counts():
    assert first_amount(0, 10**30, lambda amount: amount >= 10**25) == 10**25


def test_a_counter_offer_stays_within_what_an_offer_can_hold():
    assert with_more_cash(offer(pay=5, take=[1]), MAX_MONEY).give.cash == MAX_MONEY
