"""The maker's form for a step's position."""

from collections.abc import Callable
from functools import partial

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.board import ASSETS, DECKS, HOTEL, JAIL, STREETS
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, State
from monopoly_panel.formats.lessons import scenario_step
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.documents import Json
from monopoly_panel.text.language import Language
from monopoly_panel.text.names import BOT_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, box, html, on_change, styled
from monopoly_panel.ui.table.dialogs.deed import buildings_words

Attempt = Callable[..., None]
NOBODY = MORTGAGED = -1
IN_JAIL = -1


class PositionForm:
    """Its lists stay, and keep the focus."""

    def __init__(self, say: Language, maker: LessonMaker, attempt: Attempt) -> None:
        self._say, self._maker, self._attempt = say, maker, attempt
        self.position, self._seat = min(ASSETS), 0
        self._typed_for: object = None
        self._deed = Picker(say("Deed"), self.pick)
        self._owner = Picker(say("Owner"), partial(self._set_up, self._give))
        self._level = Picker(say("Buildings"), partial(self._set_up, self._build))
        self._player = Picker(say("Player"), self._pick_player)
        self._place = Picker(say("Stands on"), partial(self._set_up, self._stand))
        self._cards = Picker(
            say("Jail cards"), partial(self._set_up, partial(self._put, "jail_cards"))
        )
        self._turn = Picker(
            say("Whose turn"), partial(self._set_up, lambda seat, it: it.update(turn=seat))
        )
        self._tops = {
            it: Picker("", partial(self._set_up, partial(self._stack, it))) for it in DECKS
        }
        self._lead, self._fields, self._buttons = html(), box("pair"), Choices()
        self._parts: list[Viewable] = [
            self._lead,
            self._deed.widget,
            box("pair", self._owner.widget, self._level.widget),
            box("pair", self._player.widget, self._turn.widget),
            self._fields,
            box("pair", self._place.widget, self._cards.widget),
            box("pair", *(it.widget for it in self._tops.values())),
            self._buttons,
        ]

    def pick(self, position: int) -> None:
        if position in ASSETS:
            self.position = position
            self._maker.go_to(self._maker.step)

    def _pick_player(self, seat: int) -> None:
        self._seat = seat
        self._maker.go_to(self._maker.step)

    def draw(self) -> list[Viewable]:
        say, maker = self._say, self._maker
        if maker.start is None:
            afresh = Choice(say("Set up a new position"), partial(self._attempt, maker.set_up, len))
            return [Choices([afresh])]
        state, is_own = maker.start.state, "scenario" in maker.this_step or not maker.step
        self._seat = min(self._seat, len(state.players) - 1)
        lead = say(
            "Press a deed on the board to give it an owner. The first player is the learner."
        )
        if not is_own:
            lead = say("This step goes on from the one before. Change anything to set it up anew.")
        self._lead.object = markup.text(lead, "muted")
        places = {
            f"{say.number(at)}. {say.value(it)}": at for at, it in enumerate(state.board.spaces)
        }
        seats = {f"{say.number(it.seat + 1)}. {it.name}": it.seat for it in state.players}
        self._draw_deed(state, places, seats)
        self._draw_player(state, places, seats)
        self._draw_cards()
        most = say("A game has at most {most} players.", most=MAX_PLAYERS) * (
            len(seats) == MAX_PLAYERS
        )
        least = say("At least two players must still be in the game.") * (len(seats) == MIN_PLAYERS)
        buttons = [
            Choice(say("Add player"), partial(self._attempt, maker.set_up, self._add), most),
            Choice(say("Remove player"), partial(self._attempt, maker.set_up, self._remove), least),
        ]
        if is_own and maker.step:
            go_on = partial(self._attempt, maker.change_step, "scenario")
            buttons.append(Choice(say("Go on from the step before"), go_on))
        self._buttons.offer(buttons)
        return self._parts

    def _draw_deed(self, state: State, places: dict[str, int], seats: dict[str, int]) -> None:
        say, at = self._say, self.position
        owner = state.owners[at]
        self._deed.show({name: it for name, it in places.items() if it in ASSETS}, at)
        self._owner.show({say("The bank"): NOBODY} | seats, NOBODY if owner is None else owner)
        built = range(1, HOTEL + 1) if at in STREETS else ()
        levels = {say("None"): 0, say("Mortgaged"): MORTGAGED} | {
            buildings_words(say, it): it for it in built
        }
        self._level.show(
            {say("None"): 0} if owner is None else levels,
            MORTGAGED if at in state.mortgaged else state.buildings[at],
        )

    def _draw_player(self, state: State, places: dict[str, int], seats: dict[str, int]) -> None:
        say, player = self._say, state.players[self._seat]
        self._player.show(seats, player.seat)
        self._turn.show(seats, state.turn)
        jailed = {say("Locked up {in_jail}", **state.board.names): IN_JAIL}
        self._place.show(places | jailed, IN_JAIL if player.in_jail else player.position)
        self._cards.show(
            {say.number(it): it for it in sorted({0, 1, 2, player.jail_cards})}, player.jail_cards
        )
        if self._typed_for == self._whose():
            return
        self._typed_for, fields = self._whose(), []
        for key, label in {"name": say("Name"), "cash": say("Cash")}.items():
            fields.append(
                styled(pn.widgets.TextInput, label=label, value=str(getattr(player, key)))
            )
            on_change(fields[-1], partial(self._type_in, key), "value_input")
        self._fields.objects = fields

    def _whose(self) -> object:
        """While this stays, the fields stay, with whatever is being typed."""
        assert self._maker.start
        player = self._maker.start.players[self._seat]
        return self._maker.step, player.seat, player.name, player.cash

    def _draw_cards(self) -> None:
        say, maker, steps = self._say, self._maker, self._maker.data["steps"]
        scenario, cards = (
            steps[scenario_step(steps, maker.step)].get("scenario", {}),
            self._cards_of_board(),
        )
        for deck, picker in self._tops.items():
            texts = (say.card(maker.board, it) for it in maker.board.deck(deck))
            options = {say("any"): NOBODY} | {
                f"{say.number(at + 1)}. {it}": at for at, it in enumerate(texts)
            }
            top = scenario.get(deck, [None])[0]
            picker.widget.label = say("Next card of {deck}", deck=maker.board.names[deck])
            picker.show(options, cards[deck].index(top) if top in cards[deck] else NOBODY)

    def _cards_of_board(self) -> Json:
        return self._maker.board.to_dict(stories=True)

    # Each of these changes a scenario

    def _set_up(self, change: Callable[[int, Json], object], value: int) -> None:
        self._attempt(self._maker.set_up, partial(change, value))
        self._maker.go_to(self._maker.step)  # a refused choice goes back

    def _type_in(self, key: str, typed: str) -> None:
        self._attempt(self._maker.set_up, partial(self._put, key, typed), True)
        self._typed_for = self._whose()

    def _put(self, key: str, value: object, scenario: Json) -> None:
        scenario["players"][self._seat][key] = value

    def _stand(self, position: int, scenario: Json) -> None:
        is_jailed = position == IN_JAIL
        where = {"position": JAIL if is_jailed else position, "in_jail": is_jailed, "jail_rolls": 0}
        scenario["players"][self._seat] |= where

    def _give(self, owner: int, scenario: Json) -> None:
        """A group that is split loses its buildings."""
        assets, key = scenario["assets"], str(self.position)
        for at in self._maker.board.family[self.position]:
            assets.get(str(at), {}).pop("buildings", None)
        assets[key] = assets.get(key, {}) | {"owner": owner}
        if owner == NOBODY:
            del assets[key]

    def _build(self, level: int, scenario: Json) -> None:
        """A building brings the rest of its group with it."""
        assets = scenario["assets"]
        owner = assets[key := str(self.position)]["owner"]
        for at in map(str, self._maker.board.family[self.position] if level > 0 else ()):
            assets[at] = {"owner": owner, "buildings": assets.get(at, {}).get("buildings", 0)}
        assets[key] = {"owner": owner, "buildings": max(0, level), "mortgaged": level == MORTGAGED}

    def _stack(self, deck: str, index: int, scenario: Json) -> None:
        scenario[deck] = [] if index == NOBODY else [self._cards_of_board()[deck][index]]

    def _add(self, scenario: Json) -> None:
        taken = {it["name"] for it in scenario["players"]}
        self._seat = len(scenario["players"])
        scenario["players"].append({"name": next(it for it in BOT_NAMES if it not in taken)})

    def _remove(self, scenario: Json) -> None:
        seat, turn = self._seat, scenario.get("turn", 0)
        del scenario["players"][seat]
        scenario["turn"] = 0 if turn == seat else turn - (turn > seat)
        scenario["assets"] = {
            at: row | {"owner": row["owner"] - (row["owner"] > seat)}
            for at, row in scenario["assets"].items()
            if row["owner"] != seat
        }
