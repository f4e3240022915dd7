"""Validates the arguments of the Gymnasium environments, and converts them for `_episode`."""

import copyreg
import functools
from collections.abc import Mapping, Sequence
from typing import Any, Final

from .._engine.game import Game
from .._engine.seats import MAX_PLAYERS, NO_SEAT, SEATS_BY_MASK
from .._game.state import GameState, wrap_state
from .._values.deal import validate_deals
from .._values.errors import SetupError
from .._values.rules import Rules, validate_seat
from .._values.start import Start, build_initial_round
from .._values.validation import check_exact_type, check_type
from ..bots import AdviceBot, LevelBot, RandomBot
from ..bots._levels.policies import MAX_FAST_LEVEL
from ..bots._playing import Bot, add_note, apply_bot_move
from ..bots._tournament.entrants import BotFactory, BotOrClass
from ._episode import Episode, EpisodeSetup, UnloggedEpisode
from ._opponents import (
    CALLBACK_POLICY,
    HEURISTIC_POLICY,
    RANDOM_POLICY,
    BotCallback,
    MultiplyWithCarry,
    Opponents,
    Policy,
)
from ._shared import validate_reset_options

DEFAULT_OPPONENTS: Final = (AdviceBot(), AdviceBot(), AdviceBot())


class EpisodeSettings:
    """The opponents, the rules and the default start of an environment's episodes."""

    def __init__(self, opponents: Sequence[BotOrClass], rules: Rules, start: Start | None) -> None:
        check_type(opponents, Sequence, "opponents", "a list of bots, such as [RandomBot()]")
        if not 0 < len(opponents) < MAX_PLAYERS:
            raise SetupError(
                f"opponents must have between 1 and {MAX_PLAYERS - 1} bots, got {len(opponents)}."
            )
        self.player_count = len(opponents) + 1
        self._bot_factories = [BotFactory(bot, learning=True) for bot in opponents]
        self._policies = bytes([_get_policy(bot) for bot in opponents])
        self._rules = check_exact_type(rules, Rules, "rules")
        self._start = start
        if start is not None:  # Otherwise `rules` may need the start that `reset` will be given.
            self.build_setup(None)

    def __getstate__(self) -> dict[str, Any]:
        """Omit the cached set-up, because a pickle holds no engine objects."""
        return {name: value for name, value in vars(self).items() if name != "default_setup"}

    @functools.cached_property
    def default_setup(self) -> EpisodeSetup:
        """The set-up of an episode that is given no options."""
        return self.build_setup(None)

    def build_setup(self, options: Mapping[str, Any] | None) -> EpisodeSetup:
        """Return the set-up for the `options` of `reset`. Raise `SetupError` if one is invalid."""
        options = validate_reset_options(options, "seat")
        first_round = build_initial_round(
            self.player_count, self._rules, options.get("dealer"), options.get("start", self._start)
        )
        presets = validate_deals(options["deals"], first_round) if "deals" in options else ()
        seat = NO_SEAT
        if "seat" in options:
            seat = validate_seat(options["seat"], self.player_count)
            active_seats = list(SEATS_BY_MASK[first_round.statuses.active_seats])
            if seat not in active_seats:
                raise SetupError(
                    f"options['seat'] must be one of the active seats {active_seats}, got {seat}."
                )
        return EpisodeSetup(first_round, presets, seat, self._policies, self._create_callback)

    def _create_callback(self, index: int, seed: int) -> BotCallback:
        """Return the callback of the opponent at `index`, for one episode."""
        return functools.partial(_call_bot, self._bot_factories[index].create_bot(seed))


def _get_policy(bot: BotOrClass) -> Policy:
    """Return the policy that plays as `bot`. A subclass may play differently, so it is called."""
    if bot is RandomBot or type(bot) is RandomBot:
        return RANDOM_POLICY
    if bot is AdviceBot or type(bot) is AdviceBot:
        return HEURISTIC_POLICY
    if type(bot) is LevelBot and bot.level <= MAX_FAST_LEVEL:
        return bot.level
    return CALLBACK_POLICY


def _call_bot(bot: Bot, game: Game) -> Game:
    """Return a new game in which `bot` has moved. Any exception propagates, with notes."""
    state = wrap_state(game)
    try:
        return apply_bot_move(state, bot)._core
    except BaseException as error:
        add_note(error, f"That game's seed was {state.seed}.")
        raise


def _reduce_episode(episode: Episode) -> tuple[Any, ...]:
    """Describe `episode` without engine objects, so that each build loads the other's pickles."""
    episode = episode.get_logged_episode()
    opponents = episode.opponents
    generator, rng = opponents.generator, opponents.rng
    return _restore_episode, (
        wrap_state(episode.game),
        episode.seat,
        episode.is_terminated,
        episode.error_code,
        opponents.policies,
        opponents.callbacks,
        (generator.state, rng.buffer, rng.unread_count),
    )


def _restore_episode(
    state: GameState,
    seat: int,
    is_terminated: bool,
    error_code: str | None,
    policies: bytes,
    callbacks: dict[int, BotCallback],
    rng_state: tuple[int, bytes, int],
) -> Episode:
    """Return the episode that `_reduce_episode` described."""
    opponents = Opponents(policies, callbacks, MultiplyWithCarry(0))
    opponents.generator.state, opponents.rng.buffer, opponents.rng.unread_count = rng_state
    episode = Episode(state._core, seat, opponents)
    episode.is_terminated, episode.error_code = is_terminated, error_code
    return episode.copy()  # A deep copy of `state` is `state` itself, and `step` mutates its game.


copyreg.pickle(Episode, _reduce_episode)
copyreg.pickle(UnloggedEpisode, _reduce_episode)
