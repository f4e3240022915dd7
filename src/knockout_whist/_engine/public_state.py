"""The public state of one round, and its transitions.

A `PublicState` holds what a spectator knows: whose turn it is, which cards have been played, who
has taken tricks and who is still in. It never holds a hand: `legality.get_legal_moves` is given
one, and `apply_move` trusts its caller. That is why one class serves the real game, each player's
view and a bot's determinization.

One move can have many consequences, and each method calls the next:

    apply_move -> end_trick -> resolve_dogs, end_round, assign_places -> start_trick or end_game
    apply_move -> resign -> advance_turn_after_resignation -> end_trick, end_round or end_game

Each mutates the state and then appends to the event log, from which the public events are decoded.
When a round is over no seat is to act, and `round_transition.build_next_round` continues the game.
"""

from . import event_log
from ._native import i64
from .bits import BIT
from .cards import (
    ALL_CARDS,
    ALL_SUITS,
    SUIT_BIT_BY_CARD,
    SUIT_BY_CARD,
    CardIndex,
    CardMask,
    SuitIndex,
    SuitMask,
)
from .event_log import EVENT_BYTES, MOVED, EventKind, EventLog
from .legality import get_lead_suits, get_revealed_voids
from .moves import (
    CHOOSE_TRUMP_BASE,
    PASS,
    RESIGN_BASE,
    Move,
    get_chosen_suit,
    is_resignation,
    is_trump_choice,
)
from .round_setup import RoundSetup
from .seat_statuses import SeatStatuses
from .seats import (
    NEXT_SEAT,
    NO_SEAT,
    SEAT_FIELD_MASK,
    SEAT_UNIT,
    SEATS_BY_MASK,
    PackedSeatValues,
    Seat,
    SeatMask,
    get_seat_value,
)
from .trick import BEATING_CARDS_MASK, NO_SUIT, find_winning_play


class PublicState:
    """A round in progress. Its methods mutate it, so copy a shared instance first."""

    __slots__ = (
        "beating_cards",
        "chooser",
        "event_log",
        "hidden_before_trick",
        "hidden_cards",
        "led_suit",
        "passed_seats",
        "required_suits_mask",
        "round_setup",
        "seats_to_act",
        "seats_with_cards",
        "statuses",
        "to_act",
        "tricks",
        "tricks_left",
        "trump",
        "voids",
        "winning_seat",
    )

    round_setup: RoundSetup
    statuses: SeatStatuses
    chooser: Seat
    trump: SuitIndex
    hidden_cards: CardMask  # neither played in this round nor turned up
    voids: PackedSeatValues  # by seat, the mask of the suits that it has shown it lacks
    tricks: PackedSeatValues
    tricks_left: i64
    event_log: EventLog  # empty in a rollout or a batch, so no rule of play may depend on it
    # The trick in progress:
    hidden_before_trick: CardMask  # `hidden_cards` when the trick began
    seats_with_cards: SeatMask  # when the trick began
    seats_to_act: SeatMask  # those that have not taken their turn in it
    passed_seats: SeatMask
    to_act: Seat  # NO_SEAT once the round is over
    led_suit: SuitIndex
    required_suits_mask: SuitMask  # the next card must be of these suits, if the hand has any
    winning_seat: Seat
    beating_cards: CardMask  # those that would take the trick from `winning_seat`

    def start_round(
        self, round_setup: RoundSetup, turn_up: CardIndex | None, is_logged: bool = True
    ) -> None:
        """Initialize every field to its value just after the deal of `round_setup`."""
        self.round_setup = round_setup
        self.statuses = round_setup.statuses
        self.chooser = self.to_act = round_setup.chooser
        self.trump = NO_SUIT
        self.hidden_cards = ALL_CARDS if turn_up is None else ALL_CARDS ^ BIT[turn_up]
        self.voids = self.tricks = self.passed_seats = 0
        self.tricks_left = round_setup.count_tricks()
        self.seats_with_cards = self.seats_to_act = round_setup.statuses.active_seats
        self.reset_trick()
        if turn_up is None:
            deal_event = EVENT_BYTES[event_log.DEALT + round_setup.dealer][0]
        else:
            deal_event = EVENT_BYTES[event_log.TURNED_UP + round_setup.dealer][turn_up]
            self.set_trump(SUIT_BY_CARD[turn_up])  # [first-deal]
        self.event_log = deal_event if is_logged else b""

    def copy(self) -> PublicState:
        state = PublicState()
        state.round_setup = self.round_setup
        state.statuses = self.statuses
        state.chooser = self.chooser
        state.trump = self.trump
        state.hidden_cards = self.hidden_cards
        state.voids = self.voids
        state.tricks = self.tricks
        state.tricks_left = self.tricks_left
        state.event_log = self.event_log
        state.hidden_before_trick = self.hidden_before_trick
        state.seats_with_cards = self.seats_with_cards
        state.seats_to_act = self.seats_to_act
        state.passed_seats = self.passed_seats
        state.to_act = self.to_act
        state.led_suit = self.led_suit
        state.required_suits_mask = self.required_suits_mask
        state.winning_seat = self.winning_seat
        state.beating_cards = self.beating_cards
        return state

    def copy_for_rollout(self) -> PublicState:
        """Return a copy that logs no events, which makes its moves faster."""
        state = self.copy()
        state.event_log = b""
        return state

    def append_event(self, kind: EventKind, seat: Seat, value: i64 = 0) -> None:
        """Append an event to the log, unless this state is unlogged."""
        if len(self.event_log):  # Compiled code reads a length much faster than a truth value.
            self.event_log = self.event_log + EVENT_BYTES[kind + seat][value]

    def get_move_number(self) -> int:
        move_count = event_log.count_moves(self.event_log) if len(self.event_log) else 0
        return self.round_setup.moves_before + move_count

    def has_hand(self, seat: Seat) -> bool:
        """Return whether `seat` still holds its unplayed cards. A score discards every hand."""
        return self.tricks_left > 0 and self.statuses.is_active(seat)

    def has_resigned(self, seat: Seat) -> bool:
        """Return whether `seat` resigned in this round."""
        return RESIGN_BASE + seat in self.event_log  # Only a move byte can have this value.

    def get_trick_cards(self) -> CardMask:
        """Return the cards that have been played to the trick in progress."""
        return self.hidden_before_trick - self.hidden_cards

    def get_beating_cards(self, card: CardIndex) -> CardMask:
        """Return the cards that would beat `card`, if it were played now and were winning."""
        led_suit = SUIT_BY_CARD[card] if self.led_suit == NO_SUIT else self.led_suit
        return BEATING_CARDS_MASK[self.trump][led_suit][card]

    def get_acting_seat(self, move: Move) -> Seat:
        """Return the only seat that could make `move`."""
        return move - RESIGN_BASE if is_resignation(move) else self.to_act

    def apply_move(self, move: Move) -> None:
        """Apply `move` in place. The caller must have checked that it is legal."""
        seat = self.to_act
        if move < CHOOSE_TRUMP_BASE:  # `is_card_play`, inlined on the hot path
            if not SUIT_BIT_BY_CARD[move] & self.required_suits_mask:  # Following reveals nothing.
                self.voids |= SEAT_UNIT[seat] * get_revealed_voids(self, move)
            card_bit = BIT[move]
            self.hidden_cards -= card_bit
            if self.led_suit == NO_SUIT:  # [follow] The first card sets the suit.
                self.led_suit = SUIT_BY_CARD[move]
                self.required_suits_mask = SUIT_BIT_BY_CARD[move]
            if card_bit & self.beating_cards:  # [trick] This card is now winning.
                self.winning_seat = seat
                self.beating_cards = BEATING_CARDS_MASK[self.trump][self.led_suit][move]
        elif move == PASS:
            self.voids |= SEAT_UNIT[seat] * get_revealed_voids(self, move)
            self.passed_seats |= BIT[seat]
        elif is_trump_choice(move):
            self.set_trump(get_chosen_suit(move))
            self.append_event(MOVED, seat, move)
            return
        else:
            self.resign(self.get_acting_seat(move))
            return
        if len(self.event_log):  # `append_event`, inlined on the hot path
            self.event_log = self.event_log + EVENT_BYTES[MOVED + seat][move]
        self.seats_to_act = seats_to_act = self.seats_to_act - BIT[seat]
        if seats_to_act:
            self.to_act = NEXT_SEAT[seats_to_act][seat]
        else:
            self.end_trick()

    def set_trump(self, suit: SuitIndex) -> None:
        """Make `suit` trumps, and start the first trick."""
        self.trump = suit
        if self.chooser != NO_SEAT and self.round_setup.config.lead == "chooser":
            leader = self.chooser  # [chooser]
        else:
            leader = NEXT_SEAT[self.seats_with_cards][self.round_setup.dealer]  # [first-deal]
        self.start_trick(leader)

    def reset_trick(self) -> None:
        """Reset the fields that describe the cards on the table."""
        self.hidden_before_trick = self.hidden_cards
        self.led_suit, self.required_suits_mask = NO_SUIT, ALL_SUITS
        self.winning_seat, self.beating_cards = NO_SEAT, ALL_CARDS

    def start_trick(self, leader: Seat) -> None:
        self.to_act = leader
        self.seats_to_act = self.seats_with_cards
        self.required_suits_mask = get_lead_suits(self)

    def end_trick(self) -> None:
        """Award the trick, and then start the next one or end the round or the game."""
        winner, old_statuses = self.winning_seat, self.statuses
        self.tricks += SEAT_UNIT[winner]
        self.tricks_left -= 1
        self.append_event(event_log.TRICK_WON, winner)
        self.reset_trick()
        if old_statuses.dogs:
            self.resolve_dogs(winner)
        if not self.tricks_left:
            self.end_round()
        if self.statuses is not old_statuses:
            self.assign_places(old_statuses)
        if self.to_act != NO_SEAT:  # [trick] [dog-wins] The winner leads, if it has a card left.
            seats = self.seats_with_cards
            self.start_trick(winner if BIT[winner] & seats else NEXT_SEAT[seats][winner])

    def resolve_dogs(self, trick_winner: Seat) -> None:
        """[dog-loses] Knock out each dog that played to this trick, unless it is `trick_winner`."""
        for dog in SEATS_BY_MASK[self.statuses.dogs & self.seats_with_cards & ~self.passed_seats]:
            self.seats_with_cards ^= BIT[dog]
            if dog != trick_winner:
                self.knock_out(dog)
        self.passed_seats = 0

    def end_round(self, is_scored: bool = False) -> None:
        """Update each seat's status from its tricks. `is_scored` marks a tracker's score."""
        self.to_act = NO_SEAT
        self.append_event(event_log.SCORED if is_scored else event_log.ROUND_ENDED, 0)
        round_setup = self.round_setup
        for seat in SEATS_BY_MASK[self.statuses.active_seats]:
            has_trick = self.tricks & SEAT_FIELD_MASK[seat]
            if BIT[seat] & self.statuses.dogs:
                if has_trick:
                    self.restore_dog(seat)  # [dog-wins]
                else:
                    self.knock_out(seat)  # [score] In play, a dog that lost is already out.
            elif has_trick or round_setup.config.is_safe_round(round_setup.number):
                continue
            elif get_seat_value(self.statuses.lives, seat) and round_setup.hand_size > 1:
                self.statuses = self.statuses.copy()
                self.statuses.lives -= SEAT_UNIT[seat]  # [spare-life]
                self.append_event(event_log.SPARE_LIFE_USED, seat)
            elif round_setup.grants_dogs_life(seat):
                self.statuses = self.statuses.copy()
                self.statuses.dogs |= BIT[seat]
                self.statuses.had_dogs_life |= BIT[seat]
                self.append_event(event_log.DOGS_LIFE_GRANTED, seat)
            else:
                self.knock_out(seat)  # [knockout]

    def restore_dog(self, dog: Seat) -> None:
        """Give `dog` the status of a seat with a full hand."""
        self.statuses = self.statuses.copy()
        self.statuses.dogs ^= BIT[dog]
        self.append_event(event_log.DOG_BACK_IN, dog)

    def knock_out(self, seat: Seat) -> None:
        self.statuses = self.statuses.copy_without_seat(seat)
        self.append_event(event_log.KNOCKED_OUT, seat)

    def assign_places(self, old_statuses: SeatStatuses) -> None:
        """[places] [winner] Rank the seats that left since `old_statuses`, and end a won game."""
        removed_seats = old_statuses.active_seats & ~self.statuses.active_seats
        self.statuses = self.statuses.copy_with_places(removed_seats)
        if self.statuses.get_winner() != NO_SEAT:
            self.end_game()

    def end_game(self) -> None:
        winner = self.statuses.get_winner()
        self.to_act = NO_SEAT
        if self.statuses.dogs:
            self.restore_dog(winner)  # [resign-last]
        self.append_event(event_log.GAME_WON, winner)

    def resign(self, seat: Seat) -> None:
        """[resign] Remove `seat` from the game at once, and continue without it."""
        self.statuses = statuses = self.statuses.copy_without_seat(seat).copy_with_places(BIT[seat])
        self.seats_with_cards &= statuses.active_seats
        self.seats_to_act &= statuses.active_seats
        self.passed_seats &= statuses.active_seats
        if self.winning_seat == seat:
            self.recompute_trick_winner()
        self.append_event(MOVED, seat, RESIGN_BASE + seat)
        if statuses.get_winner() != NO_SEAT:
            self.end_game()
            return
        if self.to_act == NO_SEAT:
            return  # [resign-between]
        if statuses.dogs == statuses.active_seats:
            # [resign-dogs] This trick is the last, so any dog that has passed must now play.
            self.tricks_left = 1
            self.seats_to_act |= self.passed_seats
            self.passed_seats = 0
        if seat == self.to_act:
            self.advance_turn_after_resignation(seat)

    def recompute_trick_winner(self) -> None:
        """[resign-card] Find the winning card among those of active seats. The led suit stands."""
        assert self.event_log, "A resignation requires the event log, which a rollout omits."
        plays = event_log.list_trick_plays(self.event_log, len(self.event_log))
        active_plays = [(seat, card) for seat, card in plays if self.statuses.is_active(seat)]
        self.winning_seat, self.beating_cards = find_winning_play(
            active_plays, self.trump, self.led_suit
        )

    def advance_turn_after_resignation(self, seat: Seat) -> None:
        """Continue the round after `seat` has resigned on its own turn."""
        if self.trump == NO_SUIT:
            self.chooser = self.to_act = NEXT_SEAT[self.seats_to_act][seat]  # [resign-chooser]
            self.append_event(event_log.CHOOSER_DECIDED, self.chooser)
        elif self.seats_to_act:
            self.to_act = NEXT_SEAT[self.seats_to_act][seat]
        elif self.winning_seat != NO_SEAT:
            self.end_trick()
        else:  # [resign-dogs] Every dog has already taken its trick, so none can take this one.
            self.reset_trick()
            self.end_round()


def create_public_state(
    round_setup: RoundSetup, turn_up: CardIndex | None, is_logged: bool = True
) -> PublicState:
    """Return the public state just after the deal of `round_setup`."""
    public_state = PublicState()
    public_state.start_round(round_setup, turn_up, is_logged)
    return public_state
