"""Why an event happened: its rule, and the arithmetic. Every number comes from the event."""

from monopoly_panel.engine import events
from monopoly_panel.engine.board import HOTEL
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Cause, Reason
from monopoly_panel.messages import N_
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import event_values

_BY_CASE = {
    "rent street": N_(
        "The deed's base rent is {base}. It would double if {payee} had the whole group."
    ),
    "rent doubled": N_("Base {base}, doubled because {payee} owns the whole group: {amount}."),
    "rent houses": N_(
        "With buildings the deed sets the rent. Houses on {place}: {count}, so {amount}."
    ),
    "rent hotel": N_("With buildings the deed sets the rent. {place} has a hotel, so {amount}."),
    "rent station": N_(
        "A station's rent depends on how many its owner has. {payee} has {count}: {amount}."
    ),
    "rent utility": N_(
        "A utility's rent is a multiple of the roll. {payee} has {count}, so {roll} × {times} ="
        " {amount}."
    ),
    "rent station by card": N_(
        "The card multiplies the station's rent. {payee} has {count}, so {base} × {times} ="
        " {amount}."
    ),
    "rent utility by card": N_(
        "The card sets the multiple of the roll, however many utilities {payee} has: {roll} ×"
        " {times} = {amount}."
    ),
    "salary": N_("Passing {go} or landing on it pays the salary, once: {amount}."),
    "salary doubled": N_(
        "By the house rules, landing exactly on {go} pays twice: {base} × 2 = {amount}."
    ),
    "tax": N_("A tax space costs its printed amount, paid to the bank: {amount}."),
    "buy": N_("Whoever lands on an unowned asset may buy it at its price: {amount}."),
    "auction": N_(
        "Everyone else had passed, so the high bidder paid their bid to the bank: {amount}."
    ),
    "build": N_(
        "The owner of a whole group may build. Each building here costs {amount}, and the fifth"
        " is a hotel."
    ),
    "sell": N_(
        "A sale returns half of the house cost, rounded down: {levels} × half of {house_cost} ="
        " {amount}."
    ),
    "mortgage": N_("A mortgage pays half the price, rounded down: half of {price} is {amount}."),
    "unmortgage": N_(
        "Lifting costs 110% of the mortgage value, rounded down: 110% of {value} is {amount}."
    ),
    "bail": N_("A jailed player may pay {amount} before rolling, and then has an ordinary turn."),
    "last_bail": N_(
        "After a third failed roll the bail of {amount} is due, and the player moves by that roll."
    ),
    "card": N_("The card named this sum: {amount}."),
    "repairs": N_("Houses: {houses} × {house}. Hotels: {hotels} × {hotel}. Together: {amount}."),
    "birthday": N_("The card makes each other player pay {amount}, in seat order."),
    "pay_each": N_("The card makes its drawer pay each other player {amount}, in seat order."),
    "trade": N_("This cash was part of the accepted offer."),
    "estate": N_("All of a bankrupt player's cash goes to their creditor."),
    "interest": N_(
        "An heir owes 10% of each mortgage value, each rounded up: {dues}. Paid: {amount}."
    ),
    "jackpot": N_(
        "By the house rules, taxes, fines and bail pile up for whoever lands on {parking}."
    ),
    "Rested own": N_("Nobody pays rent on their own asset."),
    "Rested mortgaged": N_("A mortgaged asset earns no rent until its mortgage is lifted."),
    "Rested owner_in_jail": N_("By the house rules, an owner {in_jail} collects no rent."),
    "Rested card_limit": N_("One roll draws at most four cards."),
    "Jailed": N_(
        "There are three ways into {jail}: the space, a card, and a third doubles. None pays a"
        " salary, and the rolling stops."
    ),
    "StayedInJail": N_(
        "Only doubles open the door for free. After the third failed roll, bail is due."
    ),
    "Freed": N_(
        "After bail or a jail card the turn is an ordinary one, so doubles earn another roll."
    ),
    "Freed last_bail": N_(
        "After a third failed roll and the bail, the player moves by that roll, and rolls no more."
    ),
    "Freed doubles": N_(
        "There are three ways out of {jail}: bail, a jail card, and doubles. Doubles earn no"
        " second roll here."
    ),
    "TurnStarted": N_("Play goes in seat order, and skips bankrupt players."),
    "Rolled": N_("The two dice add up: {first} + {second} = {total}."),
    "Rolled doubles": N_(
        "Doubles earn another roll, but the third in a turn goes {to_jail}. This is number"
        " {doubles}."
    ),
    "Moved": N_("From {origin}, {count} spaces lead to {place}."),
    "Moved one": N_("From {origin}, 1 space leads to {place}."),
    "CardDrawn": N_(
        "Landing on this space draws the top card, which then goes to the bottom of its deck."
    ),
    "Skipped": N_(
        "A player may skip an asset. It stays with the bank for the next who lands there."
    ),
    "Dealt": N_("By the house rules, each player starts with three assets."),
    "AuctionOpened": N_(
        "An auction opens at a random 60 to 80% of the price: {percent}% of {price} is {opening}."
    ),
    "Bid": N_("A bid raises the price: {before} + {step} = {price}."),
    "Passed": N_("A pass is final: this player cannot bid in this auction again."),
    "AuctionRestarted": N_("The high bidder left the game, so their bid fell away."),
    "Unsold": N_("When everyone passes without a bid, the asset stays with the bank."),
    "DebtOpened": N_(
        "The charge is {short} more than {player}'s cash. Play waits while they raise it or go"
        " bankrupt."
    ),
    "WentBankrupt": N_(
        "The buildings are sold at half cost. Cash, assets and jail cards go to {creditor}, and"
        " mortgages stay."
    ),
    "WentBankrupt bank": N_(
        "The assets lose their owner, buildings and mortgages. If auctions are on, each is"
        " auctioned."
    ),
    "Trade": N_(
        "The player whose turn it is may offer a trade. Nothing changes hands unless it is"
        " accepted."
    ),
    "Objection": N_(
        "A bot weighs the prices, the groups that each side would gain, and the cash that it"
        " would have left."
    ),
    "SeatChanged": N_(
        "A room waits for a player who is away, unless it has been asked to let a bot play. The"
        " host changes only by leaving, or by handing the role over."
    ),
    "LastRound": N_(
        "When the time limit runs out the round is finished, so that everyone has had as many"
        " turns."
    ),
    "Won last": N_("The last player who is not bankrupt wins, at once."),
    "Won stalemate": N_(
        "Nobody could go bankrupt any more, so the greatest net worth won: cash, and prices less"
        " mortgages."
    ),
    "Won richest": N_(
        "At the limit the greatest net worth wins: cash, prices less mortgages, and buildings at"
        " cost."
    ),
}
_SUMS = ("base", "value", "house", "hotel")


def why(say: Language, state: State, event: events.Event) -> str:
    return say(_BY_CASE[_case(state, event)], **_figures(say, state, event))


def _case(state: State, event: events.Event) -> str:
    name = type(event).__name__
    match event:
        case events.Payment(reason=Reason.RENT, position=position, figures=figures):
            kind = state.board.spaces[position or 0].type
            if "by_card" in figures:
                return f"rent {kind} by card"
            if kind == "street" and figures["count"]:
                kind = "hotel" if figures["count"] == HOTEL else "houses"
            return "rent doubled" if kind == "street" and figures["times"] > 1 else f"rent {kind}"
        case events.Payment(reason=reason, figures=figures):
            return f"{reason} doubled" if figures.get("times", 1) > 1 else reason
        case events.Rested(cause=cause) | events.Won(cause=cause):
            return f"{name} {cause}"
        case events.Freed(cause=Cause.DOUBLES | Cause.LAST_BAIL as cause):
            return f"Freed {cause}"
        case events.Rolled(doubles=doubles) if doubles:
            return "Rolled doubles"
        case events.Moved(steps=1 | -1):
            return "Moved one"
        case events.WentBankrupt(creditor=None):
            return "WentBankrupt bank"
    return name


def _figures(say: Language, state: State, event: events.Event) -> dict[str, object]:
    board, values = state.board, event_values(state, event)
    space = board.spaces[getattr(event, "position", None) or 0]
    values = {
        "price": board.money(space.price),
        "house_cost": board.money(space.house_cost),
    } | values
    match event:
        case events.Payment(figures=figures):
            values |= {
                key: board.money(figure) if key in _SUMS else figure
                for key, figure in figures.items()
            }
            dues = " + ".join(say.value(board.money(due)) for due in figures.values())
            values |= {"roll": figures.get("base"), "dues": dues}
        case events.Rolled(_, first, second):
            values["total"] = first + second
        case events.Moved(_, start, _, steps):
            values |= {"origin": board.spaces[start], "count": abs(steps)}
        case events.Bid(step=step, price=price):
            values["before"] = board.money(price - step)
        case events.DebtOpened(_, debt, cash):
            values["short"] = board.money(debt.amount - cash)
    return values
