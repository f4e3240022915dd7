"""Steps and encodes a list of episodes in one call. mypyc compiles this module."""

from array import array
from typing import Final

from .._engine._native import i64
from ._encoding import ACTION_COUNT, create_blank_observation, write_flags, write_observation
from ._episode import Episode, EpisodeSeeds, EpisodeSetup, NumpyGenerator

# One game's generator, and the seeds that have been drawn from it but not used, last first.
type SeedSource = tuple[NumpyGenerator, list[EpisodeSeeds]]

_EPISODES_PER_DRAW: Final = 16  # A call to NumPy costs about as much as a step.


class Batch:
    """The encodings of `row_count` episodes, in new buffers with a row for each."""

    def __init__(self, setup: EpisodeSetup, row_count: int) -> None:
        blank_observation = create_blank_observation(setup.first_round.config)
        self.row_count = row_count
        self.observation_size: i64 = len(blank_observation)
        self.observations = blank_observation * row_count
        self.action_masks = bytearray(ACTION_COUNT * row_count)

    def write_row(self, row: i64, episode: Episode) -> None:
        """Encode `episode` into `row`, which must still be blank."""
        start = row * self.observation_size
        write_observation(self.observations, start, episode.game, episode.seat)
        write_flags(self.action_masks, row * ACTION_COUNT, episode.get_allowed_moves(), 1)


class StepResult:
    """The outcome of one step in every game."""

    def __init__(self, setup: EpisodeSetup, game_count: int) -> None:
        self.batch = Batch(setup, game_count)
        self.rewards = array("d", bytes(8 * game_count))
        self.terminations = bytearray(game_count)
        self.final_episodes: list[Episode] = []  # those that this step ended, in index order
        self.error_codes: dict[int, str] = {}  # by the index of each illegal action


def start_next_episode(setup: EpisodeSetup, source: SeedSource, deal_seed: int | None) -> Episode:
    """Return an episode of `setup` with the next seeds of `source`, and any `deal_seed`."""
    rng, unused_seeds = source
    if not unused_seeds:
        unused_seeds += reversed(setup.draw_seeds(rng, _EPISODES_PER_DRAW))
    return setup.start_episode(unused_seeds.pop(), deal_seed, is_logged=False)


def encode_batch(setup: EpisodeSetup, episodes: list[Episode]) -> Batch:
    """Return the batch of `episodes`, which have the rules and the player count of `setup`."""
    batch = Batch(setup, len(episodes))
    for row, episode in enumerate(episodes):
        batch.write_row(row, episode)
    return batch


def find_invalid_action(actions: list[int]) -> int | None:
    """Return the index of the first of `actions` that is out of range, if there is one."""
    for index, action in enumerate(actions):
        if not 0 <= action < ACTION_COUNT:
            return index
    return None


def step_batch(
    setup: EpisodeSetup,
    episodes: list[Episode],
    seed_sources: list[SeedSource],
    actions: list[int],
    resets_in_same_step: bool,
) -> StepResult:
    """Apply each of `actions` to its item of `episodes`, in place, and return the result.

    A terminated episode is replaced by a new one from `setup` and its item of `seed_sources`. That
    happens at once if `resets_in_same_step` is true, and otherwise in the next call, instead of its
    action.
    """
    result = StepResult(setup, len(episodes))
    for index, episode in enumerate(episodes):
        if episode.is_terminated:
            episodes[index] = episode = start_next_episode(setup, seed_sources[index], None)
        else:
            episode.step(actions[index])
        if episode.is_terminated:
            result.rewards[index] = episode.get_reward()
            result.terminations[index] = 1
            result.final_episodes.append(episode)
            if episode.error_code is not None:
                result.error_codes[index] = episode.error_code
            if resets_in_same_step:
                episodes[index] = episode = start_next_episode(setup, seed_sources[index], None)
        result.batch.write_row(index, episode)
    return result
