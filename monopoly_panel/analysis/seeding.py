"""Seeds the random generators that users' code draws from, so that a game can be played again."""

import inspect
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from monopoly_panel.bots.bot import FunctionBot
from monopoly_panel.engine.luck import derived_seed

MAX_DEPTH = 6


@contextmanager
def seeded(code: Sequence[object], seed: int) -> Iterator[None]:
    """Seed the global generators, and any that these bots or functions hold. Restore them after."""
    if not code:
        yield
        return
    import numpy as np  # noqa: PLC0415 - slow to import

    with ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        restore.callback(np.random.set_state, np.random.get_state())
        kinds = random.Random, np.random.RandomState, np.random.Generator
        for number, generator in enumerate(_held_by(code, kinds)):
            own = derived_seed(seed, number)
            if isinstance(generator, np.random.Generator):
                bits = generator.bit_generator
                restore.callback(setattr, bits, "state", bits.state)
                bits.state = type(bits)(own).state
            elif isinstance(generator, np.random.RandomState):
                restore.callback(generator.set_state, generator.get_state())
                generator.seed(own % 2**32)
            elif not isinstance(generator, random.SystemRandom):
                restore.callback(generator.setstate, generator.getstate())
                generator.seed(own)
        random.seed(derived_seed(seed, "random"))
        np.random.seed(derived_seed(seed, "numpy") % 2**32)
        yield


def _held_by(code: Iterable[object], kinds: tuple[type, ...]) -> list[Any]:
    """The objects of these kinds that the code can reach, in the same order in any process."""
    seen: dict[int, object] = {}
    level = [*code, *(part for thing in code for part in _attributes_of(thing))]
    for _ in range(MAX_DEPTH + 1):
        fresh = {id(thing): thing for thing in level if id(thing) not in seen}
        seen |= fresh
        level = [part for thing in fresh.values() for part in _parts_of(thing)]
    return [thing for thing in seen.values() if isinstance(thing, kinds)]


def _parts_of(thing: Any) -> Iterator[object]:
    """A function's globals, closure and defaults, or an object's attributes and methods."""
    if isinstance(thing, FunctionBot):
        yield thing.function
    elif isinstance(thing, partial):
        yield from (thing.func, *thing.args, *thing.keywords.values())
    elif isinstance(thing, staticmethod | classmethod):
        yield thing.__func__
    elif inspect.ismethod(thing):
        yield from (thing.__func__, thing.__self__)
    elif inspect.isfunction(thing):
        if _is_users(thing.__module__):
            yield from (thing.__globals__.get(name) for name in sorted(_names_in(thing.__code__)))
            yield from (*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values())
            for cell in thing.__closure__ or ():
                with suppress(ValueError):  # it is empty
                    yield cell.cell_contents
    else:
        holders = thing.__mro__ if isinstance(thing, type) else (thing, *type(thing).__mro__)
        for holder in holders:
            name = (
                holder.__name__ if inspect.ismodule(holder) else getattr(holder, "__module__", "")
            )
            if _is_users(name):
                yield from _attributes_of(holder)


def _attributes_of(thing: object) -> list[object]:
    return [part for _, part in sorted(getattr(thing, "__dict__", {}).items())]


def _names_in(code: Any) -> set[str]:
    inner = (_names_in(constant) for constant in code.co_consts if inspect.iscode(constant))
    return set(code.co_names).union(*inner)


def _is_users(module_name: object) -> bool:
    package = str(module_name).partition(".")[0]
    if package in ("", "monopoly_panel") or package in sys.stdlib_module_names - {"__main__"}:
        return False
    return "-packages" not in str(getattr(sys.modules.get(package), "__file__", ""))
