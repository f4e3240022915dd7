"""Determinization: sampling the hidden hands, so that a rollout has perfect information.

`PlayerView.sample` is uniform over the possible deals. A search does better by also rejecting hands
that the opponent model finds implausible, and by assuming that the chooser named its longest suit.
mypyc can compile this module.
"""

from typing import Final

from ..._engine.buffered_random import BufferedRandom
from ..._engine.cards import CARD_MASK_BY_SUIT_MASK, CardMask, list_cards
from ..._engine.information_state import InformationState
from ..._engine.seats import NO_SEAT, Seat, get_seat_value
from ..._engine.trick import NO_SUIT
from .._heuristics import find_longest_suit
from .opponent_model import HEURISTIC_POLICY, RANDOM_POLICY, RolloutPolicy, build_opponent_models

_MAX_RESAMPLE_ATTEMPTS: Final = 12


class BeliefSampler:
    """A sampler of the opponents' policies and hands, given any seat's or a spectator's `view`."""

    def __init__(self, view: InformationState) -> None:
        self.view = view
        self.observation = view.get_determinizer().current_round
        self.opponent_models = build_opponent_models(view.public_state)
        uniform_sampler = self.observation.sampler
        has_trump = view.public_state.trump != NO_SUIT
        self.trump_chooser = view.public_state.chooser if has_trump else NO_SEAT
        # The opponents whose play, or choice of trumps, is evidence about their cards.
        self.seats_with_evidence = [
            seat
            for seat, card_count in enumerate(uniform_sampler.card_counts)
            if card_count and seat != view.seat
            if self.opponent_models[seat].unlikely_cards or seat == self.trump_chooser
        ]
        # The opponents that are equally likely to hold any unseen card.
        self.unconstrained_seats = [
            seat
            for seat in uniform_sampler.unconstrained_seats
            if seat not in self.seats_with_evidence
        ]
        self.constrained_seats = [
            seat
            for seat in range(len(self.opponent_models))
            if seat not in self.unconstrained_seats
        ]

    def sample_policies(self, rng: BufferedRandom) -> list[RolloutPolicy]:
        """Return a policy for each seat, drawn with `rng`. The viewer's is the heuristic policy."""
        policies = [model.sample_policy(rng) for model in self.opponent_models]
        policies[self.view.seat] = HEURISTIC_POLICY
        return policies

    def sample_hands(self, policies: list[RolloutPolicy], rng: BufferedRandom) -> list[CardMask]:
        """Return a hand for each seat, drawn with `rng`.

        Start from a uniform sample, then resample each implausible hand, unless `policies` says
        that its seat plays at random.
        """
        hands = self.observation.sampler.sample_hands(rng)
        for seat in self.seats_with_evidence:
            if policies[seat] != RANDOM_POLICY and not self.is_plausible_hand(seat, hands[seat]):
                self.resample_hand(seat, hands, rng)
        return hands

    def is_plausible_hand(self, seat: Seat, hand: CardMask) -> bool:
        """Return whether `hand` agrees with the play of `seat`, and with any trumps it named."""
        public_state = self.view.public_state
        if seat == self.trump_chooser:
            dealt_hand = hand | self.observation.played[seat]
            if find_longest_suit(dealt_hand) != public_state.trump:
                return False
        return not hand & self.opponent_models[seat].unlikely_cards

    def resample_hand(self, seat: Seat, hands: list[CardMask], rng: BufferedRandom) -> None:
        """Replace `hands[seat]` by rejection sampling, unless too few likely cards are available.

        It draws from the undealt cards and the unconstrained seats' hands, then redeals those
        seats. If no attempt is plausible, the last one stands.
        """
        available_cards = self.view.get_unseen_cards()
        for other_seat in self.constrained_seats:
            if other_seat != seat:
                available_cards &= ~hands[other_seat]
        voids = get_seat_value(self.view.public_state.voids, seat)
        excluded_cards = self.opponent_models[seat].unlikely_cards | CARD_MASK_BY_SUIT_MASK[voids]
        likely_cards = list_cards(available_cards & ~excluded_cards)
        sampler = self.observation.sampler
        card_count = sampler.card_counts[seat]
        if len(likely_cards) < card_count:
            return
        for _ in range(_MAX_RESAMPLE_ATTEMPTS):
            hand = rng.draw_cards(bytearray(likely_cards), 0, len(likely_cards), card_count)
            if self.is_plausible_hand(seat, hand):
                break
        hands[seat] = hand
        if self.unconstrained_seats:
            remaining_cards = bytearray(list_cards(available_cards & ~hand))
            sampler.deal_freely(self.unconstrained_seats, hands, remaining_cards, rng)
