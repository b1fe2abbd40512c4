"""What is worth telling of a stretch of the game, in a few lines."""

from collections import Counter
from collections.abc import Iterable, Sequence

from monopoly_panel.engine import events
from monopoly_panel.engine.words import Reason, Stage

_NEWS = (Reason.BUY, Reason.AUCTION, Reason.BUILD, Reason.RENT)
_CHOSEN = (
    *(Reason.BUY, Reason.AUCTION, Reason.BUILD, Reason.SELL),
    *(Reason.MORTGAGE, Reason.UNMORTGAGE, Reason.BAIL),
)


def is_news(event: events.Event) -> bool:
    """Whether the others would want to hear of it. The board itself shows a roll and a walk."""
    routine = (events.Rolled, events.Moved, events.TurnStarted, events.Rested, events.Passed)
    return not isinstance(event, routine)


def weight_for(seat: int, event: events.Event) -> tuple[int, int] | None:
    """How much it matters to a player who was away. None if it is not worth a line."""
    match event:
        case events.WentBankrupt() | events.Won() | events.LastRound():
            return 3, 0
        case events.Trade(Stage.ACCEPTED):
            return 2, 0
        case events.Payment(payer, payee, amount, reason) if reason in _NEWS:
            is_rent = reason == Reason.RENT
            # Their own rents are told as totals.
            return None if is_rent and seat in (payer, payee) else (int(not is_rent), amount)
        case events.Jailed(jailed) if jailed == seat:
            return 2, 0
    return None


def is_choice(seat: int, event: events.Event) -> bool:
    """Whether it is something that this player would have been asked about."""
    match event:
        case events.Payment(payer, payee, _, reason):
            return reason in _CHOSEN and seat in (payer, payee)
        case events.Trade(stage, _, to):
            return (stage, to) == (Stage.DECLINED, seat)
        case events.Skipped(chooser) | events.Passed(chooser) | events.WentBankrupt(chooser):
            return chooser == seat
    return False


def most_telling(seat: int, happened: Sequence[events.Event], count: int) -> list[events.Event]:
    """In the order in which they happened."""
    weights = {at: weight for at, one in enumerate(happened) if (weight := weight_for(seat, one))}
    return [happened[at] for at in sorted(sorted(weights, key=weights.__getitem__)[-count:])]


def cash_flow(seat: int, happened: Iterable[events.Event]) -> Counter[tuple[bool, bool]]:
    """Their payments' totals, by whether it was rent and by whether they were the payer."""
    totals = Counter[tuple[bool, bool]]()
    for event in happened:
        if isinstance(event, events.Payment) and seat in (event.payer, event.payee):
            totals[event.reason == Reason.RENT, event.payer == seat] += event.amount
    return totals
