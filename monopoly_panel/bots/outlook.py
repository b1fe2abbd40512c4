"""The hard bot's estimate of who will win: what each player could earn with what they can spend."""

from dataclasses import dataclass
from functools import lru_cache

from monopoly_panel.bots.appraisal import Deeds, appraisal_of
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.rules.mortgage import lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_of
from monopoly_panel.engine.state import State
from monopoly_panel.odds.chain import rent_shares
from monopoly_panel.odds.rungs import Rung, ladder


@dataclass(frozen=True)
class Tuning:
    """The hard bot's parameters, found by self-play with tools/tune_hard.py."""

    horizon: float = 48.0  # how many rolls an income is counted for, against one rival
    crowd: float = 0.3  # how that grows with more; below 1, as a lone rival pays all of the rent
    salaries: float = 1.0  # how many salaries count as money to build with
    progress: float = 1.0  # the weight of unfinished groups
    veto: float = 0.36  # the share of a group's worth that lies in keeping it from others
    sharpness: float = 3.2  # how surely the stronger player wins
    least_gain: float = 0.01  # in winning chances, for a trade to be worth making
    margin: float = 0.02  # likewise for accepting one, as the rival may see what it does not
    firmness: float = 0.35  # the share of a trade's gain that it holds out for after each refusal
    greed: float = 1.3  # a group's worth to it, against its worth to a sound player
    risk: float = 0.15  # the chance of a charge above its means that it accepts
    blocking: float = 0.5  # the share of a rival's gain that it pays to prevent
    bidding: float = 1.0


class Outlook:
    def __init__(self, board: Board) -> None:
        self.board, self.values = board, appraisal_of(board)
        self.odds = rent_shares(board, stay_in_jail=True)
        self._rungs = [rung for rung in ladder(board, self.odds) if rung.income > 0]
        self.ladder = lru_cache(1024)(self._ladder)
        self.vetoes = lru_cache(8192)(self._vetoes)
        self.estate = lru_cache(8192)(self._estate)

    def _ladder(self, groups: tuple[Deeds, ...]) -> list[Rung]:
        """Every building that these groups allow, the most profitable first."""
        streets = frozenset().union(*groups)
        return [rung for rung in self._rungs if rung.streets[0] in streets]

    def _vetoes(self, deeds: Deeds) -> int:
        """The total bonus of the groups that these deeds stop anyone else from completing."""
        return sum(self.values.bonus(group) for group in self.board.groups if group & deeds)

    def _estate(self, deeds: Deeds, mortgaged: Deeds) -> tuple[int, float, int, list[Rung]]:
        """For these deeds: the cash they can raise, their income, part-groups' worth, and rungs."""
        board, groups = self.board, self.board.groups_in(deeds)
        funds, income = 0, 0.0
        for position in sorted(deeds):
            asset, rent = board.spaces[position], rent_of(board, position, deeds)
            if board.family[position] in groups:
                funds -= lifting_cost(asset) if position in mortgaged else 0
                income += self.odds[position] * rent
            elif position not in mortgaged:
                funds += mortgage_value(asset)
                income += self.odds[position] * rent
        progress = sum(
            self.values.bonus(group & deeds) for group in board.groups if group not in groups
        )
        return funds, income, progress, self.ladder(groups)

    def strength(self, state: State, tuning: Tuning, deeds: Deeds, cash: int, rivals: int) -> float:
        raisable, income, progress, rungs = self.estate(deeds, deeds & state.mortgaged)
        spaces = self.board.spaces
        funds = cash + raisable + sum(state.buildings[at] * spaces[at].house_cost for at in deeds)
        budget = max(0.0, funds + tuning.salaries * self.board.salary)
        for rung in rungs:
            income += rung.income * (1.0 if budget >= rung.cost else budget / rung.cost)
            if (budget := budget - rung.cost) < 0:
                break
        position = tuning.progress * progress + tuning.veto * self.vetoes(deeds)
        return max(1.0, funds + position + tuning.horizon * rivals**tuning.crowd * income)


outlook_of = lru_cache(32)(Outlook)
