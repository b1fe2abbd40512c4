"""What is different in a Jupyter kernel."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import panel as pn

# The cell, and its run, whose output holds Panel's scripts.
_loaded_in: list[tuple[str | None, int]] = []


def _kernel_shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") and not pn.state.served else None


def _running_cell(shell: Any) -> str | None:
    cell: str | None = shell.kernel.get_parent().get("metadata", {}).get("cellId")
    return cell


def set_up_panel() -> None:
    """Load Panel's extension, with nothing from the internet."""
    # Bokeh warns, harmlessly, at the first click on a component that was added to a live page.
    warnings.filterwarnings("ignore", "reference already known")
    if (shell := _kernel_shell()) is None:
        pn.extension()
        return
    # The scripts live in the output of the cell that loaded them, so that cell has to load them
    # again when it is run again. No other cell needs a second copy.
    run = cell, _ = _running_cell(shell), shell.execution_count
    if not _loaded_in or (cell and cell == _loaded_in[0][0] and run != _loaded_in[0]):
        _loaded_in[:] = [run]
        pn.extension(inline=True)


def when_cell_runs_again(callback: Callable[[], None]) -> None:
    """That discards the running cell's output, and Panel does not always hear of it."""
    shell = _kernel_shell()
    if not (cell := shell and _running_cell(shell)):
        return

    def before_run(info: Any) -> None:
        if info.cell_id == cell:
            shell.events.unregister("pre_run_cell", before_run)
            callback()

    shell.events.register("pre_run_cell", before_run)
