"""How a sound player prices a trade, answers one, and avoids pestering."""

from collections.abc import Iterator

from monopoly_panel.bots.appraisal import Appraisal
from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.state import Player, State

# Parting with an asset takes this much above its face value.
MARKUP = 0.2
# A rival has to pay this share of what a trade adds to their groups.
RIVALRY = 0.65
MOST_TRIES = 3
ROUNDS_BETWEEN_TRIES = 3
Assets = tuple[int, ...]


def asking_price(
    values: Appraisal,
    state: State,
    player: Player,
    rival: Player,
    gets: Assets,
    gives: Assets,
    rivalry: float = RIVALRY,
) -> int:
    """The least cash for which `player` swaps these assets. Below zero, they would pay."""
    given = values.face_value(gives, state.mortgaged)
    got = values.face_value(gets, state.mortgaged)
    own_gain = got - given + values.bonus_change(player.deeds, gets, gives)
    rival_gain = max(0, values.bonus_change(rival.deeds, gives, gets))
    return int(MARKUP * max(0, given - got) + rivalry * rival_gain) - own_gain


def wanted(values: Appraisal, state: State, player: Player) -> Iterator[tuple[Player, Assets]]:
    """Each rival with streets that would finish a group, or a step to it once all are sold."""
    owners = state.owners
    for missing in values.started_groups(player.deeds):
        if len(missing) == 1:
            (position,) = missing
            if (seat := owners[position]) is not None:
                yield state.players[seat], (position,)
        elif None not in [owners[position] for position in missing]:
            for rival in state.players:
                if held := missing & rival.deeds:
                    yield rival, tuple(sorted(held))


def tries_before(state: State, player: Player, rival: Player, take: Assets) -> int | None:
    """How often this rival has refused to part with these. None while it is rude to ask again."""
    tries = 0
    for offer, turn in state.declined.items():
        if offer.take.assets == take and offer.seat == player.seat and offer.to == rival.seat:
            tries += 1
            if tries == MOST_TRIES or state.turns - turn < ROUNDS_BETWEEN_TRIES * len(
                state.players
            ):
                return None
    return tries


def offer_of(player: Player, rival: Player, give: Assets, take: Assets, cash: int) -> Action:
    """An offer in which `player` pays `cash`, or asks for it if it is below zero."""
    paid, asked = Bundle(max(0, cash), give), Bundle(max(0, -cash), take)
    return Action(player.seat, "offer", to=rival.seat, give=paid, take=asked)


def round_up(state: State, amount: float) -> int:
    """To a sum that a person would name: a multiple of 10 on Classic, and of 100 on Dhaka."""
    unit: int = 10 ** max(0, len(str(state.board.start_money)) - 3)
    return int(-(-amount // unit) * unit)
