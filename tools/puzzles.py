"""Finds the puzzles, and rewrites their lessons: `python -m tools.puzzles`.

The expert's estimate picks decisions out of bots' games. Each choice is then played to the end
many times with shared dice, and a decision is kept if one choice beats every other clearly.
"""

import random
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import monopoly_panel as mp
from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.winning import played_on
from monopoly_panel.coach.chances import MAX_TURNS
from monopoly_panel.coach.reasons import between
from monopoly_panel.engine.board import Space
from monopoly_panel.formats.lesson_writing import lesson_toml, scenario_at, written_move
from monopoly_panel.formats.lessons import start_of
from monopoly_panel.lessons import courses
from monopoly_panel.messages import Measure, Message, Money
from monopoly_panel.text.actions import plan_words
from monopoly_panel.text.log import bundle_words

BOARD, NAMES = "dhaka", ("Asha", "Rafi", "Mita")
GAMES, STANDARD_ERRORS, LEAST_LEAD = 1000, 4, 0.03
MAX_STEPS = 6
IN_A_GRADE, OF_A_KIND = 10, 2
GRADES = {
    "easy": ("Easy puzzles", "Ten decisions that the normal and the hard bot both get right."),
    "medium": ("Medium puzzles", "Ten decisions that one of those two bots gets wrong."),
    "hard": ("Hard puzzles", "Ten decisions that both of those bots get wrong."),
}
HINTS = {
    "trade": "Look at who would hold a whole group, and who would have the cash to build on it.",
    "end": "Look at where your rivals stand, and at what your own next roll could cost.",
    "buy": "Look at who holds the rest of its group.",
    "auction": "Look at who holds the rest of its group.",
    "roll": "Look at the streets that lie ahead of you, and at how many are still for sale.",
    "debt": "Look at the rent that each choice gives up.",
}


@dataclass
class Candidate:
    scenario: dict
    state: object
    options: list  # the best first
    grade: str

    @property
    def kind(self):
        return self.state.phase, self.options[0].actions[-1].do


def candidate(scenario):
    """The position as a lesson will have it, if the estimate sees a clear best choice there."""
    for player, name in zip(scenario["players"], NAMES, strict=False):
        player["name"] = name
    game = mp.Game.from_state(start_of([{"scenario": scenario}], 0, mp.load_board(BOARD)).state)
    state = game.state
    if state.waiting_on != 0 or not (options := clear_choice(state)):
        return None
    bots = [mp.Bot(level).strategy(state.board) for level in ("normal", "hard")]
    no_offers = Memory(state.turns)
    moves = [bot.choose(state, state.players[0], no_offers) for bot in bots]
    # Another street or another raise is no miss, as the puzzle does not offer it.
    misses = sum(move.do not in [step.do for step in options[0].actions] for move in moves)
    return Candidate(scenario, state, options, [*GRADES][misses])


def clear_choice(state):
    """The expert's plan and up to two others, each of which ends in another kind of move."""
    weighing = Expert(state.board).weigh_without_offers(state, state.players[state.waiting_on])
    best, others = weighing.chosen, {}
    for option in weighing.others:
        if option.actions[-1].do != best.actions[-1].do:
            others.setdefault(option.actions[-1].do, option)
    options = [best, *others.values()][:3]
    is_clear = others and best.chance - options[1].chance >= LEAST_LEAD and 0.2 < best.chance < 0.85
    return (
        options
        if is_clear and max(len(option.actions) for option in options) <= MAX_STEPS
        else None
    )


def candidates_in(seed):
    """One of each kind at most, from one game."""
    dice = random.Random(seed)
    bots = [
        mp.Bot(dice.choice(["easy", "normal", "hard"]), seed) for _ in range(dice.choice([2, 3, 3]))
    ]
    game, found = mp.Game(NAMES[: len(bots)], BOARD, seed), {}
    start, first = game.state.copy(), 0
    while (seat := game.waiting_on) is not None and game.state.round <= 40:
        state = game.state
        if any(player.bankrupt for player in state.players):
            break
        if state.turns != start.turns:
            start, first = state.copy(), len(game.history)
        if clear_choice(state) and (puzzle := candidate(scenario_at(start, game.history[first:]))):
            found.setdefault((puzzle.grade, puzzle.kind), puzzle)
        game.apply(bots[seat].choose(game))
    return [*found.values()]


def win_rates(found):
    """Of each choice, if the first is clearly the best. A short trial weeds out the hopeless."""
    for games, errors in ((GAMES // 8, 1), (GAMES, STANDARD_ERRORS)):
        seeds = range(games, 2 * games)
        wins = [
            played_on(found.state, Memory(), seeds, MAX_TURNS, option.actions)[:, 0]
            for option in found.options
        ]
        for gaps in (wins[0] - rival_wins for rival_wins in wins[1:]):
            if gaps.mean() < max(LEAST_LEAD, errors * gaps.std() / games**0.5):
                return None
    return [outcomes.mean() for outcomes in wins]


def written(value, state):
    """A message as a lesson's text, with a formula for each name and figure."""
    match value:
        case Message():
            values = {key: written(item, state) for key, item in value.values.items()}
            return value.template.format_map(values)
        case list():
            return ", ".join(written(item, state) for item in value)
        case Space():
            return f"{{place({value.position})}}"
        case Money():
            return f"{{money({value.amount})}}"
        case Measure():
            return f"{{percent({round(100 * value.amount)})}}"
        case int():
            return f"{{{value}}}"
    return f"{{player({NAMES.index(value)})}}"


def situation(state):
    if offer := state.offer:
        gets, gives = (
            written(bundle_words(state, side), state) for side in (offer.give, offer.take)
        )
        return f"{{player({offer.seat})}} offers you {gets} for {gives}."
    if auction := state.auction:
        return f"{{place({auction.position})}} is at auction, and stands at {{bid}}."
    if state.debt:
        return "You owe {debt}."
    if (at := state.for_sale) is not None:
        return f"You have landed on {{place({at})}}, which costs {{price({at})}}."
    return "You are in {jail}, and the bail is {bail}." if state.may_roll else "Your roll is over."


def step_of(found, rates):
    state, (best, *others) = found.state, found.options
    percents = [f"{{percent({round(100 * rate)})}}" for rate in rates]
    rival = max(range(1, len(rates)), key=rates.__getitem__)
    reasons = written(between(best, found.options[rival])[:1], state)
    played = f"Played to the end {{{GAMES}}} times, "
    verdict = f"it won {percents[0]}, and the next best {percents[rival]}."
    offered = [*state.offer.give.assets, *state.offer.take.assets] if state.offer else []
    at_stake = (
        [state.auction.position] if state.auction else [state.for_sale] * (state.phase == "buy")
    )
    touched = [
        step.position for option in found.options for step in option.actions if step.position
    ]
    return {
        "text": f"{situation(state)} You have {{cash(0)}}.",
        "spotlight": sorted({*offered, *at_stake, *touched}),
        "moves": [written_move(step) for step in best.actions if step.do != "roll"],
        "question": "What is best?",
        "right": written(plan_words(state, best.actions), state),
        "wrong": [
            [
                written(plan_words(state, option.actions), state),
                f"{played}that won {won}. There is better.",
            ]
            for option, won in zip(others, percents[1:], strict=True)
        ],
        "hint": [HINTS[state.phase]],
        "after": f"{played}{verdict} {reasons}".strip(),
        "scenario": found.scenario,
    }


def find_steps(pool):
    steps, taken = defaultdict(list), Counter()
    for first in count(0, 40):
        # Rare kinds get the first chance, and the common ones then fill what is left.
        most, wanted = OF_A_KIND + first // 200, {}
        for found in pool.map(candidates_in, range(first, first + 40)):
            fresh = (puzzle for puzzle in found if (puzzle.grade, puzzle.kind) not in wanted)
            due = (
                puzzle
                for puzzle in fresh
                if taken[puzzle.grade, puzzle.kind] < most and len(steps[puzzle.grade]) < IN_A_GRADE
            )
            if chosen := min(
                due, key=lambda puzzle: taken[puzzle.grade, puzzle.kind], default=None
            ):
                wanted[chosen.grade, chosen.kind] = chosen
        for (key, puzzle), rates in zip(
            wanted.items(), pool.map(win_rates, wanted.values()), strict=True
        ):
            if rates and len(steps[puzzle.grade]) < IN_A_GRADE:
                taken[key] += 1
                steps[puzzle.grade].append(step_of(puzzle, rates))
        print(f"{first + 40} games:", {grade: len(steps[grade]) for grade in GRADES}, flush=True)
        if all(len(steps[grade]) == IN_A_GRADE for grade in GRADES):
            return steps
    return None


def main():
    with ProcessPoolExecutor() as pool:
        steps = find_steps(pool)
    for number, (grade, (title, about)) in zip(courses.PUZZLES, GRADES.items(), strict=True):
        path = Path(courses.__file__).with_name("course") / f"{number}-{grade}-puzzles.toml"
        lesson = {
            "version": 0,
            "title": title,
            "about": about,
            "board": BOARD,
            "steps": steps[grade],
        }
        path.write_bytes(b"# Written by tools/puzzles.py.\n" + lesson_toml(lesson))


if __name__ == "__main__":
    main()
