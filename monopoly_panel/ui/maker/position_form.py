"""The maker's form for a step's position."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable

from monopoly_panel.engine.board import ASSETS, DECKS, HOTEL, STREETS, Board
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, Player, State
from monopoly_panel.models import scenario_edits as edits
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, Select, box, data_field, html
from monopoly_panel.ui.maker.tab import MakerTab
from monopoly_panel.ui.table.dialogs.deed import buildings_words

Offer = tuple[dict[str, int], int]  # a list's options, and the one that is chosen


class PositionForm(MakerTab):
    position = param.Integer(min(ASSETS), doc="The deed that is being set up.")
    seat = param.Integer(doc="The player who is being set up.")

    _in_fields: tuple[object, ...] = ()

    def __panel__(self) -> Viewable:
        def picker(label: str, offered: object, use: Callable[..., object], *first: Any) -> Picker:
            return Picker(label, partial(use, *first), offered=offered)

        say, of_deed, of_player = self.say, self._edit_deed, self._edit_player
        owner = picker(say("Owner"), self._owners, of_deed, edits.set_owner)
        level = picker(say("Buildings"), self._levels, of_deed, edits.set_buildings)
        player = picker(say("Player"), self._players, setattr, self, "seat")
        turn = picker(say("Whose turn"), self._turns, self._edit, edits.set_turn)
        place = picker(say("Stands on"), self._places, of_player, edits.set_position)
        cards = picker(say("Jail cards"), self._jail_cards, of_player, edits.set_jail_cards)
        form = box(
            "",
            html(self._lead),
            Select.from_param(self.param.position, label=say("Deed"), options=self._deeds),
            box("pair", owner, level),
            box("pair", player, turn),
            box("pair", objects=self._fields),
            box("pair", place, cards),
            box("pair", *map(self._next_card_picker, DECKS)),
            visible=self.maker.param.start.rx.is_not(None),
        )
        return box("", form, Choices(self._buttons))

    @property
    def _state(self) -> State:
        if self.maker.start is None:
            raise param.Skip  # the form is hidden
        return self.maker.start.state

    @property
    def _player(self) -> Player:
        """The last one, if `seat` has been removed."""
        return self._state.players[: self.seat + 1][-1]

    @property
    def _has_own_position(self) -> bool:
        return "scenario" in self.maker.this_step or not self.maker.step

    def _seats(self) -> dict[str, int]:
        players, number = self._state.players, self.say.number
        return {f"{number(player.seat + 1)}. {player.name}": player.seat for player in players}

    def _spaces(self) -> dict[str, int]:
        say, spaces = self.say, enumerate(self.maker.board.spaces)
        return {
            f"{say.number(position)}. {say.value(space)}": position for position, space in spaces
        }

    @param.depends("maker.data", "maker.step")
    def _lead(self) -> str:
        say = self.say
        return markup.text(
            say("Press a deed on the board to give it an owner. The first player is the learner.")
            if self._has_own_position
            else say("This step goes on from the one before. Change anything to set it up anew."),
            "muted",
        )

    @param.depends("maker.board")
    def _deeds(self) -> dict[str, int]:
        return {name: position for name, position in self._spaces().items() if position in ASSETS}

    @param.depends("maker.start", "maker.revision", "position")
    def _owners(self) -> Offer:
        owner = self._state.owners[self.position]
        options = {self.say("The bank"): edits.BANK} | self._seats()
        return options, edits.BANK if owner is None else owner

    @param.depends("maker.revision", "position")
    def _levels(self) -> Offer:
        say, state, position = self.say, self._state, self.position
        options = {say("None"): 0}
        if state.owners[position] is not None:
            levels = range(1, HOTEL + 1) if position in STREETS else ()
            options[say("Mortgaged")] = edits.MORTGAGED
            options |= {buildings_words(say, level): level for level in levels}
        return options, edits.MORTGAGED if position in state.mortgaged else state.buildings[
            position
        ]

    @param.depends("maker.start", "seat")
    def _players(self) -> Offer:
        return self._seats(), self._player.seat

    @param.depends("maker.start", "maker.revision")
    def _turns(self) -> Offer:
        return self._seats(), self._state.turn

    @param.depends("maker.revision", "seat")
    def _places(self) -> Offer:
        jailed = {self.say("Locked up {in_jail}", **self.maker.board.names): edits.IN_JAIL}
        player = self._player
        return self._spaces() | jailed, edits.IN_JAIL if player.in_jail else player.position

    @param.depends("maker.revision", "seat")
    def _jail_cards(self) -> Offer:
        counts = sorted({0, 1, 2, self._player.jail_cards})
        return {self.say.number(count): count for count in counts}, self._player.jail_cards

    def _next_card_picker(self, deck: str) -> Picker:
        say, maker = self.say, self.maker

        def cards(_revision: int) -> Offer:
            options = {say("any"): edits.ANY_CARD} | {
                f"{say.number(index + 1)}. {say.card(maker.board, card)}": index
                for index, card in enumerate(maker.board.deck(deck))
            }
            top, written = (
                maker.scenario.get(deck, [None])[0],
                maker.board.to_dict(stories=True)[deck],
            )
            return options, written.index(top) if top in written else edits.ANY_CARD

        def pick(index: int) -> None:
            self._edit(edits.set_next_card, maker.board, deck, index)

        def label(board: Board) -> str:
            return say("Next card of {deck}", deck=board.names[deck])

        return Picker(
            maker.param.board.rx.pipe(label), pick, offered=param.bind(cards, maker.param.revision)
        )

    @param.depends("maker.revision", "maker.data")
    def _buttons(self) -> list[Choice]:
        say, maker = self.say, self.maker
        if maker.start is None:
            return [Choice(say("Set up a new position"), partial(self._edit, lambda _: None))]
        count = len(maker.start.players)
        full = say("A game has at most {most} players.", most=MAX_PLAYERS) * (count == MAX_PLAYERS)
        too_few = say("At least two players must still be in the game.") * (count == MIN_PLAYERS)
        buttons = [
            Choice(say("Add player"), self._add_player, full),
            Choice(say("Remove player"), partial(self._edit_player, edits.remove_player), too_few),
        ]
        if self._has_own_position and maker.step:
            go_on = self.action(maker.change_step, "scenario")
            buttons.append(Choice(say("Go on from the step before"), go_on))
        return buttons

    def _player_facts(self) -> tuple[object, ...]:
        return self.maker.step, self._player.seat, self._player.name, self._player.cash

    @param.depends("maker.revision", "seat")
    def _fields(self) -> list[Viewable]:
        if self._in_fields == self._player_facts():
            raise param.Skip  # the fields stay, with whatever is being typed
        self._in_fields = self._player_facts()
        return [
            data_field(self.say("Name"), self._player.name, partial(self._type, "name")),
            data_field(self.say("Cash"), self._player.cash, partial(self._type, "cash")),
        ]

    def _type(self, key: str, text: str) -> None:
        """A refused text stays in its field, to be corrected."""
        edit = partial(edits.set_player, seat=self._player.seat, key=key, value=text)
        self.screen.attempt(partial(self.maker.set_up, edit, is_typed=True))
        self._in_fields = self._player_facts()

    def _edit(self, edit: Callable[..., object], *arguments: object) -> None:
        if not self.screen.attempt(self.maker.set_up, lambda scenario: edit(scenario, *arguments)):
            self.maker.go_to(self.maker.step)  # so that the list shows the old choice again

    def _edit_deed(self, edit: Callable[..., object], value: int) -> None:
        self._edit(edit, self.maker.board, self.position, value)

    def _edit_player(self, edit: Callable[..., object], *arguments: object) -> None:
        self._edit(edit, self._player.seat, *arguments)

    def _add_player(self) -> None:
        self._edit(edits.add_player)
        self.seat = len(self._state.players) - 1
