"""Train the value network on games between AdviceBots, and rewrite bots/_search/weights.py.

It needs NumPy, and takes about five minutes with the compiled build. Run calibration.py after it.
"""

import random
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from simulation import generate_random_game, simulate_game

from knockout_whist.bots._search.features import extract_features

OUTPUT_PATH = Path(__file__).parents[2] / "src/knockout_whist/bots/_search/weights.py"
SETUP_COUNT = 60_000
BASE_GAMES_PER_ROUND = 130
HIDDEN_LAYER_SIZES = (24, 12)
STEP_COUNT = 80_000
BATCH_SIZE = 200
LEARNING_RATE = 0.02
WEIGHT_DECAY = 0.004
SCALE = 32  # Each weight is quantized to a multiple of 1 / SCALE.

WEIGHTS_HEADER = f'''\
"""The value network's weights. tests/benchmarks/train_value_network.py generates this file."""

# `WEIGHTS[layer][unit][input] / SCALE` is one weight.
SCALE = {SCALE}

# fmt: off
WEIGHTS: tuple[tuple[tuple[int, ...], ...], ...] = ('''


class Batch(NamedTuple):
    """Arrays with one row for each seat of each round."""

    features: np.ndarray
    win_counts: np.ndarray
    game_counts: np.ndarray
    round_indices: np.ndarray


def generate_examples(rng):
    """Return the features and win counts, by seat, of many rounds. Common ones get more games."""
    rounds_by_features, occurrences = {}, Counter()
    for _ in range(SETUP_COUNT):
        first_round = generate_random_game(rng)._core.public_state.round_setup
        later_rounds, _ = simulate_game(first_round, rng)
        for round_setup in later_rounds:
            features = tuple(extract_features(round_setup).values())
            rounds_by_features[features] = round_setup
            occurrences[features] += 1
    examples = []
    for features, round_setup in rounds_by_features.items():
        game_count = int(BASE_GAMES_PER_ROUND * occurrences[features] ** 0.6)
        wins = Counter(simulate_game(round_setup, rng)[1] for _ in range(game_count))
        examples.append((features, [wins[seat] for seat in extract_features(round_setup)]))
    return examples


def build_batch(examples):
    features = np.array([row for rows, _ in examples for row in rows], np.float32)
    win_counts = np.array([count for _, counts in examples for count in counts], np.float32)
    round_indices = np.repeat(range(len(examples)), [len(counts) for _, counts in examples])
    game_counts = np.bincount(round_indices, win_counts)[round_indices]
    return Batch(features, win_counts, game_counts, round_indices)


def run_forward_pass(layers, batch):
    """Return each layer's inputs, and each seat's win probability."""
    inputs = [batch.features]
    for layer in layers[:-1]:
        inputs.append(np.tanh(inputs[-1] @ layer))
    scores = np.exp(inputs[-1] @ layers[-1])[:, 0]
    return inputs, scores / np.bincount(batch.round_indices, scores)[batch.round_indices]


def compute_gradients(layers, batch):
    """Return the gradient of the cross-entropy loss for each layer, by backpropagation."""
    inputs, probabilities = run_forward_pass(layers, batch)
    delta = (probabilities * batch.game_counts - batch.win_counts).astype(np.float32)[:, None]
    gradients = []
    for layer, layer_input in zip(layers[::-1], inputs[::-1], strict=True):
        gradients.insert(0, layer_input.T @ delta)
        delta = np.dot(delta, layer.T) * (1 - layer_input**2)
    return gradients


def quantize_layer(layer):
    return np.round(layer * SCALE) / SCALE


def train_layers(batches, rng):
    """Return quantized layers, trained on `batches` by Adam with decoupled weight decay.

    The layers are quantized one at a time, so that the later ones can compensate for the rounding.
    """
    sizes = [batches[0].features.shape[1], *HIDDEN_LAYER_SIZES, 1]
    layers = [rng.normal(0, 0.2, shape).astype(np.float32) for shape in pairwise(sizes)]
    first_moments, second_moments = [0] * len(layers), [0] * len(layers)
    for step in range(1, STEP_COUNT + 1):
        remaining_fraction = 1 - step / STEP_COUNT
        batch = batches[rng.integers(len(batches))]
        for index, gradient in enumerate(compute_gradients(layers, batch)):
            first_moments[index] = 0.9 * first_moments[index] + 0.1 * gradient
            second_moments[index] = 0.99 * second_moments[index] + 0.01 * gradient**2
            if remaining_fraction <= 0.03 * (len(layers) - 1 - index):
                layers[index] = quantize_layer(layers[index])
            else:
                denominator = np.sqrt(second_moments[index] / (1 - 0.99**step)) + 1e-6
                update = first_moments[index] / denominator + WEIGHT_DECAY * layers[index]
                layers[index] -= LEARNING_RATE * remaining_fraction * update
    return [quantize_layer(layer) for layer in layers]


def compute_rms_error(layers, batch):
    """Return the root mean square error on `batch`, less the sampling variance of its games."""
    win_rates = batch.win_counts / batch.game_counts
    _, probabilities = run_forward_pass(layers, batch)
    sampling_variances = win_rates * (1 - win_rates) / (batch.game_counts - 1)
    squared_errors = (probabilities - win_rates) ** 2 - sampling_variances
    return np.sqrt(np.average(squared_errors, weights=batch.game_counts))


def format_weights_module(layers):
    """Return the source of weights.py, with each unit's weights split over two lines."""
    lines = [WEIGHTS_HEADER]
    for layer in layers:
        input_count, unit_count = layer.shape
        lines.append(f"    (  # Shape: {unit_count} x {input_count}")
        for unit in layer.T:
            cells = [f"{round(weight * SCALE):4}," for weight in unit]
            middle = input_count // 2
            lines.append(f"        ({' '.join(cells[:middle])}")
            lines.append(f"         {' '.join(cells[middle:]).removesuffix(',')}),")
        lines.append("    ),")
    return "\n".join([*lines, ")", "# fmt: on", ""])


def main():
    examples = generate_examples(random.Random("fit"))
    random.Random("hold out").shuffle(examples)
    holdout_size = len(examples) // 20
    batches = [
        build_batch(examples[offset : offset + BATCH_SIZE])
        for offset in range(holdout_size, len(examples), BATCH_SIZE)
    ]
    layers = train_layers(batches, np.random.default_rng(0))
    error = compute_rms_error(layers, build_batch(examples[:holdout_size]))
    print(f"RMS error on held-out rounds: {error:.2%}")
    OUTPUT_PATH.write_text(format_weights_module(layers), "utf-8")


if __name__ == "__main__":
    main()
