"""Where a visitor goes next."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from monopoly_panel.engine.timeline import Progress


@dataclass(frozen=True)
class Route:
    """A screen's name, and what it is built from."""

    screen: str = "home"
    arguments: Mapping[str, Any] = field(default_factory=dict)


# For a screen that needs long work first. It may raise RefusalError.
Search = Callable[[Progress], Awaitable[Route]]
