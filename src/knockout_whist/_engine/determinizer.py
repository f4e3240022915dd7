"""Determinization: sampling complete games that are consistent with an information state."""

from typing import TYPE_CHECKING

from .buffered_random import BufferedRandom, RandomBits
from .cards import CardMask
from .event_log import extract_moves
from .game import Game, build_game
from .hand_sampler import UniformHandSampler
from .history import add_hands, build_public_preset, get_played_cards, list_round_states
from .moves import is_resignation
from .public_state import PublicState
from .shuffle import DealGenerator, PresetDeal

if TYPE_CHECKING:
    from .information_state import InformationState


class RoundObservation:
    """What a seat has observed of a round in which some cards are hidden from it."""

    def __init__(self, view: InformationState, round_state: PublicState) -> None:
        self.played = get_played_cards(round_state)  # by seat
        self.public_preset = build_public_preset(round_state)
        hand = view.get_unplayed_cards(round_state)
        self.sampler = UniformHandSampler(round_state, view.seat, hand)

    def sample_dealt_hands(self, rng: BufferedRandom) -> list[CardMask]:
        """Return, by seat, hands that may have been dealt in this round."""
        hands = self.sampler.sample_hands(rng)
        return [hands[seat] | self.played[seat] for seat in range(len(hands))]


class Determinizer:
    """Samples the games that are consistent with one view, and caches what the samples share."""

    def __init__(self, view: InformationState) -> None:
        self.public_state = view.public_state
        self.current_round = RoundObservation(view, view.public_state)
        # A finished round's hands are public, unless a seat resigned in it with cards unplayed.
        self.earlier_rounds: list[PresetDeal | RoundObservation] = [
            RoundObservation(view, state)
            if is_resignation(max(extract_moves(state.event_log)))
            else add_hands(build_public_preset(state), get_played_cards(state))
            for state in list_round_states(view.public_state)[:-1]
        ]

    def sample(self, random_bits: RandomBits) -> Game:
        """Return a game with uniformly sampled hidden hands, and a random seed for later deals."""
        rng = BufferedRandom(random_bits)
        dealt_hands = self.current_round.sample_dealt_hands(rng)
        presets = [
            earlier
            if isinstance(earlier, PresetDeal)
            else add_hands(earlier.public_preset, earlier.sample_dealt_hands(rng))
            for earlier in self.earlier_rounds
        ]
        presets.append(add_hands(self.current_round.public_preset, dealt_hands))
        first_round = self.public_state.round_setup.number - len(self.earlier_rounds)
        deal_generator = DealGenerator(random_bits(128), tuple(presets), first_round)
        return build_game(self.public_state, deal_generator, dealt_hands)
