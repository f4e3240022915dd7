"""Creating the bot for each game of a tournament or of `solo_env`.

No generic copy is correct for every object. So a bot is either created by its author's code (its
class or its `spawn` method) or shared between games, in which case it must not mutate. A
created bot must not replay the random stream of an earlier game.
"""

import functools
import inspect
import io
import pickle
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from ... import Action, PlayerView
from ..._values.errors import SetupError
from ..._values.validation import build_type_error
from .._playing import Bot, add_note, get_bot_name
from .random_streams import StreamReplayCheck, find_generators

type BotOrClass = Bot | type[Any]


class BotFactory:
    """A factory for each game's bot, which rejects a shared object that mutates during play.

    Mutation is detected by comparing pickles. That is slow, so the check runs on the first move
    and then with exponential backoff.
    """

    def __init__(self, bot: BotOrClass, *, learning: bool = False) -> None:
        """Wrap `bot`, a function, a class or a callable object.

        If `learning` is true, the caller may update `bot` between moves, so each check compares
        the pickles from just before and just after one move.

        Raises:
            TypeError: `bot` is not callable.
            SetupError: `bot` needs the mutation check but cannot be pickled.
        """
        if not callable(bot):
            raise build_type_error("Each bot", "a function, a class or a callable object", bot)
        self._prototype: Any = bot
        self._is_learning = learning
        self._move_count = 0
        self._next_check_move = 0
        bot_type = bot if isinstance(bot, type) else type(bot)
        spawn = getattr(bot_type, "spawn", None)
        self._has_spawn = callable(spawn)
        # The library's `spawn` is a shallow copy, so games would share a subclass's attributes.
        self._inherits_shallow_spawn = (
            self._has_spawn
            and _is_defined_in_library(spawn)
            and not _is_defined_in_library(bot_type)
        )
        is_exempt = isinstance(bot, type | FunctionType) or _is_defined_in_library(bot_type)
        shares_state = self._inherits_shallow_spawn or not self._has_spawn
        self._needs_mutation_check = shares_state and not is_exempt
        is_created_per_game = isinstance(bot, type) or self._has_spawn
        needs_replay_check = is_created_per_game and not _is_defined_in_library(bot_type)
        self._replay_check = StreamReplayCheck() if needs_replay_check else None
        self._initial_snapshot = b""
        if self._needs_mutation_check and not learning:
            self._initial_snapshot = self._take_snapshot()

    def create_bot(self, seed: int) -> Bot:
        """Return the bot for one game, passing `seed` to its `spawn` method if it has one.

        Raises:
            TypeError: The class or `spawn` returned something that is not a bot.
            SetupError: An inherited `spawn` returned an instance of a base class, or the bot
                would replay the random stream of an earlier game that had a different `seed`.
        """
        if self._replay_check:
            self._replay_check.finish_game()
        try:
            bot = self._instantiate_bot(seed)
        except BaseException as error:
            name = get_bot_name(self._prototype)
            add_note(error, f"Raised while creating the bot {name} with spawn seed {seed}.")
            raise
        if self._replay_check and (generator := self._replay_check.start_game(bot, seed)):
            raise self._build_replay_error(generator)
        if self._needs_mutation_check:
            bot = functools.partial(self._call_with_mutation_check, bot)
            vars(bot)["__name__"] = get_bot_name(self._prototype)
        return bot

    def check_not_mutated(self) -> None:
        """Raise `SetupError` if a shared bot has mutated since this factory was created."""
        if self._needs_mutation_check:
            self._check_snapshot(self._initial_snapshot)

    def _instantiate_bot(self, seed: int) -> Bot:
        """Return the result of the prototype's constructor and `spawn(seed)`, where it has them."""
        is_class = isinstance(self._prototype, type)
        instance = self._prototype() if is_class else self._prototype
        bot: Bot = instance.spawn(seed) if self._has_spawn else instance
        if is_class and self._inherits_shallow_spawn:
            # Copy the seeded state into the new instance, whose attributes may refer back to it.
            vars(instance).update(vars(bot))
            bot = instance
        if isinstance(bot, type) or not callable(bot):
            name = get_bot_name(self._prototype)
            raise build_type_error(f"The object created by {name}", "a bot", bot)
        is_base_class_instance = type(bot) in type(instance).__mro__[1:]
        if is_base_class_instance and "spawn" not in vars(type(instance)):
            name = type(instance).__name__
            raise SetupError(
                f"Bot {name} inherits a spawn method that returns its base class "
                f"{type(bot).__name__}. Override spawn(seed) to return an instance of {name}."
            )
        return bot

    def _call_with_mutation_check(self, bot: Bot, view: PlayerView) -> Action:
        """Return `bot(view)`. Raise `SetupError` if a check is due and finds a mutation."""
        self._move_count += 1
        if self._move_count < self._next_check_move:
            return bot(view)
        expected_snapshot = self._take_snapshot() if self._is_learning else self._initial_snapshot
        action = bot(view)
        self._check_snapshot(expected_snapshot)
        # A check of a single move misses mutations in other moves, so it backs off more slowly.
        interval = self._move_count // 8 if self._is_learning else self._move_count
        self._next_check_move = self._move_count + interval
        return action

    def _check_snapshot(self, expected_snapshot: bytes) -> None:
        """Raise `SetupError` if the shared state no longer matches `expected_snapshot`."""
        if self._take_snapshot() != expected_snapshot:
            raise self._build_shared_state_error(
                "mutated its state during play (its pickle changed)",
                "If its state is meant to last from game to game, spawn can return self.",
            )

    def _take_snapshot(self) -> bytes:
        """Return a pickle of the state that games share, or raise `SetupError` if that fails."""
        buffer = io.BytesIO()
        pickler = _SnapshotPickler(buffer, pickle.HIGHEST_PROTOCOL)
        is_copied = self._inherits_shallow_spawn
        pickler.forbidden_object = self._prototype if is_copied else None
        try:
            pickler.dump(self._prototype.spawn(0) if is_copied else self._prototype)
        except Exception as error:
            raise self._build_shared_state_error(
                f"cannot be checked for mutation ({error})",
                "If it never changes during play, spawn can return self.",
            ) from error
        return buffer.getvalue()

    def _build_shared_state_error(self, problem: str, return_self_remedy: str) -> SetupError:
        """Return an error that states `problem`, with only the remedies that suit this bot."""
        bot = self._prototype
        is_wrapper = isinstance(bot, functools.partial | MethodType | BuiltinFunctionType)
        if is_wrapper:
            verb = "Pass an object that defines"
        else:
            verb = "Override" if self._has_spawn else "Define"
        message = (
            f"Bot {get_bot_name(bot)} {problem}. {verb} spawn(seed) to return a new bot for each "
            f"game, with any random generator seeded from seed. {return_self_remedy}"
        )
        if not is_wrapper and _takes_no_arguments(type(bot)) and not find_generators(bot):
            message += " If it uses no random numbers, you can pass its class instead."
        return SetupError(message)

    def _build_replay_error(self, generator: object) -> SetupError:
        """Return the error for a bot whose games all start `generator` in the same state."""
        bot = self._prototype
        if not self._has_spawn:
            remedy = "Define spawn(seed) to return"
        elif "spawn" in vars(bot if isinstance(bot, type) else type(bot)):
            remedy = "Make spawn(seed) return"
        else:
            remedy = "Override the inherited spawn(seed) to return"
        remedy += " a bot whose random generators are all seeded from seed."
        if isinstance(generator, str):
            remedy += f" Use a generator of its own, and remove its call to {generator}.seed."
        return SetupError(
            f"Bot {get_bot_name(bot)} replays the same random numbers in every game, which would "
            f"bias the results. {remedy}"
        )


def _takes_no_arguments(cls: type) -> bool:
    """Return whether `cls` has no constructor parameters, whose values `cls()` would lose."""
    try:
        return not inspect.signature(cls).parameters
    except ValueError, NameError:  # It is an extension type, or an annotation is undefined.
        return False


def _is_defined_in_library(definition: object) -> bool:
    """Return whether the class or function `definition` belongs to this package."""
    return str(getattr(definition, "__module__", "")).startswith("knockout_whist.")


class _SnapshotPickler(pickle.Pickler):
    """A pickler whose output is only compared, so classes and lambdas need not be importable."""

    forbidden_object: object
    """The original of the shallow copy being pickled. The copy must not refer to it."""

    def reducer_override(self, value: Any) -> Any:
        """Reduce `value` to its `id` if it is a class, or a function with no closure."""
        if value is self.forbidden_object:
            raise ValueError("its attributes refer back to it, so spawn cannot copy it")
        is_plain_function = isinstance(value, FunctionType) and not value.__closure__
        # `int` is the reduction's own callable, so reducing it would recurse forever.
        if is_plain_function or (isinstance(value, type) and value is not int):
            return int, (id(value),)
        return NotImplemented
