"""The complete state of a game: the public state, every hand and the deal generator."""

from .bits import BIT
from .buffered_random import BufferedRandom, RandomBits
from .cards import CardMask
from .history import list_round_states
from .legality import get_legal_moves, is_legal_resignation
from .moves import Move, MoveMask
from .public_state import PublicState, create_public_state
from .round_setup import RoundSetup
from .round_transition import build_next_round
from .seats import NO_SEAT, Seat
from .shuffle import DealGenerator


class IllegalMoveError(ValueError):
    """A sequence of moves holds an illegal one, at the position `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(f"The move at index {index} is illegal.")
        self.index = index


class Game:
    """A game with its secrets. Only the methods that say "in place" mutate it."""

    __slots__ = ("deal_generator", "dealt_hands", "legal_moves", "public_state")

    public_state: PublicState
    deal_generator: DealGenerator
    dealt_hands: list[CardMask]  # this round's hands as dealt; shared, so never mutated
    legal_moves: MoveMask  # for the seat to act

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    def get_hand(self, seat: Seat) -> CardMask:
        """Return the cards that `seat` holds now."""
        public_state = self.public_state
        if BIT[seat] & public_state.statuses.active_seats:
            return self.dealt_hands[seat] & public_state.hidden_cards
        return 0

    def get_discarded_cards(self, seat: Seat) -> CardMask:
        """Return the cards that `seat` held when it resigned, or 0 if it has not resigned."""
        if not self.public_state.statuses.is_active(seat):
            for public_state in list_round_states(self.public_state):
                if public_state.has_resigned(seat):
                    hands, _ = self.deal_generator.deal_round(public_state.round_setup)
                    return hands[seat] & public_state.hidden_cards
        return 0

    def try_apply_move(self, move: Move) -> Game | None:
        """Return the game after `move`, or `None` if the move is illegal."""
        if not (self.legal_moves & BIT[move] or is_legal_resignation(self.public_state, move)):
            return None
        game = Game()
        game.public_state = self.public_state.copy()
        game.deal_generator = self.deal_generator
        game.dealt_hands = self.dealt_hands
        game.apply_move(move)
        return game

    def replay_moves(self, moves: bytes) -> Game:
        """Return the game after `moves`. Raises `IllegalMoveError` at the first illegal one."""
        game = build_game(self.public_state.copy(), self.deal_generator, self.dealt_hands)
        for index, move in enumerate(moves):
            if not (game.legal_moves & BIT[move] or is_legal_resignation(game.public_state, move)):
                raise IllegalMoveError(index)
            game.apply_move(move)
        return game

    def apply_move(self, move: Move) -> None:
        """Apply the legal `move` in place, and deal the next round if it ends this one."""
        public_state = self.public_state
        public_state.apply_move(move)
        if public_state.to_act != NO_SEAT:
            hand = self.dealt_hands[public_state.to_act] & public_state.hidden_cards
            self.legal_moves = get_legal_moves(public_state, hand)
        elif public_state.statuses.get_winner() == NO_SEAT:
            round_setup = build_next_round(public_state, self.deal_generator)
            self.deal_round(round_setup, len(public_state.event_log) > 0)
        else:
            self.legal_moves = 0

    def deal_round(self, round_setup: RoundSetup, is_logged: bool) -> None:
        """Deal `round_setup` in place. Its events are logged only if `is_logged` is true."""
        self.dealt_hands, turn_up = self.deal_generator.deal_round(round_setup)
        self.public_state = public_state = create_public_state(round_setup, turn_up, is_logged)
        self.legal_moves = get_legal_moves(public_state, self.dealt_hands[public_state.to_act])

    def run_random_rollout(self, random_bits: RandomBits) -> Seat:
        """Return the winner after uniformly random moves from this state."""
        public_state = self.public_state.copy_for_rollout()
        game = build_game(public_state, self.deal_generator, self.dealt_hands)
        rng = BufferedRandom(random_bits)
        while game.legal_moves:
            game.apply_move(rng.choose_bit(game.legal_moves))
        return game.public_state.statuses.get_winner()


def deal_game(
    round_setup: RoundSetup, deal_generator: DealGenerator, is_logged: bool = True
) -> Game:
    """Return the game just after the deal of `round_setup`, with no log unless `is_logged`."""
    game = Game()
    game.deal_generator = deal_generator
    game.deal_round(round_setup, is_logged)
    return game


def build_game(
    public_state: PublicState, deal_generator: DealGenerator, dealt_hands: list[CardMask]
) -> Game:
    """Return the game at `public_state`, in whose round the seats were dealt `dealt_hands`."""
    game = Game()
    game.public_state = public_state
    game.deal_generator = deal_generator
    game.dealt_hands = dealt_hands
    game.legal_moves = 0
    if public_state.to_act != NO_SEAT:
        game.legal_moves = get_legal_moves(public_state, game.get_hand(public_state.to_act))
    return game
