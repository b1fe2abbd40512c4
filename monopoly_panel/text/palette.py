"""The colours, tokens and names that every picture of a game shares."""

from monopoly_panel.engine.messages import N_

GROUP_COLOURS = {
    "brown": "#9a5f36",
    "light_blue": "#8fd0ee",
    "pink": "#e664a8",
    "orange": "#f5901e",
    "red": "#de3a35",
    "yellow": "#f6d32d",
    "green": "#249a58",
    "dark_blue": "#2f55b8",
}
COLOUR_NAMES = {
    "brown": N_("Brown"),
    "light_blue": N_("Light blue"),
    "pink": N_("Pink"),
    "orange": N_("Orange"),
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "dark_blue": N_("Dark blue"),
}
# Each is dark enough to carry a white token.
SEAT_COLOURS = (
    *("#c81e3a", "#1463b8", "#0b7a4b", "#7a35b0"),
    *("#b85400", "#0a7684", "#bd1f83", "#4d4a45"),
)
TOKENS = {
    "rickshaw": N_("Rickshaw"),
    "boat": N_("Boat"),
    "tiger": N_("Tiger"),
    "hilsa": N_("Hilsa"),
    "lily": N_("Water lily"),
    "kite": N_("Kite"),
    "tea": N_("Tea cup"),
    "mango": N_("Mango"),
}
LEVEL_NAMES = {"easy": N_("Easy bot"), "normal": N_("Normal bot"), "hard": N_("Hard bot")}
# Birds of Bangladesh.
BOT_NAMES = ("Doyel", "Moyna", "Shalik", "Tuntuni", "Bulbuli", "Kokil", "Babui", "Tiya")


def grid_cell(position: int) -> tuple[int, int]:
    """A space's column and row, each from 0 to 10, with GO at the bottom right."""
    side, along = divmod(position, 10)
    return ((10 - along, 10), (0, 10 - along), (along, 0), (10, along))[side]
