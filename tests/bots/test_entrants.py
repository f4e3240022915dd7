"""Creating each game's bot: it either behaves as its author wrote it, or is rejected."""

import functools
import itertools
import random
import threading
import weakref
from collections import defaultdict

import numpy as np
import pytest
import tournament_fixtures
from tournament_fixtures import (
    SHORT_GAME_RULES,
    choose_action_by_index,
    choose_first_action,
    run_tournament,
)

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots import AdviceBot, RandomBot, SearchBot

executor = tournament_fixtures.executor
process_pool = tournament_fixtures.process_pool

ADVICE_BOT = AdviceBot()
MUTATED_MESSAGE = "mutated its state during play"
UNCHECKABLE_MESSAGE = "cannot be checked for mutation"


def assert_setup_error(bot_name, problem=f"({MUTATED_MESSAGE}|{UNCHECKABLE_MESSAGE})"):
    """Return a context that expects a `SetupError` with `bot_name`, `problem` and a remedy."""
    return pytest.raises(kw.SetupError, match=f"{bot_name} {problem}.*spawn")


def measure_win_rate(bot, **kwargs):
    """Return the win rate of `bot` against `AdviceBot`: exactly 0.5 if they play identically."""
    return bots.tournament([bot, ADVICE_BOT], games=20, **kwargs)[0].win_rate


class PayloadBot:
    """A bot that calls `access(payload)` and then delegates to `AdviceBot`."""

    def __init__(self, payload, access=id):
        self.payload = payload
        self.access = access

    def __call__(self, view):
        self.access(self.payload)
        return ADVICE_BOT(view)


# Self-referential bots. Each plays like AdviceBot, but a copy would play its first legal action.


class BoundMethodBot:
    action_index = 0

    def __init__(self):
        self.get_index = self._get_index

    def _get_index(self, view):
        return self.action_index

    def __call__(self, view):
        self.action_index = view.legal_actions().index(ADVICE_BOT(view))
        return choose_action_by_index(view, self.get_index(view))


class LruCacheBot(BoundMethodBot):
    def __init__(self):
        self.get_index = functools.lru_cache(self._get_index)


class WeakReferenceBot(BoundMethodBot):
    def __init__(self):
        self.self_reference = weakref.ref(self)

    def get_index(self, view):
        return self.self_reference().action_index


class ClosureBot(BoundMethodBot):
    def __init__(self):
        self.get_index = lambda view: self.action_index


class ArrayViewBot:
    def __init__(self):
        self.scores = np.zeros(20)
        self.scores_view = self.scores[:13]

    def __call__(self, view):
        self.scores[:] = 0
        self.scores[view.legal_actions().index(ADVICE_BOT(view))] = 1
        return choose_action_by_index(view, self.scores_view.argmax())


SELF_REFERENTIAL_CLASSES = [BoundMethodBot, LruCacheBot, WeakReferenceBot, ClosureBot, ArrayViewBot]


@pytest.mark.parametrize("bot_class", SELF_REFERENTIAL_CLASSES)
def test_self_referential_bot_is_accepted_only_as_a_class(bot_class, executor):
    assert measure_win_rate(bot_class, executor=executor) == 0.5
    with pytest.raises(kw.SetupError, match=f"Bot {bot_class.__name__} .*(its class|one process)"):
        measure_win_rate(bot_class(), executor=executor)


@pytest.mark.parametrize("bot_class", SELF_REFERENTIAL_CLASSES)
@pytest.mark.parametrize("base_class", [RandomBot, SearchBot])
def test_self_referential_bot_with_inherited_spawn_is_accepted_only_as_a_class(
    bot_class, base_class
):
    class CustomBot(bot_class, base_class):
        pass

    assert measure_win_rate(CustomBot) == 0.5
    with assert_setup_error("CustomBot"):
        measure_win_rate(CustomBot())


class ProxyBot:
    def __init__(self, target):
        self.target = target

    def __getattr__(self, name):
        return getattr(self.target, name)

    def __call__(self, view):
        return ADVICE_BOT(view)


def test_proxy_is_not_replaced_by_its_target(process_pool):
    assert measure_win_rate(ProxyBot(RandomBot())) == 0.5
    # Unpickling the proxy raises RecursionError.
    with pytest.raises(kw.SetupError, match="ProxyBot cannot be pickled"):
        measure_win_rate(ProxyBot(RandomBot()), executor=process_pool)


# Functions and classes


def test_function_is_called_directly_and_no_game_is_played_twice():
    first_views = []

    def record_first_view(view):
        if len(view.hand) == 3:
            first_views.append(view)
        return choose_first_action(view)

    class SeedRecordingBot(PayloadBot):
        def spawn(self, seed):
            self.payload.append(seed)
            return self

    seeds = []
    bots.tournament([record_first_view, SeedRecordingBot(seeds)], games=100, rules=SHORT_GAME_RULES)
    assert len(first_views) == len(set(seeds)) == len(seeds) == 100


def test_class_is_instantiated_for_each_game():
    instances = []

    class CustomBot(PayloadBot):
        def __init__(self):
            super().__init__(0)
            instances.append(self)

    assert measure_win_rate(CustomBot) == 0.5
    assert len(instances) == 20


# Objects with a spawn method


class SeededRandomBot:
    def __init__(self, seed=None):
        self.rng = random.Random(seed)

    def __call__(self, view):
        return self.rng.choice(view.legal_actions())

    def spawn(self, seed):
        return SeededRandomBot(seed)


class SubclassedBot(RandomBot):
    pass


@pytest.mark.parametrize(
    "bot", [SeededRandomBot(), SeededRandomBot, RandomBot, SubclassedBot(), SubclassedBot]
)
def test_spawn_seeds_are_independent_of_the_executor(bot, executor):
    assert run_tournament(bot, executor=executor) == run_tournament(RandomBot())


def test_builtin_bot_results_are_independent_of_the_executor(executor):
    entrants = [RandomBot(), SearchBot(iterations=3), AdviceBot()]
    standings = bots.tournament(entrants, games=9, seed=4, executor=executor)
    assert repr(standings) == repr(bots.tournament(entrants, games=9, seed=4))


def test_intervals_cover_the_true_rate_for_a_bot_with_its_own_generator():
    rules = kw.Rules(first_hand_size=2)
    covered_count = 0
    for seed in range(40):
        entrants = [SeededRandomBot(), RandomBot()]
        custom, builtin = bots.tournament(entrants, games=40, rules=rules, seed=seed)
        lower, upper = custom.compared_with(builtin).interval
        covered_count += custom.interval[0] <= 0.5 <= custom.interval[1] and lower <= 0 <= upper
    assert covered_count >= 36


@pytest.mark.parametrize("base_class", [RandomBot, SearchBot])
def test_subclass_of_a_builtin_bot_keeps_its_behavior_but_cannot_mutate_shared_state(base_class):
    class CustomBot(base_class):
        def __init__(self, delegate):
            super().__init__()
            self.delegate = delegate
            self.call_count = 0

        def __call__(self, view):
            self.call_count += 1
            assert self.call_count <= len(view.history) + 1
            return self.delegate(view)

    assert measure_win_rate(CustomBot(ADVICE_BOT)) == 0.5
    assert repr(CustomBot(ADVICE_BOT).spawn(1)) == "CustomBot()"
    with assert_setup_error("CustomBot", MUTATED_MESSAGE):
        measure_win_rate(CustomBot(PayloadBot([], lambda log: log.append(1))))


def test_spawn_may_return_any_bot_except_an_inherited_base_class_instance():
    class Factory(PayloadBot):
        def spawn(self, seed):
            return self.payload

    class FactorySubclass(Factory):
        pass

    class ExplicitSpawnBot(SeededRandomBot):
        spawn = SeededRandomBot.spawn

    class InheritedSpawnBot(SeededRandomBot):
        pass

    assert measure_win_rate(FactorySubclass(ADVICE_BOT, access=None)) == 0.5
    assert run_tournament(ExplicitSpawnBot()) == run_tournament(RandomBot())
    problem = "inherits a spawn method that returns its base class SeededRandomBot"
    with assert_setup_error("InheritedSpawnBot", problem):
        run_tournament(InheritedSpawnBot())
    with pytest.raises(
        TypeError, match="The object created by Factory must be a bot, not NoneType"
    ):
        run_tournament(Factory(None))


class FailingSpawnBot(SeededRandomBot):
    def spawn(self, seed):
        raise ZeroDivisionError


@pytest.mark.parametrize(
    ("bot", "bot_name", "error_type"),
    [
        (PayloadBot, "PayloadBot", TypeError),
        (FailingSpawnBot(), "FailingSpawnBot", ZeroDivisionError),
    ],
)
def test_creation_error_names_the_bot(bot, bot_name, error_type):
    with pytest.raises(error_type, match=f"Raised while creating the bot {bot_name}"):
        run_tournament(bot)


# Bots that would replay one random stream in every game


class DrawingBot:
    """A bot that moves by `self.draw()`, a random float."""

    def __call__(self, view):
        return choose_action_by_index(view, 1000 * self.draw())


def seed_global_generator(module, seed):
    module.seed(seed)
    return lambda: module.random()


def create_nested_generator(seed):
    model = {"layers": [PayloadBot(random.Random(seed))], "table": list(range(10_000))}
    return lambda: model["layers"][0].payload.random()


# Each takes a seed, and returns a function that draws a float.
STREAM_FACTORIES = {
    "Random": lambda seed: random.Random(seed).random,
    "nested": create_nested_generator,
    "default_rng": lambda seed: np.random.default_rng(seed).random,
    "RandomState": lambda seed: np.random.RandomState(seed).random,
    "random.seed": functools.partial(seed_global_generator, random),
    "numpy.random.seed": functools.partial(seed_global_generator, np.random),
}
REPLAY_MESSAGE = "replays the same random numbers in every game"


@pytest.fixture(params=STREAM_FACTORIES)
def seeded_class(request):
    """A class that seeds its generator in `__init__`, and has no `spawn`."""

    class SeededBot(DrawingBot):
        def __init__(self, seed=42):
            self.draw = STREAM_FACTORIES[request.param](seed)

    random_state, numpy_state = random.getstate(), np.random.get_state()
    yield SeededBot
    random.setstate(random_state)
    np.random.set_state(numpy_state)


def test_class_that_seeds_itself_is_rejected(seeded_class):
    with assert_setup_error("SeededBot", f"{REPLAY_MESSAGE}.*Define"):
        run_tournament(seeded_class)


def test_class_that_seeds_itself_is_accepted_with_a_spawn_that_uses_its_seed(seeded_class):
    seeded_class.spawn = lambda self, seed: seeded_class(seed % 2**32)
    assert run_tournament(seeded_class) == run_tournament(seeded_class(7))


def test_spawn_that_ignores_its_seed_is_rejected(seeded_class):
    seeded_class.spawn = lambda self, seed: self
    with assert_setup_error("SeededBot", f"{REPLAY_MESSAGE}.*Make"):
        run_tournament(seeded_class)
    run_tournament(seeded_class())  # One instance continues its stream from game to game.
    seeded_class.spawn = lambda self, seed: seeded_class()
    with assert_setup_error("SeededBot", f"{REPLAY_MESSAGE}.*Make"):
        run_tournament(seeded_class())


def test_inherited_spawn_that_misses_a_generator_is_rejected(seeded_class):
    class CustomBot(seeded_class, RandomBot):
        pass

    with assert_setup_error("CustomBot", f"{REPLAY_MESSAGE}.*Override the inherited"):
        run_tournament(CustomBot)


class FixedSeedBot(DrawingBot):
    def __init__(self):
        self.draw = random.Random(42).random


def test_replayed_stream_is_rejected_in_every_executor(executor):
    with assert_setup_error("FixedSeedBot", REPLAY_MESSAGE):
        run_tournament(FixedSeedBot, games=2, executor=executor)


def test_environment_rejects_a_replayed_stream_unless_its_own_seed_repeats(seeded_class):
    environment = pytest.importorskip("knockout_whist.pettingzoo").solo_env([seeded_class])
    options = {"seat": 1, "dealer": 1}  # The opponent leads, so it draws during `reset`.
    for _ in range(20):
        environment.reset(seed=1, options=options)
    for seed in 2, 3:
        with assert_setup_error("SeededBot", REPLAY_MESSAGE):
            environment.reset(seed=seed, options=options)


@pytest.mark.parametrize("create_rng", [random.Random, random.SystemRandom, np.random.default_rng])
def test_class_with_an_unseeded_generator_is_accepted(create_rng):
    class UnseededBot(PayloadBot):
        def __init__(self):
            super().__init__(create_rng(), lambda rng: rng.random())

    assert measure_win_rate(UnseededBot) == 0.5


def test_deterministic_class_may_keep_state_and_seed_its_weights(seeded_class):
    class StatefulBot(seeded_class):
        def __init__(self):
            super().__init__()
            self.weights = [self.draw() for _ in range(5)]
            self.views = []

        def __call__(self, view):
            self.views.append(view)
            return ADVICE_BOT(view)

    assert measure_win_rate(StatefulBot) == 0.5


@pytest.mark.parametrize(
    ("bot", "remedy", "offers_class"),
    [
        (BoundMethodBot(), "Define spawn", True),
        (FixedSeedBot(), "Define spawn", False),
        (PayloadBot([], lambda log: log.append(1)), "Define spawn", False),
        (FixedSeedBot().__call__, "Pass an object that defines spawn", False),
        (type("Child", (FixedSeedBot, RandomBot), {})(), "Override spawn", False),
        (type("Child", (SeededRandomBot,), {})(), "Override spawn", False),
        (type("Child", (SeededRandomBot,), {}), "Override spawn", False),
    ],
)
def test_error_offers_only_the_remedies_that_suit_the_bot(bot, remedy, offers_class):
    with pytest.raises(kw.SetupError, match=remedy) as exc_info:
        bots.tournament([bot, ADVICE_BOT], games=20)
    assert ("pass its class" in str(exc_info.value)) == offers_class


# Shared objects


def access_payload(payload, access, view):
    access(payload)
    return ADVICE_BOT(view)


# Builders of an instance, a bound method and a partial, keyed by the name that errors show.
BOT_BUILDERS = {
    "PayloadBot": PayloadBot,
    "__call__": lambda payload, access: PayloadBot(payload, access).__call__,
    "access_payload": lambda payload, access: functools.partial(access_payload, payload, access),
}


@pytest.mark.parametrize("bot_name", BOT_BUILDERS)
@pytest.mark.parametrize(
    ("create_payload", "mutate_payload"),
    [
        (random.Random, lambda rng: rng.random()),
        (np.random.default_rng, lambda rng: rng.random()),
        (list, lambda log: log.append(1)),
        (lambda: defaultdict(int), lambda cache: cache[len(cache)]),
        (lambda: np.zeros(9), lambda weights: weights.fill(1)),
        (list, lambda stack: stack.pop() if stack else stack.append(1)),
    ],
    ids=["Random", "NumPy", "log", "cache", "idempotent", "reverted"],
)
def test_mutating_object_is_rejected_at_its_first_move(bot_name, create_payload, mutate_payload):
    bot = BOT_BUILDERS[bot_name](create_payload(), mutate_payload)
    opponent_views = []
    with assert_setup_error(bot_name, MUTATED_MESSAGE):
        bots.tournament([bot, lambda view: opponent_views.append(view)])
    assert opponent_views == []


@pytest.mark.parametrize("mutation_move", [5, 40, 69, 70])
def test_late_mutation_is_rejected_within_twice_as_many_moves(mutation_move):
    move_counter = itertools.count(1)

    class LateMutationBot:
        def __call__(self, view):
            if next(move_counter) == mutation_move:
                self.has_mutated = True
            return choose_first_action(view)

    with assert_setup_error("LateMutationBot", MUTATED_MESSAGE):
        run_tournament(LateMutationBot(), games=70, rules=kw.Rules(first_hand_size=1))
    assert next(move_counter) <= 2 * mutation_move


@pytest.mark.parametrize(
    "payload", [threading.Lock(), (char for char in "ab"), ClosureBot().get_index]
)
def test_unpicklable_object_is_rejected_before_it_plays(payload):
    with assert_setup_error("PayloadBot", UNCHECKABLE_MESSAGE):
        run_tournament(PayloadBot(payload, access=pytest.fail))


@pytest.mark.parametrize("bot_name", BOT_BUILDERS)
@pytest.mark.parametrize(
    ("payload", "read_payload"),
    [
        ({str(n): {n, str(n), (n,)} for n in range(500)}, lambda mapping: sorted(mapping.items())),
        (np.eye(30)[::2].T, lambda weights: weights @ weights.T),
        (kw.new_game(3, seed=1), lambda state: (state.events, state.view(0).frames, hash(state))),
        (type("Local", (), {"size": 1})(), lambda instance: (instance.size, vars(instance))),
        (BoundMethodBot(), lambda bot: bot.get_index(None)),
        (random.Random(), lambda rng: rng.getstate()),
    ],
    ids=["dict", "array", "game", "local class", "cycle", "unused generator"],
)
def test_read_only_object_is_accepted(bot_name, payload, read_payload):
    assert measure_win_rate(BOT_BUILDERS[bot_name](payload, read_payload)) == 0.5


def test_new_external_references_are_not_a_mutation():
    external_references = []

    class ReferenceLeakingBot(PayloadBot):
        def __call__(self, view):
            external_references.extend([self.payload, *self.payload, *self.payload[0]])
            return ADVICE_BOT(view)

    assert measure_win_rate(ReferenceLeakingBot([(str(n), [n]) for n in range(100, 110)])) == 0.5


class LargeModel:
    pickle_count = 0

    def __getstate__(self):
        LargeModel.pickle_count += 1
        return {"weights": bytes(3_000_000)}


def test_large_model_is_pickled_rarely(executor):
    LargeModel.pickle_count = 0
    rules = kw.Rules(first_hand_size=1)
    run_tournament(PayloadBot(LargeModel()), games=400, rules=rules, executor=executor)
    assert 0 < LargeModel.pickle_count < 40


@pytest.mark.parametrize(
    "bot", [PayloadBot(threading.Lock()), lambda view: choose_first_action(view)]
)
def test_process_pool_pickling_error_names_the_bot(bot, process_pool):
    pattern = r"(PayloadBot|<lambda>) cannot be pickled .* one process"
    with pytest.raises(kw.SetupError, match=pattern):
        run_tournament(bot, executor=process_pool)
