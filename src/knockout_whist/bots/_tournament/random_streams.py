"""The check that a bot does not replay one random stream in every game.

Such a bot's games are correlated, so its win rate is biased and its confidence interval is too
narrow. From its moves alone, it can't be told from a deterministic bot that keeps state. So the
check reads the states of the standard random generators. It never copies or changes the bot.
"""

import gc
import pickle
import random
import sys
from collections import deque
from types import FunctionType, ModuleType
from typing import Any, Final

from .._playing import Bot

# These two limits keep the search quick for a bot that holds a large model or table.
_MAX_VISITED_OBJECTS: Final = 2000
_MAX_REFERENTS_PER_OBJECT: Final = 200
_WARM_UP_GAME_COUNT: Final = 8

type _Generator = Any
"""A `Random`, a NumPy `BitGenerator`, or the name of a module that has a global generator."""


class StreamReplayCheck:
    """Detects a generator that a game drew from, and that a later game's bot starts again.

    A generator that no game draws from is harmless, such as one that only initializes weights.
    The first few games are recorded, and later ones with exponential backoff.
    """

    def __init__(self) -> None:
        self._game_count = 0
        self._recorded_seed: int | None = None
        self._initial_states: list[tuple[_Generator, object]] = []
        self._used_states: set[object] = set()

    def finish_game(self) -> None:
        """Note which generators the last game drew from. Call this before creating the next bot."""
        for generator, initial_state in self._initial_states:
            if _get_state(generator) != initial_state:
                self._used_states.add(initial_state)

    def start_game(self, bot: Bot, seed: int) -> _Generator | None:
        """Record the new `bot` and return `None`, or return the generator that it would replay."""
        is_new_seed = seed != self._recorded_seed  # The same seed should give the same stream.
        self._game_count += is_new_seed
        is_due = self._game_count <= _WARM_UP_GAME_COUNT or self._game_count.bit_count() == 1
        if not is_due and not self._used_states:
            self._initial_states = []
            return None
        global_generators = [name for name in ("random", "numpy.random") if name in sys.modules]
        generators = [*find_generators(bot), *global_generators]
        states = [(generator, _get_state(generator)) for generator in generators]
        for generator, state in states:
            if is_new_seed and state in self._used_states:
                return generator
        self._recorded_seed = seed
        self._initial_states = states if is_due else []
        self._used_states = set()
        return None


def find_generators(bot: object) -> list[_Generator]:
    """Return the `random` and NumPy generators that `bot` holds, by breadth-first search."""
    generator_types: tuple[type, ...] = (random.Random,)
    if numpy_random := sys.modules.get("numpy.random"):
        # Both `Generator` and `RandomState` draw from a `BitGenerator`.
        generator_types += (numpy_random.BitGenerator,)
    generators = []
    queue, visited_ids = deque([bot]), set[int]()
    while queue and len(visited_ids) < _MAX_VISITED_OBJECTS:
        value = queue.popleft()
        value_type = type(value)  # `isinstance` would run a proxy's `__class__` property.
        if id(value) in visited_ids or issubclass(value_type, type | ModuleType):
            continue
        visited_ids.add(id(value))
        if issubclass(value_type, generator_types):
            generators.append(value)
        elif type(value) is FunctionType:  # Its globals would lead to the whole program.
            queue += [value.__closure__, value.__defaults__]
        elif len(referents := gc.get_referents(value)) <= _MAX_REFERENTS_PER_OBJECT:
            queue += referents
    return generators


def _get_state(generator: _Generator) -> object:
    """Return the current state of `generator`, as a hashable value."""
    if isinstance(generator, random.Random):
        return random.Random.getstate(generator)  # The override in `SystemRandom` raises.
    if generator == "random":
        return random.getstate()
    if generator == "numpy.random":
        generator = sys.modules[generator].get_bit_generator()
    return pickle.dumps(generator.state)
