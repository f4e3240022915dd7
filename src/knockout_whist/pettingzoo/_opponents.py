"""The learner's opponents in one episode, and the loop that makes their moves.

The library's fast bots run here as policies over the engine's integers, with no `PlayerView`. Any
other bot is called through a callback. mypyc compiles this module.
"""

from collections.abc import Callable
from typing import Final

from .._engine._native import i64
from .._engine.bits import popcount, select_bit
from .._engine.buffered_random import BufferedRandom
from .._engine.game import Game
from .._engine.moves import Move
from .._engine.seats import Seat
from ..bots._heuristics import choose_heuristic_move
from ..bots._levels.policies import choose_level_move

# How an opponent moves: one of these constants, or a level from 1 to `MAX_FAST_LEVEL`.
type Policy = i64
RANDOM_POLICY: Final = 0
HEURISTIC_POLICY: Final = 254
CALLBACK_POLICY: Final = 255

# `_MODULUS` is a safe prime, so the period is about 2**62. No product overflows an `i64`.
_MULTIPLIER: Final = 2_083_801_278
_MODULUS: Final = (_MULTIPLIER << 32) - 1
_WORD_MASK: Final = 0xFFFF_FFFF

# Returns a new game in which a bot has moved for the seat to act. Its argument is unchanged.
type BotCallback = Callable[[Game], Game]


class MultiplyWithCarry:
    """Marsaglia's multiply-with-carry generator, with 32 bits of value and 31 bits of carry.

    Each episode needs a new generator, and seeding a `random.Random` takes several steps' time.
    """

    def __init__(self, seed: int) -> None:
        self.state: i64 = seed % (_MODULUS - 1) + 1  # 0 and `_MODULUS` are fixed points.

    def draw_word(self) -> i64:
        """Return 32 random bits."""
        self.state = state = _MULTIPLIER * (self.state & _WORD_MASK) + (self.state >> 32)
        return (state ^ state >> 32) & _WORD_MASK

    def randbelow(self, limit: i64) -> i64:
        """Return an integer in `range(limit)`. Each probability is within 2**-32 of uniform."""
        return self.draw_word() * limit >> 32

    def getrandbits(self, bit_count: int) -> int:
        bits = 0
        for _ in range(0, bit_count, 32):
            bits = bits << 32 | int(self.draw_word())
        return bits >> -bit_count % 32


class Opponents:
    """The bots of one episode. `policies` and `callbacks` run clockwise from the learner's left."""

    def __init__(
        self, policies: bytes, callbacks: dict[int, BotCallback], generator: MultiplyWithCarry
    ) -> None:
        self.policies = policies
        self.callbacks = callbacks  # by the index of each `CALLBACK_POLICY` in `policies`
        self.generator = generator
        self.rng = BufferedRandom(generator.getrandbits)  # for the levels

    def apply_moves(self, game: Game, learner_seat: Seat) -> Game:
        """Return `game` advanced until `learner_seat` is to act, has won or is out.

        This may mutate `game`, so it must not be shared. A game that a callback has seen is never
        mutated, because the callback's result replaces it. A bot can therefore keep its views.
        """
        while not game.is_over:
            seat = game.public_state.to_act
            if seat == learner_seat or not game.public_state.statuses.is_active(learner_seat):
                break
            index = seat - learner_seat - 1
            if index < 0:
                index += len(self.policies) + 1
            policy = self.policies[index]
            if policy == CALLBACK_POLICY:
                game = self.callbacks[index](game)
            else:
                game.apply_move(self.choose_move(policy, game))
        return game

    def choose_move(self, policy: Policy, game: Game) -> Move:
        """Return the move of `policy` for the seat to act, from that seat's hand alone."""
        if policy == RANDOM_POLICY:
            moves = game.legal_moves
            return select_bit(moves, self.generator.randbelow(popcount(moves)))
        public_state = game.public_state
        hand = game.get_hand(public_state.to_act)
        if policy == HEURISTIC_POLICY:
            return choose_heuristic_move(public_state, hand)[0]
        return choose_level_move(policy, public_state, hand, self.rng)
