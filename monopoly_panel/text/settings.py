"""A game's settings in words."""

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.text.language import Language


def timer_words(say: Language, seconds: int) -> str:
    return say("{count} seconds", count=seconds) if seconds else say("Off")


def settings_rows(say: Language, board: Board, settings: Settings) -> list[tuple[str, str]]:
    money = board.money(settings.starting_money or board.start_money)
    return [
        (say("Each player starts with"), say.value(money)),
        (say("Auctions"), say("On") if settings.auctions else say("Off")),
        (say("Turn timer"), timer_words(say, settings.turn_timer)),
    ]
