"""The public event types, and their decoding from the engine's event log."""

import functools
from collections.abc import Callable
from typing import Annotated, Final, Literal

import attrs

from .._engine import event_log
from .._engine.cards import CardIndex
from .._engine.history import list_round_states
from .._engine.moves import PASS, get_chosen_suit, is_card_play, is_trump_choice
from .._engine.public_state import PublicState
from .._engine.seats import MAX_PLAYERS, Seat, unpack_seat_values
from .actions import set_type_tag
from .base import Jsonable
from .cards import DECK, SUITS, Card, Suit
from .ranges import Bounds, BySeat, Count, HandSize, RoundNumber, SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class RoundDealt(Jsonable):
    """A round's cards were dealt.

    Attributes:
        round_number: The round number, from 1.
        dealer: The seat that dealt.
        hand_size: The number of cards in a full hand.
        card_counts: By seat, the number of cards it was dealt.
        turn_up: The card turned up for trumps, or `None` if a seat is to name them.
    """

    type: Literal["round_dealt"] = attrs.field(init=False)
    round_number: RoundNumber
    dealer: SeatNumber
    hand_size: HandSize
    card_counts: BySeat[Count]
    turn_up: Card | None


@attrs.frozen(field_transformer=set_type_tag)
class TrumpChosen(Jsonable):
    """A seat named trumps."""

    type: Literal["trump_chosen"] = attrs.field(init=False)
    seat: SeatNumber
    suit: Suit


@attrs.frozen(field_transformer=set_type_tag)
class CardPlayed(Jsonable):
    """A seat played a card."""

    type: Literal["card_played"] = attrs.field(init=False)
    seat: SeatNumber
    card: Card


@attrs.frozen(field_transformer=set_type_tag)
class Passed(Jsonable):
    """A dog kept its card for a later trick."""

    type: Literal["passed"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class TrickWon(Jsonable):
    """A seat took a trick.

    Attributes:
        plays: The cards of the trick, in the order played.
    """

    type: Literal["trick_won"] = attrs.field(init=False)
    seat: SeatNumber
    plays: Annotated[tuple[CardPlayed, ...], Bounds(1, MAX_PLAYERS)]


@attrs.frozen(field_transformer=set_type_tag)
class KnockedOut(Jsonable):
    """A seat is out of the game."""

    type: Literal["knocked_out"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class RoundEnded(Jsonable):
    """A round is over.

    Attributes:
        tricks_won: By seat, the number of tricks it took.
    """

    type: Literal["round_ended"] = attrs.field(init=False)
    round_number: RoundNumber
    tricks_won: BySeat[Count]


@attrs.frozen(field_transformer=set_type_tag)
class DogBackIn(Jsonable):
    """A dog that won a trick is a full player again."""

    type: Literal["dog_back_in"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class DogsLifeGranted(Jsonable):
    """A seat with no trick stays in, with a single card next round."""

    type: Literal["dogs_life_granted"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class SpareLifeUsed(Jsonable):
    """A seat with no trick used up a spare life, and keeps a full hand."""

    type: Literal["spare_life_used"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class Resigned(Jsonable):
    """A seat resigned, and is out of the game."""

    type: Literal["resigned"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class CardCut(Jsonable):
    """A seat drew a card in the cut for the right to name trumps."""

    type: Literal["card_cut"] = attrs.field(init=False)
    seat: SeatNumber
    card: Card


@attrs.frozen(field_transformer=set_type_tag)
class ChooserDecided(Jsonable):
    """A seat earned the right to name the next trumps."""

    type: Literal["chooser_decided"] = attrs.field(init=False)
    seat: SeatNumber


@attrs.frozen(field_transformer=set_type_tag)
class GameWon(Jsonable):
    """The game is over, and this seat won it."""

    type: Literal["game_won"] = attrs.field(init=False)
    seat: SeatNumber


Event = (
    RoundDealt
    | TrumpChosen
    | CardPlayed
    | Passed
    | TrickWon
    | KnockedOut
    | RoundEnded
    | DogBackIn
    | DogsLifeGranted
    | SpareLifeUsed
    | Resigned
    | CardCut
    | ChooserDecided
    | GameWon
)
"""Every kind of event. Each has a `type`, such as `"card_played"`.

The union is closed, so a `match` on the event or on its `type` can be exhaustive.
"""

_SEAT_EVENTS: Final[dict[event_log.EventKind, Callable[[Seat], Event]]] = {
    event_log.KNOCKED_OUT: KnockedOut,
    event_log.DOG_BACK_IN: DogBackIn,
    event_log.DOGS_LIFE_GRANTED: DogsLifeGranted,
    event_log.SPARE_LIFE_USED: SpareLifeUsed,
    event_log.CHOOSER_DECIDED: ChooserDecided,
    event_log.GAME_WON: GameWon,
}


# These two caches are bounded, because only a few hundred encoded events exist.
@functools.cache
def _decode_play(play: tuple[Seat, CardIndex]) -> CardPlayed:
    """Return the event for `play`, which is a seat and the card that it played."""
    seat, card = play
    return CardPlayed(seat, DECK[card])


@functools.cache
def _decode_context_free_event(encoded_event: event_log.EncodedEvent) -> Event | None:
    """Return the event for `encoded_event`, or `None` if decoding it needs the public state."""
    kind, seat, value = encoded_event
    if kind == event_log.CARD_CUT:
        return CardCut(seat, DECK[value])
    if kind != event_log.MOVED:
        return _SEAT_EVENTS[kind](seat) if kind in _SEAT_EVENTS else None
    if is_card_play(value):
        return _decode_play((seat, value))
    if is_trump_choice(value):
        return TrumpChosen(seat, SUITS[get_chosen_suit(value)])
    return Passed(seat) if value == PASS else Resigned(seat)


def decode_trick_plays(public_state: PublicState, offset: int) -> tuple[CardPlayed, ...]:
    """Return the plays of the trick in progress at `offset` in the event log of `public_state`."""
    return tuple(map(_decode_play, event_log.list_trick_plays(public_state.event_log, offset)))


def decode_event(public_state: PublicState, offset: int) -> Event:
    """Return the event at `offset` in the event log of `public_state`."""
    encoded_event = event_log.read_event(public_state.event_log, offset)
    if event := _decode_context_free_event(encoded_event):
        return event
    kind, seat, value = encoded_event
    if kind == event_log.TRICK_WON:
        return TrickWon(seat, decode_trick_plays(public_state, offset))
    round_setup = public_state.round_setup
    player_count = round_setup.config.player_count
    if kind in (event_log.ROUND_ENDED, event_log.SCORED):
        return RoundEnded(round_setup.number, unpack_seat_values(public_state.tricks, player_count))
    assert kind in (event_log.DEALT, event_log.TURNED_UP), f"Event kind {kind} has no decoder."
    card_counts = tuple(map(round_setup.count_dealt_cards, range(player_count)))
    turn_up = DECK[value] if kind == event_log.TURNED_UP else None
    return RoundDealt(round_setup.number, seat, round_setup.hand_size, card_counts, turn_up)


def decode_game_events(public_state: PublicState) -> tuple[Event, ...]:
    """Return the events of every round, up to and including that of `public_state`."""
    events: list[Event] = []
    for finished_round in list_round_states(public_state)[:-1]:
        events += _decode_finished_round_events(finished_round)
    return (*events, *_decode_round_events(public_state))


def _decode_round_events(public_state: PublicState) -> list[Event]:
    """Return the events of the round of `public_state`, from its deal up to the next deal."""
    return [
        _decode_context_free_event(encoded_event)
        or decode_event(public_state, index * event_log.EVENT_SIZE)
        for index, encoded_event in enumerate(event_log.list_events(public_state.event_log))
        if encoded_event[0] != event_log.UNDEALT
    ]


# Callers read the events after every move, and a finished round never changes. The cache retains
# only public states, so it keeps no hand in memory.
_decode_finished_round_events: Final = functools.lru_cache(maxsize=128)(_decode_round_events)
