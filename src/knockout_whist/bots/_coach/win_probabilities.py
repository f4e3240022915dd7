"""Every seat's probability of winning, by Monte Carlo rollouts with the search's own models."""

from math import fsum
from random import Random
from typing import Final, SupportsIndex

from ..._engine.buffered_random import BufferedRandom
from ..._engine.game import Game
from ..._engine.information_state import InformationState
from ..._game.position import Position
from ..._game.state import GameState, PlayerView, validate_seed
from ..._values.validation import check_type
from .._search.determinization import BeliefSampler
from .._search.opponent_model import build_opponent_models
from .._search.rollouts import finish_round
from .._search.value_network import LeafEvaluator

# The budget counts cards, as the coach's do, because a time limit would vary by machine.
_BUDGET: Final = 8_000
_ROLLOUT_OVERHEAD: Final = 10


def estimate_win_probabilities(
    position: Position, seed: SupportsIndex | None = None
) -> tuple[float, ...]:
    """Return, by seat, the probability that it wins the game from `position`.

    The values add up to 1. They are 0 for a seat that is out, and exact once the game is over. They
    assume that every seat plays about as well as `AdviceBot`, as those of `evaluate` do.

    Args:
        position: Any seat's or a spectator's `PlayerView`, of which only what it shows is used. Or
            a `GameState`, of which every hand is used but no later deal. That result reveals
            something of the hands, so don't show it to a player during the game.
        seed: Selects an independent run. By default, the result depends only on `position`.
    """
    check_type(position, GameState | PlayerView, "position", "a GameState or a PlayerView")
    validated_seed = None if seed is None else validate_seed(seed)
    if position.is_over:
        return tuple([float(seat == position.winner) for seat in range(position.players)])
    public_state = position._core.public_state
    # Only public facts seed the generator, so that no secret can show in the sampling noise.
    seed_text = f"win probabilities {validated_seed} {public_state.hidden_cards}"
    rng = BufferedRandom(Random(seed_text).getrandbits)
    rollout_count = _BUDGET // (sum(position.card_counts) + _ROLLOUT_OVERHEAD)
    samples = _run_rollouts(position._core, rollout_count, rng)
    totals = [fsum(probabilities) for probabilities in zip(*samples, strict=True)]
    return tuple([total / fsum(totals) for total in totals])


def _run_rollouts(
    position: Game | InformationState, rollout_count: int, rng: BufferedRandom
) -> list[list[float]]:
    """Return the win probabilities by seat at the end of each rollout of the current round."""
    evaluator, samples = LeafEvaluator(), []
    if isinstance(position, Game):
        models = build_opponent_models(position.public_state)
    else:
        belief_sampler = BeliefSampler(position)
        models = belief_sampler.opponent_models
    for _ in range(rollout_count):
        policies = [model.sample_policy(rng) for model in models]
        if isinstance(position, Game):
            hands = position.dealt_hands
        else:
            hands = belief_sampler.sample_hands(policies, rng)
        leaf = position.public_state.copy_for_rollout()
        finish_round(leaf, hands, policies, rng)
        samples.append(evaluator.evaluate_state(leaf))
    return samples
