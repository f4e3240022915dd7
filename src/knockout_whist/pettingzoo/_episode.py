"""One learner's episode: how it starts, steps, ends and is rewarded.

The solo and the batched environments both run on this module, which mypyc compiles.
"""

from collections.abc import Callable
from typing import Any

from .._engine.bits import BIT
from .._engine.game import Game, build_game, deal_game
from .._engine.information_state import InformationState, build_information_state
from .._engine.legality import find_error_code
from .._engine.moves import PASS, Move, MoveMask
from .._engine.round_setup import RoundSetup
from .._engine.seats import NO_SEAT, SEATS_BY_MASK, Seat
from .._engine.shuffle import DealGenerator, PresetDeal
from ._encoding import create_blank_observation, write_observation
from ._opponents import CALLBACK_POLICY, BotCallback, MultiplyWithCarry, Opponents

type NumpyGenerator = Any  # `numpy.random.Generator`, which a compiled module doesn't import
type EpisodeSeeds = list[int]  # the deal's, the learner's seat's, and then each opponent's


def get_final_reward(game: Game, seat: Seat) -> float:
    """Return 1 if `seat` won `game`, or else an equal share of -1, so the game is zero-sum."""
    if game.public_state.statuses.get_winner() == seat:
        return 1.0
    return -1.0 / (game.public_state.round_setup.config.player_count - 1)


class Episode:
    """A game from the learner's seat. `step` mutates it, so copy a shared instance first."""

    __slots__ = ("error_code", "game", "is_terminated", "opponents", "seat")

    def __init__(self, game: Game, seat: Seat, opponents: Opponents) -> None:
        self.game = game
        self.seat = seat  # the learner's
        self.opponents = opponents
        self.is_terminated = False
        self.error_code: str | None = None  # set if an illegal action ended the episode

    def copy(self) -> Episode:
        """Return an episode with a copy of the game. It shares the opponents."""
        game = self.game
        game = build_game(game.public_state.copy(), game.deal_generator, game.dealt_hands)
        episode = Episode(game, self.seat, self.opponents)
        episode.is_terminated, episode.error_code = self.is_terminated, self.error_code
        return episode

    def step(self, move: Move) -> None:
        """Apply the learner's `move` in place, and then the opponents' moves that follow it."""
        game, seat = self.game, self.seat
        if game.legal_moves & BIT[move]:
            game.apply_move(move)
            self.game = game = self.opponents.apply_moves(game, seat)
            self.is_terminated = game.public_state.to_act != seat
            return
        self.is_terminated = True
        if not game.is_over:  # The opponents may all resign before the learner's first turn.
            self.error_code = find_error_code(game.public_state, seat, game.get_hand(seat), move)

    def get_reward(self) -> float:
        """Return the reward for the last step."""
        return get_final_reward(self.game, self.seat) if self.is_terminated else 0.0

    def get_allowed_moves(self) -> MoveMask:
        """Return the learner's legal moves or, because samplers need at least one, a pass."""
        if self.game.public_state.to_act == self.seat:
            return self.game.legal_moves
        return BIT[PASS]

    def build_view(self) -> InformationState:
        """Return what the learner knows. It shares the game, so a later `step` invalidates it."""
        return build_information_state(self.get_logged_episode().game, self.seat)

    def encode_observation(self) -> bytearray:
        """Return a new array with the features of the learner's view."""
        features = create_blank_observation(self.game.public_state.round_setup.config)
        write_observation(features, 0, self.game, self.seat)
        return features

    def get_logged_episode(self) -> Episode:
        """Return this episode, or an equal one if this one's game has no event log."""
        return self


class UnloggedEpisode(Episode):
    """An episode that is faster because its game has no event log. No opponent may be a callback.

    Its seeds and the learner's moves determine it, so a replay recovers the log.
    """

    __slots__ = ("learner_moves", "seeds", "setup")

    def __init__(
        self, game: Game, seat: Seat, opponents: Opponents, setup: EpisodeSetup, seeds: EpisodeSeeds
    ) -> None:
        Episode.__init__(self, game, seat, opponents)
        self.setup = setup
        self.seeds = seeds
        self.learner_moves: list[Move] = []

    def step(self, move: Move) -> None:
        self.learner_moves.append(move)
        Episode.step(self, move)

    def get_logged_episode(self) -> Episode:
        episode = self.setup.start_episode(self.seeds, None, is_logged=True)
        for move in self.learner_moves:
            episode.step(move)
        return episode


class EpisodeSetup:
    """The validated arguments of a reset, apart from its seed."""

    def __init__(
        self,
        first_round: RoundSetup,
        presets: tuple[PresetDeal, ...],
        seat: Seat,
        policies: bytes,
        create_callback: Callable[[int, int], BotCallback],
    ) -> None:
        self.first_round = first_round
        self.presets = presets
        self.seat = seat  # NO_SEAT to draw the learner's seat at random
        self.policies = policies
        self.callback_indices = [
            index for index, policy in enumerate(policies) if policy == CALLBACK_POLICY
        ]
        self.create_callback = create_callback  # takes an opponent's index and its seed

    def draw_seeds(self, rng: NumpyGenerator, episode_count: int) -> list[EpisodeSeeds]:
        """Return the seeds of the next `episode_count` episodes.

        Each episode draws the same number of values from `rng`, so no action affects a later deal.
        They are those of `rng.integers(2**63)`, which is far slower.
        """
        words = rng.bit_generator.random_raw((episode_count, 2 + len(self.policies)))
        seeds: list[EpisodeSeeds] = (words >> 1).tolist()
        return seeds

    def start_episode(self, seeds: EpisodeSeeds, deal_seed: int | None, is_logged: bool) -> Episode:
        """Return a new episode at the learner's first turn. `deal_seed` overrides that of `seeds`.

        It has an event log if `is_logged` is true, or if a callback needs one for its views.
        """
        if deal_seed is not None:
            seeds = [deal_seed, *seeds[1:]]
        is_logged = is_logged or bool(self.callback_indices)
        seat = self.seat
        if seat == NO_SEAT:
            active_seats = SEATS_BY_MASK[self.first_round.statuses.active_seats]
            seat = active_seats[seeds[1] % len(active_seats)]
        callbacks: dict[int, BotCallback] = {}
        for index in self.callback_indices:
            callbacks[index] = self.create_callback(index, seeds[2 + index])
        opponents = Opponents(self.policies, callbacks, MultiplyWithCarry(seeds[2]))
        deal_generator = DealGenerator(seeds[0], self.presets, self.first_round.number)
        game = opponents.apply_moves(deal_game(self.first_round, deal_generator, is_logged), seat)
        if is_logged:
            return Episode(game, seat, opponents)
        return UnloggedEpisode(game, seat, opponents, self, seeds)
