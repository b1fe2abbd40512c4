"""What each private override saves: `python -m tests.benchmarks.panel_internals`."""

import time

import param
from bokeh.document import Document
from panel.custom import JSComponent

from monopoly_panel.models.model import batch
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.ui.components.component import Component, Data
from tests.benchmarks.simulator_speed import seconds_for_a_step

SCRIPT = "export function render() {}"
TIMES = 2000


class Plain(JSComponent):
    scene = param.Dict()
    _esm = SCRIPT

    def put(self, scene):
        self.scene = scene


class Ours(Component):
    scene = Data({})
    _esm = SCRIPT


def steps(work, times=TIMES):
    began = time.process_time()
    for number in range(times):
        work(number)
    return (time.process_time() - began) / times / seconds_for_a_step()


def main():
    for kind in (Plain, Ours):
        component, document = kind(), Document()
        document.add_root(component.get_root(document))
        update = steps(lambda at, target=component: target.put(scene={"move": at, "dice": [1, 2]}))
        making = steps(lambda _, kind=kind: kind().get_root(), TIMES // 10)
        print(f"{kind.__name__}: {update:,.0f} steps to update, {making:,.0f} to make and render")
    player = PlayerModel()

    def write_publicly(at):
        with param.edit_constant(player):
            player.cash = at

    with batch():
        ours = steps(lambda at: player.publish(cash=at))
    print(
        f"A constant: {steps(write_publicly):,.0f} steps by edit_constant, {ours:,.0f} by publish"
    )


if __name__ == "__main__":
    main()
