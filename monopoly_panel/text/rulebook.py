"""How to Play, in nine sections, with one board's own figures."""

from dataclasses import dataclass

from monopoly_panel.engine.board import STATIONS, Board
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.rules.ending import STALEMATE_ROUNDS
from monopoly_panel.engine.settings import Settings
from monopoly_panel.messages import N_
from monopoly_panel.text.language import Language


@dataclass(frozen=True)
class Section:
    title: str
    rules: list[str]


@dataclass(frozen=True)
class _If:
    """A rule that depends on a setting: its words when that is on, and when it is off."""

    setting: str
    on: str
    off: str = ""


_SECTIONS: dict[str, tuple[str | _If, ...]] = {
    N_("Setting up and winning"): (
        N_("2 to 8 players start on {go} with {start_money} each, and play in lobby order."),
        _If("quick_start", N_("Each player is dealt three assets, free.")),
        N_("The last player who is not bankrupt wins."),
        N_(
            "If nobody has a whole group, and everyone's cash has risen over {stalemate_rounds}"
            " rounds,"
            " the table may agree to finish. The richest player wins."
        ),
        _If("round_limit", N_("After round {round_limit} the richest player wins.")),
        _If(
            "time_limit",
            N_("After {time_limit} minutes the round is played out, and the richest player wins."),
        ),
    ),
    N_("Turns and dice"): (
        N_("Roll, deal with the space where you land, then end your turn."),
        N_(
            "Doubles earn another roll, which you must take. The third doubles of a turn sends"
            " you {to_jail}."
        ),
        N_(
            "Before a roll and at the end of your turn you may build, sell, mortgage, lift a"
            " mortgage and trade."
        ),
    ),
    N_("The spaces"): (
        N_("Passing {go} or landing on it pays {salary}."),
        _If("double_go", N_("Landing exactly on {go} pays the salary twice.")),
        N_("{first_tax} costs {first_tax_amount}, and {second_tax} costs {second_tax_amount}."),
        _If(
            "jackpot",
            N_("Taxes, fines and bail pile up on {parking}, for whoever lands there."),
            N_("{parking} does nothing: there is no jackpot."),
        ),
        N_("Landing on {jail} is only a visit. {go_to_jail} locks you up, with no salary."),
    ),
    N_("Buying, auctions and rent"): (
        N_(
            "When you land on a street, station or utility that has no owner, you may buy it at"
            " its price."
        ),
        _If(
            "auctions",
            N_(
                "Or you may auction it. It opens at 60 to 80% of its price. In turn, each player"
                " raises by {steps}, or passes for good."
            ),
            N_("Auctions are off in this game."),
        ),
        _If("free_bids", N_("You may also type any other raise.")),
        _If("mortgage_in_auction", N_("When it is your bid, you may sell buildings and mortgage.")),
        _If(
            "must_auction",
            N_("An asset that you do not buy must be auctioned."),
            N_("You may also skip it, which leaves it unowned."),
        ),
        N_(
            "A street earns the rent on its deed. A whole colour group doubles the rent of its"
            " bare streets."
        ),
        N_(
            "Stations earn {station_rents} for one to four. A utility earns the roll times"
            " {one_utility}, or times {both_utilities} with both."
        ),
        _If(
            "no_rent_in_jail",
            N_("An owner {in_jail} collects no rent."),
            N_("An owner {in_jail} still collects rent."),
        ),
    ),
    N_("Buildings and mortgages"): (
        N_(
            "To build you need a whole colour group, with none of it mortgaged. The fifth"
            " building is a hotel."
        ),
        _If(
            "even_building",
            N_("You must build and sell evenly across a group."),
            N_("You need not build evenly across a group."),
        ),
        _If(
            "limited_buildings",
            N_(
                "The bank has 32 houses and 12 hotels. If it is short of houses, a sold hotel"
                " becomes as many as it has."
            ),
            N_("The bank never runs out of buildings."),
        ),
        N_("Selling a building returns half of its cost."),
        N_(
            "A mortgage pays half the price, and lifting it costs 10% more than that. First sell"
            " the buildings of its group."
        ),
        N_("A mortgaged asset earns no rent, but still counts toward a group or a set."),
    ),
    N_("{jail_title}"): (
        N_(
            "While {in_jail}, start your turn by paying {bail} bail, using a jail card, or"
            " rolling for doubles."
        ),
        N_("Doubles free you. You move by that roll, and do not roll again."),
        N_("After a third failed roll you must pay the bail, and then you move by that roll."),
    ),
    N_("Cards"): (
        N_("{chance} and {chest} are shuffled once, and go round in that order."),
        N_(
            "A card that moves you makes you land there as after a roll. The rent is the ordinary"
            " one, unless the card says otherwise."
        ),
        _If("pay_each", N_("When a card has you pay each player, each payment can become a debt.")),
        N_(
            "A jail card stays in the deck, so several players can hold one. One roll draws at"
            " most four cards."
        ),
    ),
    N_("Debt and bankruptcy"): (
        N_(
            "A charge above your cash opens a debt. Sell buildings or mortgage until you can pay,"
            " or declare bankruptcy."
        ),
        _If(
            "trade_in_debt",
            N_(
                "In debt you may also offer a trade. You may sell below the price only for more"
                " than the bank would give, and only if that covers the debt."
            ),
        ),
        N_(
            "Bankrupt to a player: your buildings are sold, and they get everything. They owe the"
            " bank 10% of each mortgage."
        ),
        _If(
            "auctions",
            N_("Bankrupt to the bank: your assets are cleared and auctioned one by one."),
            N_("Bankrupt to the bank: your assets are cleared and can be bought again."),
        ),
    ),
    N_("Trading, the timer and online play"): (
        N_(
            "On your turn, offer any player assets and cash for assets and cash. They accept or"
            " decline."
        ),
        N_(
            "A street cannot be traded while its group has a building. A mortgaged asset can, and"
            " stays mortgaged."
        ),
        _If("trade_jail_cards", N_("Jail cards can be traded too.")),
        _If(
            "turn_timer",
            N_(
                "At the end of your turn you have {turn_timer} seconds. The timer pauses while a"
                " dialog is open."
            ),
            N_("The turn timer is off in this game."),
        ),
        _If("undo", "", N_("Undo is off in this game.")),
        N_(
            "Online, a player who leaves hands the seat to a bot, or gives everything back to the"
            " bank."
        ),
    ),
}


def section_titles(say: Language, board: Board) -> list[str]:
    """The rulebook's section titles, which are also the titles of the rules lessons."""
    return [say(title, **board.names) for title in _SECTIONS]


def board_figures(board: Board, settings: Settings) -> dict[str, object]:
    money, spaces = board.money, board.spaces
    return {
        **board.names,
        "stalemate_rounds": STALEMATE_ROUNDS,
        "start_money": money(settings.starting_money or board.start_money),
        "salary": money(board.salary),
        "bail": money(board.bail),
        "first_tax": spaces[4],
        "first_tax_amount": money(spaces[4].tax),
        "second_tax": spaces[38],
        "second_tax_amount": money(spaces[38].tax),
        "steps": [money(step) for step in bid_steps(board, settings)],
        "station_rents": [money(rent) for rent in spaces[STATIONS[0]].rents],
        "one_utility": board.utility_multipliers[0],
        "both_utilities": board.utility_multipliers[1],
        "round_limit": settings.round_limit,
        "time_limit": settings.time_limit,
        "turn_timer": settings.turn_timer,
    }


def rulebook(say: Language, board: Board, settings: Settings) -> list[Section]:
    figures = board_figures(board, settings)
    in_force = settings.to_dict()
    for name in ("must_auction", "free_bids", "mortgage_in_auction"):
        in_force[name] &= settings.auctions
    in_force["pay_each"] = any(card.action == "pay_each" for card in board.chance + board.chest)

    def words(rule: str | _If) -> str:
        if isinstance(rule, str):
            return rule
        return rule.on if in_force[rule.setting] else rule.off

    return [
        Section(say(title, **figures), [say(text, **figures) for text in map(words, rules) if text])
        for title, rules in _SECTIONS.items()
    ]
