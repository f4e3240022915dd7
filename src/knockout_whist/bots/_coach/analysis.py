"""The coach's numerical analysis of one position. mypyc can compile this module.

A short search estimates each move's *action value*, its probability of winning the game, and
`evaluate` reports those. A move's *regret* is its distance below the best value. The hint is the
most natural *near-optimal* move. A mistake is a move that isn't near-optimal, and that a longer
search finds to be well behind one that is. So the three can't contradict each other.

Budgets count the cards played in rollouts, because a time limit would vary by machine.
"""

from math import inf
from random import Random
from sys import maxsize
from time import perf_counter
from typing import Final

from ..._engine.bits import BIT, lsb
from ..._engine.cards import CARD_MASK_BY_SUIT, SUIT_BY_CARD, get_rank
from ..._engine.history import count_held_cards
from ..._engine.information_state import InformationState
from ..._engine.moves import Move, is_card_play
from ..._engine.round_transition import get_chooser_candidates
from ..._engine.seats import NO_SEAT, SEATS_BY_MASK, get_seat_value
from .._search.candidates import find_equivalent_move, list_candidate_moves
from .._search.rollouts import RolloutSearch
from .running_mean import RunningMean

# Thresholds on a difference in win probability.
_TIE_TOLERANCE: Final = 0.01
_MAX_ACCEPTABLE_REGRET: Final = 0.02
_MIN_MISTAKE_COST: Final = 0.03

# Pure Python spends a budget of about a million in a second.
_ACTION_VALUE_BUDGET: Final = 60_000
_OUTCOME_BUDGET: Final = 25_000
_ADVANTAGE_BUDGET: Final = 700_000
# A game with a larger first hand has more moves to review, so each gets a smaller budget.
_MAX_FULL_BUDGET_HAND_SIZE: Final = 7

# The sequential test treats a difference of this many standard errors as significant.
_Z_THRESHOLD: Final = 2.25
_TRIALS_PER_BATCH: Final = 20

# These seed the random streams, so changing one changes the coach's numbers.
_ACTION_VALUE_STREAM: Final = "survey"
_ADVANTAGE_STREAM: Final = "gains"
_OUTCOME_STREAM: Final = "outcomes"


class MoveAnalysis:
    """The analysis of one turn. Without a time limit, results depend only on `view` and `seed`."""

    def __init__(self, view: InformationState, seed: int | None) -> None:
        self.view = view
        self.seed = seed
        self.held_card_count = sum(count_held_cards(view.public_state))
        heuristic_move, *other_moves = list_candidate_moves(view)
        # The most natural moves come first: the heuristic's, then low cards that aren't trumps.
        other_moves.sort(key=lambda move: (is_trump(view, move), get_rank(move)))
        self.moves = [heuristic_move, *other_moves]
        self.action_values: dict[Move, RunningMean] = {}  # Set by `estimate_action_values`.

    def create_search(self, stream: str) -> RolloutSearch:
        """Return a search seeded by `stream` and the position, so that errors are independent."""
        seed_text = f"{stream} {self.seed} {self.view.hand} {self.view.public_state.hidden_cards}"
        return RolloutSearch(self.view, Random(seed_text).getrandbits)

    def get_trial_cost(self, move_count: int) -> int:
        """Return the budget spent on one trial of `move_count` moves."""
        determinization_cost = 2 * self.held_card_count + 10
        rollout_cost = self.held_card_count + 3
        return determinization_cost + move_count * rollout_cost

    def estimate_action_values(
        self, max_rollouts: int | None = None, max_seconds: float = inf
    ) -> None:
        """Set `action_values`, trying all moves equally often and at least once.

        Stop after `max_rollouts` or `max_seconds`. With neither, use the default budget.
        """
        deadline = perf_counter() + max_seconds
        search, moves = self.create_search(_ACTION_VALUE_STREAM), self.moves
        if max_rollouts is None:
            trial_count = _ACTION_VALUE_BUDGET // self.get_trial_cost(len(moves))
            max_rollouts = trial_count * len(moves) if max_seconds == inf else maxsize
        values = {move: RunningMean() for move in moves}
        for _ in range(0, max_rollouts, len(moves)):
            for index, win_probability in enumerate(search.evaluate_moves(moves)):
                values[moves[index]].add_sample(win_probability)
            if perf_counter() > deadline:
                break
        for move in moves:
            lowest_discard = self.get_lowest_discard(move)
            if values[move].total > values[lowest_discard].total:
                values[lowest_discard] = values[move]
        self.action_values = values

    def get_lowest_discard(self, move: Move) -> Move:
        """Return the lowest held card of its suit if `move` can't win the trick, or else `move`.

        That card is at least as good, though rollouts sometimes misplay the higher card it keeps.
        """
        if not is_card_play(move) or BIT[move] & self.view.public_state.beating_cards:
            return move
        return lsb(self.view.hand & CARD_MASK_BY_SUIT[SUIT_BY_CARD[move]])

    def get_action_value(self, move: Move) -> RunningMean:
        """Return the value of any legal `move`. Call `estimate_action_values` first."""
        return self.action_values[find_equivalent_move(self.view, move, self.moves)]

    def list_near_optimal_moves(self) -> list[Move]:
        """Estimate the action values, and return the moves with acceptable regret.

        The first is the hint: the heuristic's move if that qualifies, or else one of the best.
        """
        self.estimate_action_values()
        best_value = max([value.get_mean() for value in self.action_values.values()])
        regrets = {move: best_value - self.action_values[move].get_mean() for move in self.moves}
        near_optimal = [move for move in self.moves if regrets[move] <= _MAX_ACCEPTABLE_REGRET]
        if near_optimal[0] != self.moves[0]:
            near_optimal.sort(key=lambda move: regrets[move] > _TIE_TOLERANCE)
        return near_optimal

    def find_better_move(self, played_move: Move) -> tuple[Move, float] | None:
        """Return a better move and its advantage if `played_move` is a mistake, or else `None`."""
        played_move = find_equivalent_move(self.view, played_move, self.moves)
        # This test comes first, because it accepts most moves faster than the action values would.
        advantages = self.estimate_advantages(played_move)
        if all(advantage.get_mean() < _MIN_MISTAKE_COST for advantage in advantages.values()):
            return None
        near_optimal = self.list_near_optimal_moves()
        if played_move in near_optimal:
            return None

        # Pool the samples of both searches, to reduce the variance.
        pooled_advantages = {}
        for move in map(self.get_lowest_discard, near_optimal):
            advantage, value = advantages[move], self.action_values[move]
            total = advantage.total + value.total - self.action_values[played_move].total
            pooled_advantages[move] = total / (advantage.count + value.count)
        max_advantage = max(pooled_advantages.values())
        if max_advantage < _MIN_MISTAKE_COST:
            return None
        threshold = min(_MIN_MISTAKE_COST, max_advantage - _TIE_TOLERANCE)
        better = next(move for move in pooled_advantages if pooled_advantages[move] >= threshold)
        return better, max(_MIN_MISTAKE_COST, pooled_advantages[better])

    def estimate_advantages(self, played_move: Move) -> dict[Move, RunningMean]:
        """Return each alternative's gain in win probability over `played_move`.

        This is a sequential test on paired samples. It drops an alternative that is significantly
        below `_MIN_MISTAKE_COST`, and stops when one is significantly above or the budget is spent.
        """
        alternatives = [
            move
            for move in self.moves
            if move != played_move and self.get_lowest_discard(move) == move
        ]
        search = self.create_search(_ADVANTAGE_STREAM)
        advantages = {move: RunningMean() for move in alternatives}
        first_hand_size = self.view.public_state.round_setup.config.first_hand_size
        scaled_budget = _ADVANTAGE_BUDGET * _MAX_FULL_BUDGET_HAND_SIZE // first_hand_size
        budget = min(_ADVANTAGE_BUDGET, scaled_budget)
        while alternatives and budget > 0:
            for _ in range(_TRIALS_PER_BATCH):
                values = search.evaluate_moves([*alternatives, played_move])
                for index, move in enumerate(alternatives):
                    advantages[move].add_sample(values[index] - values[-1])
            budget -= _TRIALS_PER_BATCH * self.get_trial_cost(len(alternatives) + 1)
            z_scores = {move: _compute_z_score(advantages[move]) for move in alternatives}
            if max(z_scores.values()) >= _Z_THRESHOLD:
                break
            alternatives = [move for move in alternatives if z_scores[move] > -_Z_THRESHOLD]
        return advantages

    def estimate_outcome_rates(self, moves: list[Move]) -> list[list[float]]:
        """Return three probabilities for each of `moves`.

        They are that the seat takes a trick in this round, that it names the next trumps, and that
        some opponent takes no trick.
        """
        search, seat = self.create_search(_OUTCOME_STREAM), self.view.seat
        opponents = SEATS_BY_MASK[self.view.public_state.statuses.active_seats ^ BIT[seat]]
        trial_count = _OUTCOME_BUDGET // self.get_trial_cost(len(moves))
        survival_counts = [0.0] * len(moves)
        chooser_counts = [0.0] * len(moves)
        knockout_counts = [0.0] * len(moves)
        for _ in range(trial_count):
            for index, leaf in enumerate(search.run_rollouts(moves)):
                if get_seat_value(leaf.tricks, seat):
                    survival_counts[index] += 1
                if leaf.statuses.get_winner() == NO_SEAT:
                    chooser_candidates = get_chooser_candidates(leaf)
                    if seat in chooser_candidates:
                        chooser_counts[index] += 1 / len(chooser_candidates)
                if not all(get_seat_value(leaf.tricks, opponent) for opponent in opponents):
                    knockout_counts[index] += 1
        return [
            [count / trial_count for count in counts]
            for counts in zip(survival_counts, chooser_counts, knockout_counts, strict=True)
        ]


def _compute_z_score(advantage: RunningMean) -> float:
    """Return the number of standard errors by which `advantage` exceeds `_MIN_MISTAKE_COST`."""
    return (advantage.get_mean() - _MIN_MISTAKE_COST) / advantage.get_standard_error()


def is_trump(view: InformationState, move: Move) -> bool:
    """Return whether `move` plays a card of the trump suit in `view`."""
    return is_card_play(move) and SUIT_BY_CARD[move] == view.public_state.trump
