"""`GameState`, `PlayerView` and `new_game`."""

from collections.abc import Iterable
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Final, SupportsIndex

from .._engine import history
from .._engine.buffered_random import RandomBits
from .._engine.event_log import extract_moves
from .._engine.game import Game, deal_game
from .._engine.information_state import InformationState, build_information_state
from .._engine.legality import find_error_code
from .._engine.rewind import reseed_game, rewind_game, undo_last_move
from .._engine.scored_rounds import is_fully_played_round
from .._engine.seats import Seat
from .._engine.shuffle import DealGenerator
from .._values.actions import Action, Resign, build_action_type_error, encode_move
from .._values.base import Jsonable
from .._values.cards import Card, decode_card_mask
from .._values.deal import Deal, decode_deal, validate_deals
from .._values.errors import IllegalActionError, SetupError
from .._values.lazy_module import LazyModule
from .._values.ranges import MAX_SEED, ByRound, SeatNumber, Seed
from .._values.rules import Rules, validate_optional_seat, validate_seat
from .._values.start import Start, build_initial_round
from .._values.validation import build_type_error, check_int_range, convert_to_int
from .error_messages import build_move_error
from .frames import Frame, build_frames, validate_since
from .position import Position, decode_seat

if TYPE_CHECKING:
    import random
else:
    random = LazyModule("random")

type _ActingSeat = SupportsIndex | EllipsisType | None
_NO_DEALS: Final[Iterable[Deal]] = ()


# This and `PlayerView` are not attrs classes, which some encoders would write as empty objects.
class GameState(Position):
    """The complete state of a game, including every hand and the seed.

    Create one with `new_game`, and give players only `view(seat)`. It has every property of a
    `Position`. Two states are equal when their setups and their actions are equal.
    """

    __slots__ = ("__weakref__", "_core")
    _core: Game

    def __init__(self) -> None:
        raise TypeError("Call new_game() to make a GameState.")

    def apply(self, action: Action | Resign, by: _ActingSeat = ...) -> GameState:
        """Return the state after `action`. This state is unchanged.

        Any completed trick, knockout, cut and next deal are resolved in the returned state.

        Args:
            action: The action of the seat to act, or any seat's resignation.
            by: The seat that submitted `action`. If it is given, the action is rejected unless it
                is that seat's to make. `None` is a spectator, and is always rejected.

        Raises:
            IllegalActionError: If the rules forbid `action`, or `by` may not make it.
            SetupError: If `by`, or the seat that resigns, is not a seat in this game.
        """
        try:
            game = self._core.try_apply_move(move := action._move)
        except AttributeError, TypeError:
            raise build_action_type_error(action) from None
        if game is None or (
            by is not ...
            and self._validate_seat(by) != self._core.public_state.get_acting_seat(move)
        ):
            raise self.why_not(action, by=by) or AssertionError
        state = _allocate(GameState)  # `wrap_state` is inlined here, on the hot path.
        state._core = game
        return state

    def why_not(self, action: Action | Resign, by: _ActingSeat = ...) -> IllegalActionError | None:
        """Return the error that `apply(action, by)` would raise, or `None` if it would succeed."""
        if by is ...:
            move = encode_move(action, self.players)
            by = decode_seat(self._core.public_state.get_acting_seat(move))
        return self.view(by).why_not(action)

    def view(self, seat: SupportsIndex | None) -> PlayerView:
        """Return what `seat` may know, or a spectator's view if `seat` is `None`.

        Raises:
            SetupError: If `seat` is not a seat in this game.
        """
        return wrap_view(build_information_state(self._core, self._validate_seat(seat)))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards it holds, sorted. Secret."""
        return tuple([decode_card_mask(self._core.get_hand(seat)) for seat in range(self.players)])

    @property
    def seed(self) -> Seed:
        """The integer that determines every deal and cut. Secret."""
        return self._core.deal_generator.get_seed()

    @property
    def deals(self) -> ByRound[Deal]:
        """The preset deals, from the first round played. Secret."""
        return tuple(map(decode_deal, self._core.deal_generator.presets))

    @property
    def previous(self) -> GameState | None:
        """The state before the last action, or `None` at the start of the game."""
        if self.move_number == self._get_first_move_number():
            return None
        return wrap_state(rewind_game(self._core, self.move_number - 1))

    def rewind_to(self, move_number: SupportsIndex) -> GameState:
        """Return the state that this game was in at `move_number`. It replays one round at most.

        Raises:
            SetupError: If `move_number` is before the start of the game, or after this state.
        """
        first, last = self._get_first_move_number(), self.move_number
        number = check_int_range(move_number, "move_number", first, last)
        return self if number == last else wrap_state(rewind_game(self._core, number))

    def undo_move(self, seat: SupportsIndex) -> GameState:
        """Return the state before the last move of `seat`, or this state if it has made none.

        Every later move is taken back too, except that other seats' resignations stand. Later
        rounds would be dealt the same cards again, unless you `reseed` the result.

        Raises:
            SetupError: If `seat` is not a seat in this game.
        """
        game = undo_last_move(self._core, validate_seat(seat, self.players))
        return self if game is None else wrap_state(game)

    def reseed(self, seed: SupportsIndex | None = None) -> GameState:
        """Return the same game so far, with the same hands, but with new later deals and cuts.

        Every view is unchanged. The rounds dealt so far become the preset `deals`, and any presets
        for later rounds are dropped.

        Args:
            seed: The new seed, as for `new_game`. With real opponents, omit it.

        Raises:
            SetupError: If `seed` is out of range.
        """
        return wrap_state(reseed_game(self._core, _resolve_seed(seed)))

    def _validate_seat(self, seat: SupportsIndex | None) -> Seat:
        """Return `seat`, or `NO_SEAT` for `None`. Raises `SetupError` if it is out of range."""
        return validate_optional_seat(seat, len(self._core.dealt_hands))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        game_log = history.join_event_logs(self._core.public_state)
        return hash((tuple(self._core.dealt_hands), game_log))

    def __reduce__(self) -> tuple[Any, ...]:
        moves = extract_moves(history.join_event_logs(self._core.public_state))
        return _restore_state, (self._get_setup(), self.seed, self.deals, moves)

    def __repr__(self) -> str:
        return f"<GameState: {self._format_summary()}>"

    def _repr_svg_(self) -> str:
        # Notebooks are often shared, so a state is drawn as a spectator's view, with no hand.
        return self.view(None)._repr_svg_()


class PlayerView(Position, Jsonable):
    """What one seat may know: the public information and its own hand.

    It holds no other secret, and no reference to a `GameState`. It has every property of a
    `Position`. Two views are equal when their seat has made the same observations, so a view can
    serve as an information-set key in a search tree.
    """

    __slots__ = ("__weakref__", "_core")
    _core: InformationState

    def __init__(self) -> None:
        raise TypeError("Call state.view(seat) to make a PlayerView.")

    @property
    def seat(self) -> SeatNumber | None:
        """The seat that this view belongs to, or `None` for a spectator."""
        return decode_seat(self._core.seat)

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted."""
        return decode_card_mask(self._core.hand)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards this seat hasn't seen this round, sorted. Cut cards don't count as seen."""
        return decode_card_mask(self._core.get_unseen_cards())

    @property
    def discarded(self) -> tuple[Card, ...]:
        """The cards that this seat discarded unplayed, sorted. No other seat ever sees them."""
        return decode_card_mask(self._core.discarded)

    def why_not(self, action: Action | Resign) -> IllegalActionError | None:
        """Return the error that this seat would get for `action`, or `None` if it is legal."""
        view, move = self._core, encode_move(action, self.players)
        code = find_error_code(view.public_state, view.seat, view.hand, move)
        return build_move_error(code, view.public_state, move, view.seat) if code else None

    def frames(self, since: SupportsIndex | None = None) -> tuple[Frame, ...]:
        """Return a `Frame` for each event, as this seat saw it.

        Args:
            since: A move number, from -1 to this view's. Only later frames are returned. The first
                deal's frame has the move number 0, so the default, like -1, returns every frame.

        Raises:
            SetupError: If `since` is out of range.
        """
        return build_frames(self._core, validate_since(since, self.move_number))

    def key(self) -> bytes:
        """Return compact bytes that are equal exactly when the views are equal.

        A key is the same in every process that runs this release.
        """
        return self._core.build_key()

    def sample(self, rng: random.Random) -> GameState:
        """Return a determinization: a random `GameState` that is consistent with this view.

        The hidden hands are exactly uniform over those that fit everything this seat has seen, and
        later deals come from a new seed. The result depends only on this view and `rng`.

        Args:
            rng: The source of randomness.

        Raises:
            IllegalActionError: If this is a tracker's view of a game that is over, and its last
                round was not played to the end.
        """
        if self._core.determinizer is None and not is_fully_played_round(self._core.public_state):
            raise IllegalActionError(
                "game_over",
                "The game is over, and wasn't played to its end, so no deal would give this view.",
            )
        return wrap_state(self._core.get_determinizer().sample(get_random_bits(rng)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PlayerView):
            return NotImplemented
        return self._core.build_key() == other._core.build_key()

    def __hash__(self) -> int:
        return hash(self._core.build_key())

    def __reduce__(self) -> tuple[Any, ...]:
        from .._tracker.replay import generate_observed_steps  # Its package imports this module.

        steps = list(generate_observed_steps(self._core))
        return _restore_view, (self._get_setup(), self._core.seat, steps)

    def __repr__(self) -> str:
        cards = " ".join(map(str, self.hand)) or "no cards"
        owner = "a spectator" if self.seat is None else f"seat {self.seat} holding {cards}"
        return f"<PlayerView of {owner}: {self._format_summary()}>"

    def _repr_svg_(self) -> str:
        from .. import svg

        return svg.table(self)


_allocate: Final = object.__new__  # It bypasses `__init__`, which always raises.


def wrap_state(game: Game) -> GameState:
    """Return the `GameState` that wraps the engine's `game`."""
    state = _allocate(GameState)
    state._core = game
    return state


def wrap_view(information_state: InformationState) -> PlayerView:
    """Return the `PlayerView` that wraps the engine's `information_state`."""
    view = _allocate(PlayerView)
    view._core = information_state
    return view


def validate_seed(seed: SupportsIndex) -> int:
    """Return `seed` as an `int`. Raises `SetupError`, without the value, if it is out of range."""
    if type(seed) is not int:
        seed = convert_to_int(seed, "seed")
    if not 0 <= seed <= MAX_SEED:
        raise SetupError("seed must be between 0 and 2**256 - 1.")
    return seed


def _resolve_seed(seed: SupportsIndex | None) -> int:
    """Return the validated `seed` or, for `None`, 128 cryptographically random bits."""
    if seed is not None:
        return validate_seed(seed)
    import secrets  # It is slow to import, and seeded games never need it.

    return secrets.randbits(128)


def get_random_bits(rng: random.Random) -> RandomBits:
    """Return the `getrandbits` method of `rng`. Raises `TypeError` if it has none."""
    try:
        return rng.getrandbits
    except AttributeError:
        raise build_type_error("rng", "a random.Random", rng) from None


def new_game(
    players: SupportsIndex,
    *,
    rules: Rules = Rules(),
    seed: SupportsIndex | None = None,
    dealer: SupportsIndex | None = None,
    deals: Iterable[Deal] = (),
    start: Start | None = None,
) -> GameState:
    """Return a new game, with its first round dealt.

    Args:
        players: The number of seats, from 2 to 7.
        rules: The house rules.
        seed: An integer from 0 to `2**256 - 1`. It determines every deal, so anyone who guesses it
            knows every hand. With real opponents, omit it to get 128 bits from `secrets`.
        dealer: The seat that deals first. The default is the last seat still in, so that seat 0
            leads.
        deals: Preset cards for the first round played, the next, and so on.
        start: The round to begin with and the seats that are still in. The default is round one,
            with every seat.

    Raises:
        SetupError: If an argument is out of range, or the arguments cannot make a playable game.
    """
    first_round = build_initial_round(players, rules, dealer, start)
    presets = () if deals is _NO_DEALS else validate_deals(deals, first_round)
    deal_generator = DealGenerator(_resolve_seed(seed), presets, first_round.number)
    return wrap_state(deal_game(first_round, deal_generator))


def _restore_state(setup: Any, seed: int, deals: Iterable[Deal], moves: bytes) -> GameState:
    """Return an unpickled state, by replaying `moves` in a new game."""
    players, rules, dealer, start = setup
    state = new_game(players, rules=rules, seed=seed, dealer=dealer, deals=deals, start=start)
    return wrap_state(state._core.replay_moves(moves))


def _restore_view(setup: Any, seat: Seat, steps: Iterable[Any]) -> PlayerView:
    """Return an unpickled view, by replaying the `steps` that `seat` observed in a tracker."""
    from .._tracker.tracker import restore_tracker  # It imports this module.

    return restore_tracker(setup, seat, steps).view
