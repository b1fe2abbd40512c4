"""The way from a game's replay to its review."""

from collections import deque
from functools import partial

from monopoly_panel.background import in_turn
from monopoly_panel.coach.review import Reviewer
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.game import Game
from monopoly_panel.ui.route import Route, Search

# A whole table asks for the same review at once, and a reload asks again.
_recent = deque[Reviewer](maxlen=16)


def _reviewer_of(game: Game) -> Reviewer:
    for known in _recent:
        if known.game.state == game.state and known.game.history == game.history:
            return known
    _recent.append(Reviewer(game))
    return _recent[-1]


async def find_review(way: Route | Search, progress: Progress) -> Route:
    """If the way leads to a replay. One that is at its start goes to the worst mistake."""
    route = way if isinstance(way, Route) else await way(progress)
    if route.screen != "replay" or "review" in route.arguments:
        return route
    table = route.arguments["table"]
    reviewer = await in_turn(partial(_reviewer_of, table.whole_game()))
    while (share := await in_turn(reviewer.advance)) < 1:
        progress(share)
    review = reviewer.review
    table.go_to(table.move or review.first_look(table.seats))
    return Route("replay", {**route.arguments, "review": review})
