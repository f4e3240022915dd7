"""Hypothesis strategies, for testing code built on this library. Needs the `hypothesis` extra.

Importing this module registers them with `st.from_type`, along with strategies for actions, events,
deals, starts, frames and trackers.
"""

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "knockout_whist.strategies needs Hypothesis: run `pip install hypothesis`, "
        "or install this package with its `hypothesis` extra.",
        name=error.name,
    ) from error

import contextlib
import functools
import itertools
import operator
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, get_args

import attrs

import knockout_whist as kw

__all__ = ["cards", "game_states", "rules", "views"]

_PLAYER_COUNTS: Final = range(2, 8)

# A predicate on the value of each named `Rules` option.
type _OptionConstraints = dict[str, Callable[[Any], object]]

_SECOND_ROUND_CONSTRAINTS: Final[_OptionConstraints] = {"first_hand_size": lambda size: size >= 3}
_CHOOSER_CONSTRAINTS: Final[_OptionConstraints] = _SECOND_ROUND_CONSTRAINTS | {
    "turn_up_every_round": operator.not_
}
_DOG_CONSTRAINTS: Final[_OptionConstraints] = _SECOND_ROUND_CONSTRAINTS | {
    "dogs_life": bool,
    "spare_lives": operator.not_,
}
# The options under which each type of event can occur. Other types occur under any rules.
_CONSTRAINTS_BY_EVENT: Final[dict[type, _OptionConstraints]] = {
    **dict.fromkeys([kw.ChooserDecided, kw.TrumpChosen], _CHOOSER_CONSTRAINTS),
    **dict.fromkeys([kw.DogsLifeGranted, kw.Passed, kw.DogBackIn], _DOG_CONSTRAINTS),
    kw.CardCut: _CHOOSER_CONSTRAINTS | {"tie_break": lambda option: option is kw.TieBreak.CUT},
    kw.SpareLifeUsed: _SECOND_ROUND_CONSTRAINTS | {"spare_lives": bool},
}
# Random games seldom hold the rarer events, so each example is played until it reaches a target
# event. Shrinking prefers earlier entries. The events that are hardest to reach are repeated.
_TARGET_EVENTS: Final = (
    kw.RoundDealt,
    kw.GameWon,
    *_CONSTRAINTS_BY_EVENT,
    kw.Resigned,
    kw.CardCut,
    kw.DogsLifeGranted,
    kw.DogsLifeGranted,
    kw.Passed,
)

# Enough bytes for the choices that set up a game. Any further bytes choose its first moves.
_MIN_BYTE_COUNT: Final = 16
_CHOICE_BYTES: Final = st.binary(min_size=_MIN_BYTE_COUNT)
_SEEDS: Final = st.integers(0, 2**256 - 1)
# How many deals to try with the drawn set-up, before trying other set-ups to reach an event.
_MAX_ATTEMPTS_PER_SETUP: Final = 8


class _ChoiceStream:
    """Decodes the choices of one example from a byte string, like a fuzzer's data provider.

    When an example makes several draws of one type, Hypothesis follows it with about five
    mutations that copy one draw over another. A run of 100 examples would then hold only about 20
    distinct set-ups, and miss rare events. A single byte string avoids that, and still shrinks:
    a smaller byte selects an earlier option.
    """

    def __init__(self, data: bytes, seed: int) -> None:
        self.seed = seed
        self._bytes = iter(data)
        self._rng = random.Random(seed)

    def choose_option[T](self, options: Sequence[T]) -> T:
        """Return one of `options`, by the next byte or, when none is left, pseudo-randomly."""
        byte = next(self._bytes, None)
        if byte is None:
            return self._rng.choice(options)
        return options[byte * len(options) // 256]

    def choose_bool(self, one_in: int = 2) -> bool:
        """Return True with probability 1 / `one_in`. Shrinks to False."""
        return self.choose_option(range(one_in)) == one_in - 1


@st.composite
def _draw_value[T](draw: st.DrawFn, build_value: Callable[[_ChoiceStream], T]) -> T:
    """Draw a `_ChoiceStream`, and return the result of `build_value` for it."""
    return build_value(_ChoiceStream(draw(_CHOICE_BYTES), draw(_SEEDS)))


def cards() -> st.SearchStrategy[kw.Card]:
    """Return a strategy for any of the 52 cards."""
    return st.sampled_from(kw.DECK)


def rules() -> st.SearchStrategy[kw.Rules]:
    """Return a strategy for any valid `Rules`.

    The rules are playable by two players. A large `first_hand_size` may be invalid for more.
    """
    return _draw_value(lambda choices: _build_rules(choices, _PLAYER_COUNTS[0], kw.RoundDealt))


@functools.lru_cache(maxsize=4096)
def _is_playable(players: int, **options: Any) -> bool:
    try:
        kw.Tracker(players, seat=None, rules=kw.Rules(**options))
    except kw.SetupError:
        return False
    return True


def _build_rules(choices: _ChoiceStream, players: int, target_event: type) -> kw.Rules:
    """Return rules that are valid for `players`, and allow `target_event` where possible.

    Each option is chosen in turn from the values that are compatible with the earlier options.
    """
    options: dict[str, Any] = {}
    for field in attrs.fields(kw.Rules):
        option_type: Any = type(field.default)
        all_values: Iterable[Any] = (
            (False, True) if option_type is bool else field.metadata.get("range", option_type)
        )
        values = [
            value for value in all_values if _is_playable(players, **options, **{field.name: value})
        ]
        if constraint := _CONSTRAINTS_BY_EVENT.get(target_event, {}).get(field.name):
            values = list(filter(constraint, values)) or values
        options[field.name] = choices.choose_option(values)
    return kw.Rules(**options)


def game_states(
    *,
    players: int | None = None,
    rules: kw.Rules | st.SearchStrategy[kw.Rules] | None = None,
    starts: bool = True,
    resignations: bool = True,
) -> st.SearchStrategy[kw.GameState]:
    """Return a strategy for states from any point of a game.

    Examples shrink towards fewer players, cards and moves.

    Args:
        players: The number of seats. By default it is drawn from 2 to 7.
        rules: The house rules, or a strategy for them. By default any valid rules are drawn.
        starts: Whether some of the games begin with a `Start`.
        resignations: Whether seats resign in some of the games.

    Raises:
        SetupError: If `players` is out of range, or too large for `rules`.
        TypeError: If `players` or `rules` has the wrong type.
    """
    fixed_rules = kw.Rules() if rules is None or isinstance(rules, st.SearchStrategy) else rules
    # Building a tracker validates the arguments now, instead of at the first example.
    tracker = kw.Tracker(
        _PLAYER_COUNTS[0] if players is None else players, seat=None, rules=fixed_rules
    )
    player_counts = _PLAYER_COUNTS if players is None else [tracker.players]
    build_state = functools.partial(
        _build_state, player_counts=player_counts, starts=starts, resignations=resignations
    )
    if not isinstance(rules, st.SearchStrategy):
        return _draw_value(functools.partial(build_state, rules=rules))
    playable_rules = rules.filter(lambda drawn: _list_valid_player_counts(player_counts, drawn))
    return playable_rules.flatmap(
        lambda drawn: _draw_value(functools.partial(build_state, rules=drawn))
    )


def _list_valid_player_counts(player_counts: Sequence[int], rules: kw.Rules) -> list[int]:
    return [count for count in player_counts if _is_playable(count, **attrs.asdict(rules))]


def _build_state(
    choices: _ChoiceStream,
    target_events: Sequence[type] = _TARGET_EVENTS,
    *,
    player_counts: Sequence[int] = _PLAYER_COUNTS,
    rules: kw.Rules | None = None,
    starts: bool = True,
    resignations: bool = True,
) -> kw.GameState:
    """Return a game played until one of `target_events` occurs, and possibly some moves further.

    The game may end without reaching its target.
    """
    if not resignations:
        target_events = [target for target in target_events if target is not kw.Resigned]
    target_event = choices.choose_option(target_events)
    if rules is None:
        players = choices.choose_option(player_counts)
        rules = _build_rules(choices, players, target_event)
    else:
        players = choices.choose_option(_list_valid_player_counts(player_counts, rules))
    dealer = choices.choose_option(range(players))
    has_start = choices.choose_bool(one_in=3) and starts
    may_resign = (choices.choose_bool(one_in=6) or target_event is kw.Resigned) and resignations
    has_extra_moves = choices.choose_bool()
    extra_move_count = choices.choose_option(range(3 * players * rules.first_hand_size + 1))

    state = kw.new_game(players, rules=rules, seed=choices.seed, dealer=dealer)
    if has_start:
        state = _restart_game(choices, state)
    while not state.is_over and target_event not in map(type, state.events):
        state = state.apply(_choose_move(choices, state, may_resign))
    for _ in range(extra_move_count if has_extra_moves else 0):
        if not state.is_over:
            state = state.apply(_choose_move(choices, state, may_resign))
    return state


def _choose_move(
    choices: _ChoiceStream, state: kw.GameState, may_resign: bool
) -> kw.Action | kw.Resign:
    """Return a legal action or, occasionally if `may_resign` is true, a resignation."""
    if may_resign and choices.choose_bool(one_in=13):
        active_seats = [seat for seat, place in enumerate(state.places) if place is None]
        return kw.Resign(choices.choose_option(active_seats))
    return choices.choose_option(state.legal_actions())


def _restart_game(choices: _ChoiceStream, state: kw.GameState) -> kw.GameState:
    """Return a game with a `Start`: a later round of `state`, or round 1 with a chooser."""
    dealt_state = state
    round_number = choices.choose_option(range(1, state.hand_size + 1))
    while not state.is_over and state.round_number < round_number:
        state = state.apply(_choose_move(choices, state, may_resign=False))
        if state.round_number > dealt_state.round_number:
            dealt_state = state
    if dealt_state.round_number == 1:
        start = kw.Start(1, chooser=dealt_state.to_act)
    else:
        move_number = dealt_state.move_number if choices.choose_bool() else 0
        start = attrs.evolve(kw.Start.at(dealt_state), move_number=move_number)
    return kw.new_game(
        state.players, rules=state.rules, seed=state.seed, dealer=dealt_state.dealer, start=start
    )


def views(
    *,
    players: int | None = None,
    rules: kw.Rules | st.SearchStrategy[kw.Rules] | None = None,
    starts: bool = True,
    resignations: bool = True,
) -> st.SearchStrategy[kw.PlayerView]:
    """Return a strategy for views of the seat to act, any other seat, or a spectator.

    The parameters and exceptions are those of `game_states`.
    """
    states = game_states(players=players, rules=rules, starts=starts, resignations=resignations)
    return states.flatmap(lambda state: st.sampled_from(_list_viewers(state)).map(state.view))


def _list_viewers(state: kw.GameState) -> list[int | None]:
    """Return every seat and None for a spectator. The seat to act is also listed first."""
    return [state.to_act, *range(state.players), None]


def _choose_view(choices: _ChoiceStream, state: kw.GameState) -> kw.PlayerView:
    return state.view(choices.choose_option(_list_viewers(state)))


def _build_tracker(choices: _ChoiceStream) -> kw.Tracker:
    """Return a tracker that holds every deal and move of a generated view."""
    has_by = choices.choose_bool()
    view = _choose_view(choices, _build_state(choices))
    tracker = _create_tracker(view)
    actions = iter(view.history)
    cut: list[kw.Card] = []
    for frame in view.frames():
        if isinstance(frame.event, kw.RoundDealt):
            tracker = tracker.deal(frame.hand, turn_up=frame.turn_up, cut=cut)
        elif isinstance(frame.event, kw.CardPlayed | kw.TrumpChosen | kw.Passed | kw.Resigned):
            tracker = tracker.apply(next(actions), by=frame.event.seat if has_by else ...)
        cut = [draw.card for draw in frame.cut]
    return tracker


def _create_tracker(view: kw.PlayerView) -> kw.Tracker:
    """Return a tracker with the seat and set-up of `view`, and no steps."""
    return kw.Tracker(
        view.players, seat=view.seat, rules=view.rules, dealer=view.first_dealer, start=view.start
    )


def _build_score_only_tracker(choices: _ChoiceStream) -> kw.Tracker:
    """Return a tracker whose rounds were entered as scores, except that the last may be dealt."""
    is_dealt = choices.choose_bool()
    view = _choose_view(choices, _build_state(choices, resignations=False))
    tracker = _create_tracker(view)
    for event in view.events:
        if isinstance(event, kw.RoundEnded):
            tracker = tracker.score_round(event.tricks_won)
    return _deal_round(tracker) if is_dealt and tracker.needs_deal else tracker


def _deal_round(tracker: kw.Tracker) -> kw.Tracker:
    """Return `tracker` after a valid deal of its next round."""
    turn_up = kw.DECK[-1] if tracker.needs_turn_up else None
    hand, chooser = kw.DECK[: tracker.cards_expected], min(tracker.tied, default=None)
    return tracker.deal(hand, turn_up=turn_up, chooser=chooser)


def _build_scored_tracker(choices: _ChoiceStream) -> kw.Tracker:
    """Return a tracker after a round's score, and optionally a resignation and the next deal."""
    tracker = _build_tracker(choices)
    deal_event = [event for event in tracker.events if isinstance(event, kw.RoundDealt)][-1]
    card_holders = [seat for seat, count in enumerate(deal_event.card_counts) for _ in range(count)]
    random.Random(choices.seed).shuffle(card_holders)
    trick_winners = card_holders[: deal_event.hand_size]
    with contextlib.suppress(kw.IllegalActionError):  # Stop at the first invalid step.
        tracker = tracker.end_round(map(trick_winners.count, range(tracker.players)))
        if choices.choose_bool():
            tracker = tracker.apply(kw.Resign(choices.choose_option(card_holders)))
        if choices.choose_bool():
            tracker = _deal_round(tracker)
    return tracker


def _build_deal(choices: _ChoiceStream) -> kw.Deal:
    deals = _build_tracker(choices).deals
    # Few deals follow a cut, so those that do are chosen more often.
    deals_with_cut = [deal for deal in deals if deal.cut]
    return choices.choose_option(
        deals_with_cut if deals_with_cut and choices.choose_bool() else deals
    )


def _find_frame(event_type: type, data: bytes) -> kw.Frame:
    """Return a frame of `event_type`, playing games derived from `data` until one has that event.

    Events and frames come from real games, because their constructors do not validate fields.
    """
    rng = random.Random(data)
    setups = itertools.chain([data] * _MAX_ATTEMPTS_PER_SETUP, itertools.repeat(b""))
    while True:
        choices = _ChoiceStream(next(setups), rng.getrandbits(256))
        state = _build_state(choices, [event_type])
        if event_type in map(type, state.events):
            frames = _choose_view(choices, state).frames()
            return choices.choose_option(
                [frame for frame in frames if type(frame.event) is event_type]
            )


def _build_frame_strategy(event_type: type) -> st.SearchStrategy[kw.Frame]:
    """Return a strategy for frames of `event_type`, which balances itself in a union of types.

    100 uniform draws miss one of 14 types in about 1% of runs. Hypothesis flattens nested unions
    and never repeats an example, so each constant branch drops out once it has been drawn. A type
    that has not appeared yet is then up to three times as likely as one that has.
    """
    smallest_game = st.just(bytes([0]) * _MIN_BYTE_COUNT)
    medium_game = st.just(bytes([128]) * _MIN_BYTE_COUNT)
    choice_bytes = smallest_game | medium_game | _CHOICE_BYTES
    return choice_bytes.map(functools.partial(_find_frame, event_type))


def _register_type_strategies() -> None:
    frames_by_event_type = {
        event_type: _build_frame_strategy(event_type) for event_type in get_args(kw.Event)
    }
    trackers = _draw_value(_build_tracker)
    strategy_by_type: dict[type, st.SearchStrategy[Any]] = {
        kw.Card: cards(),
        kw.Rules: rules(),
        kw.GameState: game_states(),
        kw.PlayerView: views(),
        kw.Position: game_states() | views(),
        kw.Frame: st.one_of(*frames_by_event_type.values()),
        kw.Tracker: st.one_of(
            trackers,
            _draw_value(_build_scored_tracker),
            _draw_value(_build_score_only_tracker),
            trackers.map(lambda tracker: tracker.previous),
        ),
        kw.Start: game_states().map(kw.Start.at),
        kw.Deal: _draw_value(_build_deal),
        kw.Resign: st.integers(0, _PLAYER_COUNTS[-1] - 1).map(kw.Resign),
    }
    for event_type, frames in frames_by_event_type.items():
        strategy_by_type[event_type] = frames.map(lambda frame: frame.event)
    for value_type, strategy in strategy_by_type.items():
        st.register_type_strategy(
            value_type, functools.partial(_resolve_exact_type, value_type, strategy)
        )


def _resolve_exact_type(
    registered_type: type, strategy: st.SearchStrategy[Any], requested_type: type
) -> Any:
    """Return `strategy` only for the exact type, so that `st.from_type(object)` never uses it."""
    return strategy if requested_type is registered_type else NotImplemented


_register_type_strategies()
