"""What the models share."""

from typing import Any

import param


class Model(param.Parameterized):
    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def publish(self, **values: object) -> None:
        """Set those constant parameters that differ. They are constant: only the game sets them."""
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        if changed:
            with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
                self.param.update(**changed)
