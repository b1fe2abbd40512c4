"""A plain player's clicks in a game against three bots."""

import monopoly_panel as mp
from monopoly_panel.models.auto_play import AutoPlay, SavedAutoPlay
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.library import Library
from tests.support.rooms import secret_of
from tests.support.socket_page import serving, until

ALL_ON = AutoPlay(end_turn=True, quiet_notices=True, no_bot_offers=True, bid_up_to="100%")
# They buy what they can, bid up to the price, and neither build nor trade.
WANTED = (
    *("OK", "Raise it that way and pay", "Pay debt", "Yes, go bankrupt", "Declare bankruptcy"),
    *("Buy", "Auction", "Decline", "Keep playing", "Roll for doubles", "Roll dice"),
)


def choose_auto_play(visitor, player, choices):
    saved = SavedAutoPlay()
    saved.read_from(Library(key_of(secret_of(visitor))))
    saved.change(player, choices)


async def clicks_a_turn(choices, seed, rounds):
    game = mp.Game(list("ABCD"), seed=seed, settings={"round_limit": rounds, "turn_timer": 0})
    choose_auto_play("Counter", "A", choices)
    clicks = 0

    def is_out():
        return game.winner is not None or game.players[0].bankrupt

    def next_click():
        auction, wanted = game.state.auction, [*WANTED, *["End turn"] * (not choices.end_turn)]
        if auction:
            is_cheap = auction.price + 100 <= game.board.spaces[auction.position].price
            wanted += ["+100"] * is_cheap + ["Pass"]
        return page.button(*wanted)

    async with serving(mp.play(["A", *[mp.Bot()] * 3], game=game, speed="instant")) as open_page:
        page = await open_page("Counter")
        while not is_out():
            await until(lambda: is_out() or next_click())
            await page.report()
            if not is_out() and (click := next_click()):
                click()
                clicks += 1
                await page.report()
    return clicks / game.state.round
