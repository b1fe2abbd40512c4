"""The formulas in a lesson, such as `{2 * deed(39, 0)}`. They can only read the game."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from monopoly_panel.engine.board import SIZE, SPACE_KEYS, Board, Space
from monopoly_panel.engine.colours import group_name
from monopoly_panel.engine.names import position_in, seat_in
from monopoly_panel.engine.rules.buildings import sale_value
from monopoly_panel.engine.rules.mortgage import interest, lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import State
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, unknown
from monopoly_panel.lessons import chances
from monopoly_panel.lessons.arithmetic import chance, combine, measure, nearest, whole
from monopoly_panel.messages import N_, Message, Money, quoted

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
# Or a doubled bracket, or a command of LaTeX's with its arguments. Neither is a formula.
BRACKETS = re.compile(rf"\{{\{{|\}}\}}|\\[a-zA-Z]+(?:\{{[^{{}}]*\}})+|{PLACEHOLDER.pattern}")
FORMULA_LENGTH = 120
Names = dict[str, Callable[..., object]]
_LACKS = {
    "price": N_("{place} has no price."),
    "tax": N_("{place} is not a tax."),
    "house_cost": N_("{place} cannot be built on."),
    "rents": N_("{place} has no table of rents."),
}
_OF_PLAYERS = ("player", "cash", "next_roll", "risk", "worst_rent")  # these take a player first
# These take any figure. Every other formula takes whole numbers.
_OF_FIGURES: Names = {
    "ratio": lambda top, bottom: combine(top, ast.Div, bottom, exactly=True),
    "share": lambda part, total: chance(measure(part).amount / measure(total).amount),
    "percent": lambda number: chance(measure(number).amount / 100),
    "round": nearest,
}


@dataclass(frozen=True)
class Figures:
    """Evaluates formulas. `paid` is the step's last payment. A scenario has no state yet."""

    board: Board
    state: State | None = None
    paid: int | None = None

    def _space(self, position: int, having: str = "") -> Space:
        space = self.board.spaces[range(SIZE).index(position)]
        if having and having not in SPACE_KEYS.get(space.type, ()):
            raise DataError(Message(_LACKS[having], place=space))
        return space

    def _sum(self, amount: int | None, if_none: Message) -> Money:
        if amount is None:
            raise DataError(if_none)
        return self.board.money(amount)

    @cached_property
    def _names(self) -> Names:
        board, money = self.board, self.board.money
        asset, street = (
            partial(self._space, having=attribute) for attribute in ("price", "house_cost")
        )
        names: Names = {
            "salary": lambda: money(board.salary),
            "bail": lambda: money(board.bail),
            "start_money": lambda: money(board.start_money),
            "multiplier": lambda count: board.utility_multipliers[(1, 2).index(count)],
            "money": money,
            "place": lambda at: self._space(at),  # noqa: PLW0108 - it takes one number only
            "colour": lambda at: group_name(board, board.family[street(at).position]),
            "price": lambda at: money(asset(at).price),
            "tax": lambda at: money(self._space(at, "tax").tax),
            "deed": lambda at, row: money(self._space(at, "rents").rents[row]),
            "house_cost": lambda at: money(street(at).house_cost),
            "sale": lambda at: money(sale_value(street(at))),
            "mortgage": lambda at: money(mortgage_value(asset(at))),
            "lift": lambda at: money(lifting_cost(asset(at))),
            "interest": lambda at: money(interest(asset(at))),
            "ways": chances.rolls_totalling,
            "dice": chances.dice,
            "doubles": chances.doubles,
            "odds": partial(chances.odds, board),
            "group_rent": lambda at, level: chances.group_rent(board, asset(at).position, level),
            "group_cost": lambda at, level: chances.group_cost(board, asset(at).position, level),
            "payback": lambda at, level: chances.payback(board, asset(at).position, level),
        }
        names |= {name: partial(board.names.get, name) for name in board.names}
        return names | _OF_FIGURES | (self._names_in(self.state) if self.state else {})

    def _names_in(self, state: State) -> Names:
        money, debt, auction = self.board.money, state.debt, state.auction
        no_debt = Message("No debt is open at this point, so there is no sum for it.")
        no_auction = Message("No auction is open at this point, so there is no bid.")
        no_payment = Message("No move of this step pays anything, so there is no sum paid.")
        return {
            "player": lambda seat: state.players[seat].name,
            "cash": lambda seat: money(state.players[seat].cash),
            "rent": lambda at: money(rent_now(state, self._space(at, "price").position)),
            "debt": lambda: self._sum(debt.amount if debt else None, no_debt),
            "bid": lambda: self._sum(auction.price if auction else None, no_auction),
            "paid": lambda: self._sum(self.paid, no_payment),
            "next_roll": partial(chances.next_roll, state),
            "risk": partial(chances.risk, state),
            "worst_rent": partial(chances.worst_rent, state),
        }

    def value(self, formula: str, exactly: bool = False) -> object:
        """Evaluate a formula. With `exactly`, division does not round down. Raises DataError."""
        try:
            if len(formula) <= FORMULA_LENGTH:
                return self._work_out(ast.parse(formula.strip(), mode="eval").body, exactly)
        except DataError:
            raise
        except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError):
            pass
        raise DataError(
            Message("The formula {formula} cannot be worked out.", formula=quoted(formula))
        )

    def is_named_in(self, text: str) -> bool:
        """Whether it is arithmetic on a formula's names, as "salary / 2" is."""
        names = re.findall(r"[a-z_]+", text.lower())
        return bool(names) and all(name in self._names for name in names)

    def number(self, formula: str) -> int:
        try:
            return whole(self.value(formula))
        except TypeError:
            reason = Message("{value} is not a whole number.", value=quoted(formula))
            raise DataError(reason) from None

    def _work_out(self, node: ast.expr, exactly: bool) -> object:
        work_out = partial(self._work_out, exactly=exactly)
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.UnaryOp(ast.USub(), operand):
                return combine(0, ast.Sub, work_out(operand))
            case ast.BinOp(left, sign, right):
                return combine(work_out(left), type(sign), work_out(right), exactly)
            case ast.Name(name):
                return self._function(name)()
            case ast.Call(ast.Name(name), arguments, []):
                function = self._function(name)
                if name.lower() in _OF_FIGURES:
                    return function(*map(work_out, arguments))
                return function(
                    *(self._argument(name, *given, exactly) for given in enumerate(arguments))
                )
        raise SyntaxError

    def _argument(self, function: str, index: int, node: ast.expr, exactly: bool) -> int:
        """A whole number, or the name of a space or a player. One word needs no quotes."""
        match node:
            case ast.Name(name) if name.lower() in self._names:
                pass
            case ast.Constant(str(name)) | ast.Name(name):
                if not index and function.lower() in _OF_PLAYERS and self.state:
                    return seat_in(Field(name), self.state)
                return position_in(Field(name), self.board)
        return whole(self._work_out(node, exactly))

    def _function(self, name: str) -> Callable[..., object]:
        if name.lower() not in self._names:
            raise DataError(unknown(name, self._names))
        return self._names[name.lower()]

    def fill(self, text: str, write: Callable[[object], str] = str) -> str:
        def filled(found: re.Match[str]) -> str:
            if found[1] is not None:
                return write(self.value(found[1]))
            return found[0] if found[0][0] == "\\" else found[0][0]

        return BRACKETS.sub(filled, text)
