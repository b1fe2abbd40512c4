"""Finds the puzzles, and rewrites their lessons: `python -m tools.puzzles`.

The expert's weighing picks decisions out of bots' games. Each choice is then played on many times
with shared dice, by normal bots and by hard ones. A decision is kept if one choice clearly beats
every other with both, and a reason can be given for each. A puzzle that still passes keeps its
place, and so its players' progress.
"""

import json
import random
import tomllib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain, count
from operator import itemgetter

import monopoly_panel as mp
from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.expert.estate import endings
from monopoly_panel.bots.expert.options import valued
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.winning import played_on
from monopoly_panel.coach.chances import MAX_TURNS
from monopoly_panel.coach.reasons import between
from monopoly_panel.engine.board import Space
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.formats.lesson_writing import lesson_toml, scenario_at, written_move
from monopoly_panel.formats.lessons import start_of
from monopoly_panel.lessons import courses
from monopoly_panel.messages import Measure, Message, Money
from monopoly_panel.odds.rolls import risk_of
from monopoly_panel.text.actions import plan_words
from monopoly_panel.text.log import bundle_words

BOARD, NAMES = "dhaka", ("Asha", "Rafi", "Mita")
LEAST_LEAD = 0.03
# Each trial's games, least lead, standard errors, and whether hard bots play. Short ones weed out
# the hopeless. Hard bots are slow, so they play short games, which the estimate finishes. They also
# mend a mistake sooner, so leads are smaller there.
GAMES, HARD_TURNS = 400, 24
TRIALS = ((80, 0.03, 0.5, False), (16, 0, 0, True), (64, 0.01, 2, True), (GAMES, 0.03, 2.5, False))
MAX_STEPS, MEANS = 12, ("mortgage", "unmortgage")
OF_A_KIND, GAMES_AT_ONCE = 4, 60
NOT_TO_BUILD = "end", "end_turn"  # it is rare, so places are kept for it
GRADES = {
    "easy": ("Easy puzzles", "Ten decisions in which one choice is far better."),
    "medium": ("Medium puzzles", "Ten decisions that need a closer look."),
    "hard": ("Hard puzzles", "Ten decisions that are close, or that the bots get wrong."),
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
    misses: int  # how many of the normal and the hard bot get it wrong

    @property
    def difficulty(self):
        return self.misses, self.options[1].chance - self.options[0].chance

    @property
    def kind(self):
        return self.state.phase, kind_of(self.options[0])


def kind_of(option):
    """Its decision proper: a mortgage is only a means to that, except in a debt."""
    verbs = [move.do for move in option.actions]
    return (
        verbs[0]
        if "pay_debt" in verbs
        else next((verb for verb in verbs if verb not in MEANS), verbs[0])
    )


def candidate(scenario):
    """The position as a lesson will have it, if the estimate sees a clear best choice there."""
    for player, name in zip(scenario["players"], NAMES, strict=False):
        player["name"] = name
    state = start_of([{"scenario": scenario}], 0, mp.load_board(BOARD)).state
    if state.waiting_on != 0 or not (options := clear_choice(state)):
        return None
    if not all(between(options[0].plan, option.plan) for option in options[1:]):
        return None
    bots = [mp.Bot(level).strategy(state.board) for level in ("normal", "hard")]
    moves = [bot.choose(state, state.players[0], Memory(state.turns)) for bot in bots]
    # Another street or another raise is no miss, as the puzzle does not offer it.
    right = {step.do for step in options[0].actions[:-1]} | {kind_of(options[0])}
    return Candidate(scenario, state, options, sum(one.do not in right for one in moves))


def clear_choice(state):
    """The expert's plan and the other natural choices, if it leads them all."""
    if state.phase == "roll" and not state.players[state.waiting_on].in_jail:
        return None
    weighing = Expert(state.board).weigh_own_moves(state, state.players[state.waiting_on])
    best, others = weighing.chosen, {}
    for option in weighing.others:
        if kind_of(option) != kind_of(best):
            others.setdefault(kind_of(option), option)
    if state.phase == "end" and kind_of(best) == "end_turn":
        # A house or two is harmless, so the other choice is to spend all, with high rents ahead.
        plans = endings(Hard(state.board), state, state.waiting_on)
        most = max((plan for plan in plans if len(plan.actions) <= MAX_STEPS), key=houses_in)
        is_rash = houses_in(most) > 2 and risk_of(most.end, state.waiting_on, False).short > 0.25
        others = {"build": valued([most])[0]} if is_rash else {}
    options = [best, *others.values()]
    if not others or max(len(option.actions) for option in options) > MAX_STEPS:
        return None
    is_clear = all(best.chance - option.chance >= LEAST_LEAD for option in others.values())
    return options if is_clear and 0.15 < best.chance < 0.85 else None


def houses_in(plan):
    return sum(move.do == "build" for move in plan.actions)


def moves_of(state, option):
    """What the puzzle asks about. Any building after a purchase or a debt is left out."""
    if state.phase == "end":
        return option.actions[:-1] or option.actions
    last = next(at for at, move in enumerate(option.actions) if move.do not in ("mortgage", "sell"))
    return option.actions[: last + 1]


def candidates_in(seed):
    """From one game: one of each kind at most, except for the rare one."""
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
        options = clear_choice(state)
        if options and (
            (kind := (state.phase, kind_of(options[0]))) not in found or kind == NOT_TO_BUILD
        ):
            found[kind if kind not in found else len(game.history)] = candidate(
                scenario_at(start, game.history[first:])
            )
        game.apply(bots[seat].choose(game))
    return [*filter(None, found.values())]


def played_out(found, option, seeds, is_hard):
    state, bot = found.state, Hard(found.state.board) if is_hard else None
    turns = HARD_TURNS if is_hard else MAX_TURNS
    # The plan's own ending of the turn counts only where that is what is asked.
    moves = option.actions if state.phase == "end" else moves_of(state, option)
    return played_on(state, Memory(), seeds, turns, moves, bot)[:, 0]


def win_rates(found):
    """Of each choice, if the first is clearly the best."""
    for games, least, errors, is_hard in TRIALS:
        seeds = range(games, 2 * games)
        wins = [played_out(found, option, seeds, is_hard) for option in found.options]
        for gaps in (wins[0] - rival_wins for rival_wins in wins[1:]):
            if gaps.mean() < max(least, errors * gaps.std() / games**0.5):
                return None
    return [outcomes.mean() for outcomes in wins]


def written(value, state):
    """A message as a lesson's text, with a formula for each name and figure."""
    streets = (state.board.spaces[max(group)] for group in state.board.groups)
    colours = {COLOUR_NAMES[street.colour]: street.position for street in streets}
    match value:
        case Message() if value.template in COLOUR_NAMES.values():
            return f"{{colour({colours[value.template]})}}"
        case Message():
            values = {
                key: f"{{{key}}}" if key in state.board.names else written(item, state)
                for key, item in value.values.items()
            }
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


def background(state, at_stake):
    """Who has the rest of each group that is at stake, and what the rivals can spend."""
    for family in dict.fromkeys(state.board.family[at] for at in at_stake):
        for seat, player in enumerate(state.players):
            if held := sorted(family & player.assets - {*at_stake}):
                places = ", ".join(f"{{place({at})}}" for at in held)
                yield f"{{player({seat})}} owns {places}." if seat else f"You own {places}."
    yield "You have {cash(0)}."
    yield from (f"{{player({seat})}} has {{cash({seat})}}." for seat in state.seats_from(0)[1:])


def step_of(found, rates):
    state, (best, *others) = found.state, found.options
    percents = [f"{{percent({round(100 * rate)})}}" for rate in rates]
    reasons = [[written(one, state) for one in between(best.plan, other.plan)] for other in others]
    at_stake = [*state.offer.give.assets, *state.offer.take.assets] if state.offer else []
    at_stake += (
        [state.auction.position] if state.auction else [state.for_sale] * (state.phase == "buy")
    )
    touched = [
        step.position
        for option in found.options
        for step in moves_of(state, option)
        if step.position
    ]
    played = f"Played to the end {{{GAMES}}} times, "
    return {
        "text": " ".join([situation(state), *background(state, at_stake)]),
        "spotlight": sorted({*at_stake, *touched}),
        "moves": [written_move(step) for step in moves_of(state, best) if step.do != "roll"],
        "question": "What is best?",
        "right": written(plan_words(state, moves_of(state, best)), state),
        "wrong": [
            [
                written(plan_words(state, moves_of(state, option)), state),
                f"{played}that won {won}. Another choice is better, for this reason. {why[0]}",
            ]
            for option, won, why in zip(others, percents[1:], reasons, strict=True)
        ],
        "hint": [HINTS[state.phase]],
        "after": " ".join([*dict.fromkeys(chain(*reasons)), f"{played}it won {percents[0]}."]),
        "scenario": found.scenario,
    }


def checked(found):
    rates = found and win_rates(found)
    return rates and step_of(found, rates)


def find_steps(pool, needed, taken):
    """So many more puzzles, the easiest first. `taken` counts the kinds that there are already."""
    found = []
    for first in count(0, GAMES_AT_ONCE):
        # Rare kinds get the first chance, and the common ones then fill what is left.
        most, wanted = OF_A_KIND + first // (3 * GAMES_AT_ONCE), defaultdict(list)
        puzzles = chain(*pool.map(candidates_in, range(first, first + GAMES_AT_ONCE)))
        for puzzle in sorted(puzzles, key=lambda one: one.difficulty[1] - 0.05 * one.misses):
            tries = 12 if puzzle.kind == NOT_TO_BUILD else 4
            is_due = len(found) < needed - max(0, 2 - taken[NOT_TO_BUILD]) or tries > 4
            if is_due and taken[puzzle.kind] < most and len(wanted[puzzle.kind]) < tries:
                wanted[puzzle.kind].append(puzzle)
        tried = sorted(chain(*wanted.values()), key=lambda one: taken[one.kind])
        for puzzle, step in zip(tried, pool.map(checked, tried), strict=True):
            kept = max(0, 2 - taken[NOT_TO_BUILD]) * (puzzle.kind != NOT_TO_BUILD)
            if step and len(found) < needed - kept and taken[puzzle.kind] < most:
                taken[puzzle.kind] += 1
                found.append((puzzle.difficulty, step))
        print(
            f"{first + GAMES_AT_ONCE} games:",
            *(f"{a} {b}: {n}" for (a, b), n in taken.items()),
            flush=True,
        )
        if len(found) == needed:
            return [step for _, step in sorted(found, key=itemgetter(0))]
    return None


def still_good(pool, path, taken):
    """The file's puzzles, with None for each that fails now, or is of a kind that has enough."""
    found = [
        candidate(step["scenario"]) for step in tomllib.loads(path.read_text("utf-8"))["steps"]
    ]
    for one, step in zip(found, pool.map(checked, found), strict=True):
        is_kept = step and taken[one.kind] < OF_A_KIND
        taken.update([one.kind] if is_kept else [])
        yield step if is_kept else None


def main():
    paths = {
        grade: courses.LESSON_FILES[at] for at, grade in zip(courses.PUZZLES, GRADES, strict=True)
    }
    ids, newest = {}, max(1000, *chain(*courses.PUZZLE_IDS.values()))
    with ProcessPoolExecutor() as pool:
        taken = Counter()
        steps = {grade: [*still_good(pool, path, taken)] for grade, path in paths.items()}
        fresh = count(newest + 1)
        for number, grade in zip(courses.PUZZLES, GRADES, strict=True):
            places = zip(courses.PUZZLE_IDS[number], steps[grade], strict=True)
            ids[str(number)] = [old if step else next(fresh) for old, step in places]
        new = iter(find_steps(pool, [*chain(*steps.values())].count(None), taken))
        steps = {grade: [step or next(new) for step in places] for grade, places in steps.items()}
    for grade, (title, about) in GRADES.items():
        lesson = {
            "version": 0,
            "title": title,
            "about": about,
            "board": BOARD,
            "steps": steps[grade],
        }
        paths[grade].write_bytes(b"# Written by tools/puzzles.py.\n" + lesson_toml(lesson))
    courses.PUZZLE_IDS_FILE.write_text(json.dumps(ids) + "\n", "utf-8")


if __name__ == "__main__":
    main()
