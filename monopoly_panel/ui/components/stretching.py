"""A width for things that have none of their own."""

from typing import Any, ClassVar

import param


class Stretching(param.Parameterized):
    """For a Viewable that is as wide as its place, unless it is given a width, now or later."""

    without_a_width: ClassVar[dict[str, Any]] = {"sizing_mode": "stretch_width"}

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._defaults = {
            name: value for name, value in self.without_a_width.items() if name not in params
        }
        self._stretch()
        self.param.watch(self._stretch, "width")

    def _stretch(self, *_: object) -> None:
        has_width = self.width is not None  # type: ignore[attr-defined]
        for name, value in self._defaults.items():
            if getattr(self, name) == (value if has_width else None):
                setattr(self, name, None if has_width else value)
