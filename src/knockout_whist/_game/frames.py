"""Frames: snapshots of one seat's view after each event, for animation and replay."""

import itertools
import operator
from typing import Final, SupportsIndex

import attrs

from .._engine import event_log
from .._engine.history import list_cut_cards
from .._engine.information_state import InformationState
from .._engine.snapshots import list_snapshots
from .._values import ranges
from .._values.actions import Action
from .._values.base import Jsonable
from .._values.cards import DECK, Card, Suit, decode_card_mask
from .._values.events import CardCut, CardPlayed, Event, GameWon, TrickWon, decode_event
from .._values.ranges import BySeat, Count, MoveNumber, RoundNumber, SeatNumber
from .._values.rules import Rules
from .._values.validation import check_int_range
from .position import Phase, Position, Status, decode_seat


@attrs.frozen(match_args=False)
class Frame(Jsonable):
    """A snapshot of what one seat can see just after one event.

    A field that isn't described here has the same meaning as the `PlayerView` property of that
    name.

    Attributes:
        event: The event that has just happened.
        move_number: The number of moves made, up to the one that caused the event.
        round_number: The round number, which changes at the deal.
        to_act: The seat whose turn it is. It is `None` except in an action's last frame.
        winner: The seat that won the game. It is `None` except in the game's last frame.
        trick: The cards on the table, in the order played. A `TrickWon` frame still has them.
        leader: The seat that led the trick in progress, or is to lead now.
        led_suit: The suit led in the trick in progress. It is `None` once the trick is won.
        winning_seat: The seat that is winning the cards on the table, or has just won them.
        cut: The cards drawn so far in a cut. They remain until the next deal.
    """

    event: Event
    move_number: MoveNumber
    players: ranges.Players
    rules: Rules
    seat: SeatNumber | None
    hand: tuple[Card, ...]
    round_number: RoundNumber
    hand_size: ranges.HandSize
    dealer: SeatNumber
    chooser: SeatNumber | None
    phase: Phase
    to_act: SeatNumber | None
    trump: Suit | None
    turn_up: Card | None
    winner: SeatNumber | None
    statuses: BySeat[Status]
    tricks_won: BySeat[Count]
    card_counts: BySeat[Count]
    places: BySeat[ranges.Place | None]
    spare_lives: BySeat[ranges.Lives]
    had_dogs_life: BySeat[bool]
    trick: ranges.UpToOneEach[CardPlayed]
    leader: SeatNumber | None
    led_suit: Suit | None
    winning_seat: SeatNumber | None
    cut: tuple[CardCut, ...]
    _legal_actions: tuple[Action, ...]

    @property
    def is_over(self) -> bool:
        """Whether this is the game's last frame."""
        return self.phase is Phase.OVER

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that this seat may take, or an empty tuple if it is not to act."""
        return self._legal_actions


class _IntermediatePosition(Position):
    """The position just after one event of an action. It has an attribute per `Frame` field."""

    __slots__ = (
        "_core",
        "_is_over",
        "_legal_actions",
        "cut",
        "event",
        "hand",
        "move_number",
        "seat",
    )

    move_number: int

    def __init__(self, view: InformationState, move_number: int) -> None:
        public_state = view.public_state
        self._core = view
        last_offset = len(public_state.event_log) - event_log.EVENT_SIZE
        self.event = decode_event(public_state, last_offset)
        self._is_over = type(self.event) is GameWon
        self.move_number = move_number
        self.seat = decode_seat(view.seat)
        self.hand = decode_card_mask(view.hand)
        self._legal_actions = self.legal_actions()
        cut_cards = list_cut_cards(public_state)
        self.cut = tuple([CardCut(seat, DECK[card]) for seat, card in cut_cards])

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def trick(self) -> ranges.UpToOneEach[CardPlayed]:
        return self.event.plays if type(self.event) is TrickWon else super().trick

    # A won trick stays in `trick` only for display. The seat to act leads, with no suit to follow.
    @property
    def leader(self) -> SeatNumber | None:
        return self.to_act if type(self.event) is TrickWon else super().leader

    @property
    def led_suit(self) -> Suit | None:
        return None if type(self.event) is TrickWon else super().led_suit


_get_frame_fields: Final = operator.attrgetter(*[field.name for field in attrs.fields(Frame)])


def validate_since(since: SupportsIndex | None, move_number: int) -> int:
    """Return `since`, or -1 for `None`. Raises `SetupError` unless it is -1 to `move_number`."""
    return -1 if since is None else check_int_range(since, "since", -1, move_number)


def build_frames(view: InformationState, since: int) -> tuple[Frame, ...]:
    """Return a frame for each event of `view` whose move number is greater than `since`."""
    positions = itertools.starmap(_IntermediatePosition, list_snapshots(view, since))
    return tuple([Frame(*_get_frame_fields(position)) for position in positions])
