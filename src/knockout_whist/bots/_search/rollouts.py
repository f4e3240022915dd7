"""Monte Carlo evaluation of moves, for `SearchBot` and the coach. mypyc can compile this module.

A *trial* samples one determinization and runs one rollout on it for each move. Sharing the sample
(common random numbers) reduces the variance of the differences between moves. A rollout stops at
the end of the round, where the value network estimates the probability of winning the game.
"""

from ..._engine.buffered_random import BufferedRandom, RandomBits
from ..._engine.cards import CardMask
from ..._engine.information_state import InformationState
from ..._engine.legality import get_legal_moves
from ..._engine.moves import Move
from ..._engine.public_state import PublicState
from ..._engine.seats import NO_SEAT
from .._heuristics import choose_heuristic_move
from . import yield_to_interpreter
from .determinization import BeliefSampler
from .opponent_model import NO_TRUMP_LEAD_POLICY, RANDOM_POLICY, RolloutPolicy
from .value_network import LeafEvaluator


class RolloutSearch:
    """A source of trials for the seat to act in `view`, with randomness from `random_bits`."""

    def __init__(self, view: InformationState, random_bits: RandomBits) -> None:
        self.seat = view.seat
        self.public_state = view.public_state
        self.belief_sampler = BeliefSampler(view)
        self.leaf_evaluator = LeafEvaluator()
        self.rng = BufferedRandom(random_bits)

    def evaluate_moves(self, moves: list[Move]) -> list[float]:
        """Run one trial, and return the seat's win probability after each of `moves`."""
        # A seat that is out has no probability to estimate, which saves running the network.
        return [
            self.leaf_evaluator.evaluate_state(leaf)[self.seat]
            if leaf.statuses.is_active(self.seat)
            else 0.0
            for leaf in self.run_rollouts(moves)
        ]

    def run_rollouts(self, moves: list[Move]) -> list[PublicState]:
        """Run one trial, and return the state at the end of the round after each of `moves`."""
        yield_to_interpreter()
        policies = self.belief_sampler.sample_policies(self.rng)
        hands = self.belief_sampler.sample_hands(policies, self.rng)
        leaves = []
        for move in moves:
            public_state = self.public_state.copy_for_rollout()
            public_state.apply_move(move)
            finish_round(public_state, hands, policies, self.rng)
            leaves.append(public_state)
        return leaves


def finish_round(
    public_state: PublicState,
    hands: list[CardMask],
    policies: list[RolloutPolicy],
    rng: BufferedRandom,
) -> None:
    """Play `public_state` to the end of its round, in place, with `hands` and `policies` by seat.

    Only `RANDOM_POLICY` uses `rng`.
    """
    while public_state.to_act != NO_SEAT:
        hand = hands[public_state.to_act] & public_state.hidden_cards
        policy = policies[public_state.to_act]
        if policy == RANDOM_POLICY:
            move = rng.choose_bit(get_legal_moves(public_state, hand))
        else:
            move, _ = choose_heuristic_move(public_state, hand, policy == NO_TRUMP_LEAD_POLICY)
        public_state.apply_move(move)
