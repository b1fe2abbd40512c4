"""How many rounds a time limit leaves, from the pace of the table."""

from monopoly_panel.engine.state import State

# A table's pace is taken to be this at first, and counts as much as so many of its own turns.
USUAL_SECONDS_A_TURN, TURNS_ASSUMED = 15, 4


def with_expected_end(state: State, seconds_played: float | None) -> State:
    """With a time limit, a copy whose last round is the one in which time should run out."""
    if not (total := 60 * state.settings.time_limit) or state.winner is not None:
        return state
    turns = state.turns - 1
    if seconds_played is None:
        # With no clock to read, a game that has outlasted the usual pace is four fifths done.
        seconds_played = min(turns * USUAL_SECONDS_A_TURN, 0.8 * total)
    pace = (seconds_played + TURNS_ASSUMED * USUAL_SECONDS_A_TURN) / (turns + TURNS_ASSUMED)
    playing = state.seats_from(0)
    turns_to_come = (
        sum(seat <= state.turn for seat in playing) + max(0, total - seconds_played) / pace
    )
    return with_last_round(state, state.round + int(turns_to_come / len(playing)))


def with_last_round(state: State, last_round: int) -> State:
    if state.last_round and state.last_round <= last_round:
        return state
    paced = state.copy()
    paced.last_round = last_round
    return paced
