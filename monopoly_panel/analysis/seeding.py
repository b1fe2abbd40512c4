"""Seeds the random generators that users' code draws from, so that a game can be played again."""

import gc
import inspect
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from monopoly_panel.bots.bot import FunctionBot
from monopoly_panel.engine.luck import derived_seed

MAX_DEPTH = 12
MAX_ITEMS = 16  # a longer list or dict is taken for data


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


def _parts_of(thing: Any) -> Iterable[object]:
    """What a function can name, or an object's attributes and methods."""
    match thing:
        case FunctionBot():
            return [thing.function]
        case partial():
            return [thing.func, thing.args, thing.keywords]
        case staticmethod() | classmethod() | MethodType():
            return [thing.__func__, getattr(thing, "__self__", None)]
        case FunctionType():
            names = sorted(_names_in(thing.__code__)) if is_users(thing.__module__) else ()
            own = (thing.__defaults__, thing.__kwdefaults__, *(thing.__closure__ or ()))
            return [*map(thing.__globals__.get, names), *own]
        case CellType():
            return gc.get_referents(thing)
        case list() | tuple() | dict():
            items = thing.values() if isinstance(thing, dict) else thing
            return items if len(items) <= MAX_ITEMS else ()
        case ModuleType():
            return _attributes_of(thing) if is_users(thing.__name__) else ()
    holders = thing.__mro__ if isinstance(thing, type) else (thing, *type(thing).__mro__)
    users = (holder for holder in holders if is_users(getattr(holder, "__module__", "")))
    return [part for holder in users for part in _attributes_of(holder)]


def _attributes_of(thing: object) -> list[object]:
    return [part for _, part in sorted(getattr(thing, "__dict__", {}).items())]


def _names_in(code: Any) -> set[str]:
    inner = (_names_in(constant) for constant in code.co_consts if inspect.iscode(constant))
    return set(code.co_names).union(*inner)


def is_users(module_name: object) -> bool:
    """Whether the module is the user's own code, and no library's."""
    package = str(module_name).partition(".")[0]
    if package in ("", "monopoly_panel") or package in sys.stdlib_module_names - {"__main__"}:
        return False
    return package == "__main__" or "-packages" not in str(
        getattr(sys.modules.get(package), "__file__", "")
    )
