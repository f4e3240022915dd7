"""`Position`, the base class that gives states and views their public information."""

import enum
import functools
from typing import Any, Final, Self, cast

from .._engine import event_log, history
from .._engine.bits import BIT, list_bit_indices
from .._engine.game import Game
from .._engine.information_state import InformationState
from .._engine.seats import NO_SEAT, PackedSeatValues, Seat, SeatMask, unpack_seat_values
from .._engine.trick import NO_SUIT
from .._values import ranges
from .._values.actions import Action, Resign, decode_legal_actions, decode_moves
from .._values.base import LenientEnum
from .._values.cards import DECK, SUITS, Card, Suit, decode_card_mask
from .._values.events import (
    CardPlayed,
    Event,
    TrickWon,
    decode_event,
    decode_game_events,
    decode_trick_plays,
)
from .._values.ranges import BySeat, Count, MoveNumber, RoundNumber, SeatNumber
from .._values.rules import Rules
from .._values.start import Start


class Phase(LenientEnum, enum.StrEnum):
    """The stage of play, which determines the kind of action that comes next.

    Attributes:
        CHOOSING_TRUMP: The chooser must name trumps.
        PLAYING: The seat to act must play a card or, as a dog, pass.
        OVER: The game has a winner.
    """

    CHOOSING_TRUMP = "choosing_trump"
    PLAYING = "playing"
    OVER = "over"


class Status(LenientEnum, enum.StrEnum):
    """Whether a seat has a full hand this round, has a dog's life, or is out.

    Attributes:
        IN: It has a full hand.
        DOG: It was dealt one card, and must take a trick with it.
        OUT: It was knocked out, or resigned.
    """

    IN = "in"
    DOG = "dog"
    OUT = "out"


_SUITS_BY_MASK: Final = tuple(
    frozenset(SUITS[index] for index in list_bit_indices(mask)) for mask in range(1 << len(SUITS))
)


def decode_seat(seat: Seat) -> int | None:
    """Return `seat`, or `None` if it is the engine's `NO_SEAT` sentinel."""
    return None if seat == NO_SEAT else seat


# The next three are cached because every frame needs them, and a game has few distinct values.
_decode_counts: Final = functools.lru_cache(maxsize=1024)(unpack_seat_values)


@functools.lru_cache(maxsize=1024)
def _decode_statuses(
    player_count: int, active_seats: SeatMask, dogs: SeatMask
) -> tuple[Status, ...]:
    """Return each seat's status, given the bitmasks `active_seats` and `dogs`."""
    statuses = []
    for seat in range(player_count):
        if BIT[seat] & dogs:
            statuses.append(Status.DOG)
        elif BIT[seat] & active_seats:
            statuses.append(Status.IN)
        else:
            statuses.append(Status.OUT)
    return tuple(statuses)


@functools.lru_cache(maxsize=1024)
def _decode_places(
    player_count: int, active_seats: SeatMask, packed_places: PackedSeatValues
) -> tuple[int | None, ...]:
    """Return each seat's finishing place from `packed_places`, or `None` for an active seat."""
    places = unpack_seat_values(packed_places, player_count)
    return tuple(None if BIT[seat] & active_seats else place for seat, place in enumerate(places))


class Position:
    """The base class of `GameState` and `PlayerView`, with the public information of both.

    Use it to annotate code that works with either.
    """

    __slots__ = ()
    _core: Game | InformationState

    @property
    def players(self) -> ranges.Players:
        """The number of seats. Seats are numbered clockwise from 0, and are never renumbered."""
        return self._core.public_state.round_setup.config.player_count

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return cast("Rules", self._core.public_state.round_setup.config.rules)

    @property
    def first_dealer(self) -> SeatNumber:
        """The seat that dealt the first round played."""
        return self._core.public_state.round_setup.config.first_dealer

    @property
    def start(self) -> Start | None:
        """The game's `Start` with its defaults filled in, or `None` for a normal round one."""
        return cast("Start | None", self._core.public_state.round_setup.config.start)

    @property
    def move_number(self) -> MoveNumber:
        """The number of moves so far: the length of `history`, plus any `start.move_number`."""
        return self._core.public_state.get_move_number()

    @property
    def round_number(self) -> RoundNumber:
        """The round number, from 1. While trumps are being named, it is the new round."""
        return self._core.public_state.round_setup.number

    @property
    def hand_size(self) -> ranges.HandSize:
        """The number of cards in a full hand when this round was dealt."""
        return self._core.public_state.round_setup.hand_size

    @property
    def dealer(self) -> SeatNumber:
        """The seat that dealt this round."""
        return self._core.public_state.round_setup.dealer

    @property
    def chooser(self) -> SeatNumber | None:
        """The seat that names this round's trumps, or `None` if a card was turned up instead."""
        return decode_seat(self._core.public_state.chooser)

    @property
    def phase(self) -> Phase:
        """The stage of play. Once the game is over, the other fields describe its last round."""
        if self.is_over:
            return Phase.OVER
        return Phase.CHOOSING_TRUMP if self._core.public_state.trump == NO_SUIT else Phase.PLAYING

    @property
    def is_over(self) -> bool:
        """Whether the game has a winner."""
        return self._core.public_state.to_act == NO_SEAT

    @property
    def to_act(self) -> SeatNumber | None:
        """The seat whose turn it is, or `None` once the game is over."""
        return decode_seat(self._core.public_state.to_act)

    @property
    def trump(self) -> Suit | None:
        """This round's trump suit, or `None` until it is named."""
        trump = self._core.public_state.trump
        return None if trump == NO_SUIT else SUITS[trump]

    @property
    def turn_up(self) -> Card | None:
        """The card that set this round's trumps, or `None` if a seat names them."""
        card = event_log.get_turn_up(self._core.public_state.event_log)
        return None if card is None else DECK[card]

    @property
    def winner(self) -> SeatNumber | None:
        """The seat that won the game, or `None` until it is over."""
        return self._core.public_state.statuses.get_winner() if self.is_over else None

    @property
    def statuses(self) -> BySeat[Status]:
        """By seat, whether it is in, a dog or out."""
        statuses = self._core.public_state.statuses
        return _decode_statuses(self.players, statuses.active_seats, statuses.dogs)

    @property
    def tricks_won(self) -> BySeat[Count]:
        """By seat, the number of tricks it has taken this round."""
        return _decode_counts(self._core.public_state.tricks, self.players)

    @property
    def card_counts(self) -> BySeat[Count]:
        """By seat, the number of cards it holds."""
        return tuple(history.count_held_cards(self._core.public_state))

    @property
    def played(self) -> BySeat[tuple[Card, ...]]:
        """By seat, the cards it has played this round, sorted."""
        return tuple(map(decode_card_mask, history.get_played_cards(self._core.public_state)))

    @property
    def voids(self) -> BySeat[frozenset[Suit]]:
        """By seat, the suits that this round's play has proved it lacks."""
        suit_masks = unpack_seat_values(self._core.public_state.voids, self.players)
        return tuple([_SUITS_BY_MASK[mask] for mask in suit_masks])

    @property
    def spare_lives(self) -> BySeat[ranges.Lives]:
        """By seat, the number of spare lives it has left. A seat that is out has none."""
        return _decode_counts(self._core.public_state.statuses.lives, self.players)

    @property
    def had_dogs_life(self) -> BySeat[bool]:
        """By seat, whether it has been granted its dog's life, in this round or an earlier one."""
        seat_mask = self._core.public_state.statuses.had_dogs_life
        return tuple([bool(seat_mask >> seat & 1) for seat in range(self.players)])

    @property
    def places(self) -> BySeat[ranges.Place | None]:
        """By seat, its finishing place from 1, or `None` while it is still playing."""
        statuses = self._core.public_state.statuses
        places = _decode_places(self.players, statuses.active_seats, statuses.places)
        if self.is_over:  # The winner is the only seat without a recorded place.
            return tuple([place or 1 for place in places])
        return places

    @property
    def trick(self) -> ranges.UpToOneEach[CardPlayed]:
        """The cards on the table, in the order played."""
        public_state = self._core.public_state
        return decode_trick_plays(public_state, len(public_state.event_log))

    @property
    def leader(self) -> SeatNumber | None:
        """The seat that led the cards on the table, or is to lead now. Otherwise, `None`."""
        if trick := self.trick:
            return trick[0].seat
        return None if self._core.public_state.trump == NO_SUIT else self.to_act

    @property
    def led_suit(self) -> Suit | None:
        """The suit of the first card on the table, or `None` if there is no card."""
        led_suit = self._core.public_state.led_suit
        return None if led_suit == NO_SUIT else SUITS[led_suit]

    @property
    def winning_seat(self) -> SeatNumber | None:
        """The seat winning the trick so far, or `None` if no card on the table can win."""
        return decode_seat(self._core.public_state.winning_seat)

    @property
    def last_trick(self) -> TrickWon | None:
        """The last completed trick, even if a new round has been dealt since, or `None`."""
        current_round = self._core.public_state
        for public_state in (current_round, current_round.round_setup.previous):
            if public_state is not None:
                offset = event_log.find_last_offset(public_state.event_log, event_log.TRICK_WON)
                if offset >= 0:
                    return cast("TrickWon", decode_event(public_state, offset))
        return None

    @property
    def history(self) -> tuple[Action | Resign, ...]:
        """Every action and resignation so far, in order."""
        game_log = history.join_event_logs(self._core.public_state)
        return decode_moves(event_log.extract_moves(game_log))

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event so far. The events of one action are `new.events[len(old.events):]`."""
        return decode_game_events(self._core.public_state)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the legal actions, in `ACTIONS` order.

        The tuple is empty once the game is over, and for a view whose seat is not to act.
        """
        return decode_legal_actions(self._core)

    def _get_first_move_number(self) -> int:
        return 0 if self.start is None else self.start.move_number

    def _get_setup(self) -> tuple[Any, ...]:
        """Return the arguments of `build_initial_round`, to pickle instead of engine objects."""
        return self.players, self.rules, self.first_dealer, self.start

    def _format_summary(self) -> str:
        """Return the part of the repr that states and views share. It reveals no card."""
        turn = f"won by seat {self.winner}" if self.is_over else f"seat {self.to_act} to act"
        return f"{self.players} players, round {self.round_number}, move {self.move_number}, {turn}"

    # Positions are immutable, so a copy can be the same object.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
