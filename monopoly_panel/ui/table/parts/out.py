"""For a player who is bankrupt while the game goes on."""

from functools import partial

from monopoly_panel.coach.standings import standings
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.table.parts.part import Part


class OutOfTheGame(Part):
    _place: tuple[int, int] = -1, 0  # as of that `jump`, as finding it reads the whole history

    @property
    def _applies(self) -> bool:
        return bool(self.model.my_seats) and not self.context.me and self.model.winner is None

    def warning(self) -> str:
        model = self.model
        if not self._applies:
            return ""
        if self._place[0] != model.jump:
            order = standings(model.game)
            self._place = model.jump, 1 + min(map(order.index, model.my_seats))
        place, count = self._place[1], len(model.seats)
        return self.say("You are out, in place {place} of {count}.", place=place, count=count)

    def main_button(self) -> Choice | None:
        driver = self.context.driver
        if not self._applies:
            return None
        skip, why_not = partial(self.context.attempt, driver.hurry), driver.why_not_hurry()
        label = self.say("Skip to the result")
        return Choice(label, skip, self.say.reason(why_not), "primary", key="main")
