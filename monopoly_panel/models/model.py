"""What the models share."""

from typing import Any

import param


class Model(param.Parameterized):
    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def publish(self, **values: object) -> None:
        """Set the parameters that differ, constant ones too, and wake no watcher of the rest."""
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        if changed:
            with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
                self.param.update(**changed)
