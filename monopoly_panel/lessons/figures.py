"""The formulas in a lesson, such as `{2 * deed(39, 0)}`. They can only read the game."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from monopoly_panel.engine.board import SIZE, Board, Space
from monopoly_panel.engine.rules.buildings import sale_value
from monopoly_panel.engine.rules.mortgage import interest, lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import State
from monopoly_panel.errors import DataError
from monopoly_panel.fields import unknown
from monopoly_panel.messages import Message, Money, quoted

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
FORMULA_LENGTH = 120
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Div: operator.floordiv,
}


@dataclass(frozen=True)
class Figures:
    """`paid` is the last sum that the step's moves pay. A scenario has no state to read yet."""

    board: Board
    state: State | None = None
    paid: int = 0

    def _space(self, position: int) -> Space:
        return self.board.spaces[range(SIZE).index(position)]

    def _names(self) -> dict[str, Callable[..., object]]:
        board, state, money = self.board, self.state, self.board.money
        names: dict[str, Callable[..., object]] = {
            "salary": lambda: money(board.salary),
            "bail": lambda: money(board.bail),
            "start_money": lambda: money(board.start_money),
            "multiplier": lambda count: board.utility_multipliers[(1, 2).index(count)],
            "money": money,
            "place": self._space,
            "price": lambda at: money(self._space(at).price),
            "tax": lambda at: money(self._space(at).tax),
            "deed": lambda at, row: money(self._space(at).rents[row]),
            "house_cost": lambda at: money(self._space(at).house_cost),
            "sale": lambda at: money(sale_value(self._space(at))),
            "mortgage": lambda at: money(mortgage_value(self._space(at))),
            "lift": lambda at: money(lifting_cost(self._space(at))),
            "interest": lambda at: money(interest(self._space(at))),
        }
        names |= {name: partial(board.names.get, name) for name in board.names}
        if state is None:
            return names
        return names | {
            "player": lambda seat: state.players[seat].name,
            "cash": lambda seat: money(state.players[seat].cash),
            "rent": lambda at: money(rent_now(state, at)),
            "debt": lambda: money(state.debt.amount if state.debt else 0),
            "bid": lambda: money(state.auction.price if state.auction else 0),
            "paid": lambda: money(self.paid),
        }

    def value(self, formula: str) -> object:
        """Raises DataError."""
        try:
            if len(formula) <= FORMULA_LENGTH:
                return self._work_out(ast.parse(formula.strip(), mode="eval").body)
        except DataError:
            raise
        except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError):
            pass
        raise DataError(
            Message("The formula {formula} cannot be worked out.", formula=quoted(formula))
        )

    def number(self, formula: str) -> int:
        value = self.value(formula)
        if not isinstance(value, Money | int):
            raise DataError(Message("{value} is not a whole number.", value=quoted(formula)))
        return _amount(value)

    def _work_out(self, node: ast.expr) -> object:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.UnaryOp(ast.USub(), operand):
                return self._work_out(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
            case ast.BinOp(left, sign, right):
                sides = self._work_out(left), self._work_out(right)
                result = _OPERATORS[type(sign)](*map(_amount, sides))
                return self.board.money(result) if Money in map(type, sides) else result
            case ast.Name(name):
                return self._function(name)()
            case ast.Call(ast.Name(name), arguments, []):
                return self._function(name)(*(_amount(self._work_out(it)) for it in arguments))
        raise SyntaxError

    def _function(self, name: str) -> Callable[..., object]:
        names = self._names()
        if name.lower() not in names:
            raise DataError(unknown(name, names))
        return names[name.lower()]

    def fill(self, text: str, write: Callable[[object], str] = str) -> str:
        return PLACEHOLDER.sub(lambda found: write(self.value(found[1])), text)


def _amount(value: object) -> int:
    return operator.index(value.amount if isinstance(value, Money) else value)  # type: ignore[arg-type]
