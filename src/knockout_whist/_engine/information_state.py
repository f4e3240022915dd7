"""A seat's information state: the public state and one hand, which is all that it may know."""

from .cards import CardMask
from .determinizer import Determinizer
from .event_log import strip_derived_events
from .game import Game
from .history import get_played_cards, join_event_logs, list_round_states
from .legality import get_legal_moves
from .moves import MoveMask
from .public_state import PublicState
from .seats import NO_SEAT, Seat
from .undealt_rounds import is_scored, is_undealt


class InformationState:
    """What one seat knows. It is the engine's form of `PlayerView`."""

    __slots__ = ("determinizer", "discarded", "hand", "legal_moves", "public_state", "seat")

    def __init__(
        self, public_state: PublicState, seat: Seat, hand: CardMask, discarded: CardMask
    ) -> None:
        self.public_state = public_state
        self.seat = seat  # NO_SEAT for a spectator
        self.hand = hand
        self.discarded = discarded  # what the seat held when it resigned or a score ended the round
        is_to_act = seat == public_state.to_act != NO_SEAT
        self.legal_moves: MoveMask = get_legal_moves(public_state, hand) if is_to_act else 0
        self.determinizer: Determinizer | None = None  # created on first use

    def get_unplayed_cards(self, round_state: PublicState) -> CardMask:
        """Return the seat's unplayed cards at `round_state`, one of `list_round_states`."""
        if not self.discarded:
            return self.hand if round_state is self.public_state else 0
        # A seat never plays again after discarding, so these are from the last round it was dealt.
        dealt_rounds = [
            state
            for state in list_round_states(self.public_state)
            if state.round_setup.statuses.is_active(self.seat) and not is_undealt(state)
        ]
        return self.discarded if round_state is dealt_rounds[-1] else 0

    def get_dealt_hand(self, round_state: PublicState) -> CardMask:
        """Return the hand that the seat was dealt in the round of `round_state`."""
        if self.seat == NO_SEAT:
            return 0
        return get_played_cards(round_state)[self.seat] | self.get_unplayed_cards(round_state)

    def get_unseen_cards(self) -> CardMask:
        """Return the cards that the seat has not seen in this round."""
        return self.public_state.hidden_cards & ~self.get_unplayed_cards(self.public_state)

    def build_key(self) -> bytes:
        """Return bytes that are equal exactly when two information states are."""
        # A seat has a hand or discards but never both, and the log says which.
        private_part = (self.hand | self.discarded) << 3 | self.seat + 1
        public_part = strip_derived_events(join_event_logs(self.public_state))
        if self.public_state.to_act == NO_SEAT:  # The log doesn't hold the numbers of a score.
            for state in list_round_states(self.public_state):
                if is_scored(state):
                    public_part += int(state.tricks).to_bytes(4, "big")
        config = self.public_state.round_setup.config
        return config.key + int(private_part).to_bytes(7, "big") + public_part

    def get_determinizer(self) -> Determinizer:
        if self.determinizer is None:
            self.determinizer = Determinizer(self)
        return self.determinizer


def build_information_state(game: Game, seat: Seat) -> InformationState:
    """Return what `seat` knows of `game`. `NO_SEAT` is a spectator."""
    if seat == NO_SEAT:
        return InformationState(game.public_state, seat, 0, 0)
    hand = game.get_hand(seat)
    discarded = 0 if hand else game.get_discarded_cards(seat)
    return InformationState(game.public_state, seat, hand, discarded)
