"""The colours and the grid that every picture of a game shares."""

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
# Each is dark enough to carry a white token.
SEAT_COLOURS = (
    *("#c81e3a", "#1463b8", "#0b7a4b", "#7a35b0"),
    *("#b85400", "#0a7684", "#bd1f83", "#4d4a45"),
)


def group_variables(colours: dict[str, str]) -> dict[str, str]:
    return {f"group-{name.replace('_', '-')}": colour for name, colour in colours.items()}


def declarations(variables: dict[str, str]) -> str:
    """The colours as CSS declarations, which the embedding page can override."""
    return "".join(f"--{name}:var(--monopoly-{name},{value});" for name, value in variables.items())


# On a page each is a CSS variable, so that its owner can choose another.
VARIABLES = {f"seat-{at}": colour for at, colour in enumerate(SEAT_COLOURS, start=1)}
VARIABLES |= group_variables(GROUP_COLOURS)
SEAT_CSS = tuple(f"var(--seat-{at})" for at, _ in enumerate(SEAT_COLOURS, start=1))
GROUP_CSS = {name: f"var(--group-{name.replace('_', '-')})" for name in GROUP_COLOURS}


def grid_cell(position: int) -> tuple[int, int]:
    """A space's column and row, each from 0 to 10, with GO at the bottom right."""
    side, along = divmod(position, 10)
    return ((10 - along, 10), (0, 10 - along), (along, 0), (10, along))[side]
