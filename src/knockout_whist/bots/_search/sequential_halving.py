"""Sequential halving, a bandit algorithm that finds the best move within a fixed budget.

Each stage tries the remaining moves equally often, then drops the worse half. mypyc can compile
this module.
"""

from time import perf_counter

from ..._engine.buffered_random import RandomBits
from ..._engine.information_state import InformationState
from ..._engine.moves import Move
from .candidates import list_candidate_moves
from .rollouts import RolloutSearch


def run_sequential_halving(
    view: InformationState, max_rollouts: int, max_seconds: float, random_bits: RandomBits
) -> Move:
    """Return the best move for the seat to act in `view`.

    Stop after `max_rollouts` rollouts or `max_seconds` seconds, each divided equally over
    ceil(log2(candidate count)) stages.
    """
    start_time = perf_counter()
    moves = list_candidate_moves(view)
    if len(moves) == 1:
        return moves[0]
    search = RolloutSearch(view, random_bits)
    scores = dict.fromkeys(moves, 0.0)
    stage_count = (len(moves) - 1).bit_length()
    rollout_count = 0
    for stage in range(1, stage_count + 1):
        budget_fraction = stage / stage_count
        while (
            rollout_count < max_rollouts * budget_fraction
            and perf_counter() - start_time < max_seconds * budget_fraction
        ):
            for index, win_probability in enumerate(search.evaluate_moves(moves)):
                scores[moves[index]] += win_probability
            rollout_count += len(moves)
        # The sort is stable, so a tie goes to the heuristic's move, which is listed first.
        moves.sort(key=scores.__getitem__, reverse=True)
        del moves[(len(moves) + 1) // 2 :]
    return moves[0]
