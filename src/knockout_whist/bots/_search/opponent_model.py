"""The opponent model: what a seat's past moves imply about its policy and its hand.

It assumes that a seat which doesn't play at random wins a trick when it can, as cheaply as it can,
and otherwise plays low. mypyc can compile this module.
"""

from typing import Final

from ..._engine._native import i64
from ..._engine.bits import BIT, has_at_most_one_bit
from ..._engine.buffered_random import BufferedRandom
from ..._engine.cards import (
    CARD_MASK_BY_SUIT,
    SUIT_BY_CARD,
    CardIndex,
    CardMask,
    get_lower_ranks_mask,
    get_rank,
)
from ..._engine.history import get_played_cards, list_round_states, replay_round
from ..._engine.legality import get_legal_moves
from ..._engine.moves import is_card_play
from ..._engine.public_state import PublicState
from ..._engine.trick import NO_SUIT
from .._heuristics import choose_heuristic_move

type RolloutPolicy = i64
HEURISTIC_POLICY: Final = 0
NO_TRUMP_LEAD_POLICY: Final = 1  # The heuristic policy, but it leads a trump only when forced.
RANDOM_POLICY: Final = 2

# The prior odds that a seat plays at random, and the Bayes factor for each kind of observed play.
_PRIOR_RANDOM_ODDS: Final = 0.04
_DOMINATED_PLAY_FACTOR: Final = 15.0
_UNDOMINATED_PLAY_FACTOR: Final = 0.6


class OpponentModel:
    """The evidence about one seat's rollout policy and hand."""

    def __init__(self) -> None:
        self.random_odds = _PRIOR_RANDOM_ODDS
        # These start as pseudocounts, which give NO_TRUMP_LEAD_POLICY a prior of one in six.
        self.trump_leads_made = 0.25  # It led a trump while it held another suit.
        self.trump_leads_declined = 0.05  # It led another suit where the heuristic leads a trump.
        # The cards that it would have played in this round, had it held them.
        self.unlikely_cards: CardMask = 0

    def sample_policy(self, rng: BufferedRandom) -> RolloutPolicy:
        """Return a policy drawn with `rng` from the posterior distribution."""
        if rng.sample_bool(self.random_odds / (1 + self.random_odds)):
            return RANDOM_POLICY
        lead_count = self.trump_leads_declined + self.trump_leads_made
        decline_rate = self.trump_leads_declined / lead_count
        return NO_TRUMP_LEAD_POLICY if rng.sample_bool(decline_rate) else HEURISTIC_POLICY

    def observe_play(
        self, public_state: PublicState, card: CardIndex, known_hand: CardMask, is_whole_hand: bool
    ) -> None:
        """Update the model with `card`, which was played in `public_state`.

        `known_hand` is the cards that the seat is known to have held then, and `is_whole_hand` is
        whether it held no others.
        """
        if public_state.led_suit != NO_SUIT:
            dominating_cards = _get_dominating_cards(public_state, card)
            if known_hand & dominating_cards:
                self.random_odds *= _DOMINATED_PLAY_FACTOR
            elif not is_whole_hand:
                self.unlikely_cards |= dominating_cards
            elif not has_at_most_one_bit(get_legal_moves(public_state, known_hand)):
                self.random_odds *= _UNDOMINATED_PLAY_FACTOR
        elif is_whole_hand and known_hand & ~CARD_MASK_BY_SUIT[public_state.trump]:
            if SUIT_BY_CARD[card] == public_state.trump:
                self.trump_leads_made += 1
            else:
                heuristic_lead, _ = choose_heuristic_move(public_state, known_hand)
                if SUIT_BY_CARD[heuristic_lead] == public_state.trump:
                    self.trump_leads_declined += 1


def build_opponent_models(public_state: PublicState) -> list[OpponentModel]:
    """Return a model for each seat, from every card played up to `public_state`.

    A finished round reveals the whole hand of each seat that didn't resign in it.
    """
    models = [OpponentModel() for _ in range(public_state.round_setup.config.player_count)]
    for round_state in list_round_states(public_state):
        played_cards = get_played_cards(round_state)
        is_finished = round_state is not public_state
        replay_state = PublicState()
        for move in replay_round(round_state, replay_state):
            seat = replay_state.to_act
            if is_card_play(move) and not round_state.has_resigned(seat):
                known_hand = played_cards[seat] & replay_state.hidden_cards
                models[seat].observe_play(replay_state, move, known_hand, is_finished)
    return models


def _get_dominating_cards(public_state: PublicState, card: CardIndex) -> CardMask:
    """Return the cards that win where `card` loses, or that get its result with a lower rank."""
    suit_cards = CARD_MASK_BY_SUIT[SUIT_BY_CARD[card]]
    trumps = CARD_MASK_BY_SUIT[public_state.trump]
    follows_suit = bool(BIT[SUIT_BY_CARD[card]] & public_state.required_suits_mask)
    comparable_cards = suit_cards if follows_suit or suit_cards == trumps else ~trumps
    lower_cards = get_lower_ranks_mask(get_rank(card)) & comparable_cards
    if not BIT[card] & public_state.beating_cards:
        return lower_cards | public_state.beating_cards & (suit_cards if follows_suit else trumps)
    if not follows_suit or has_at_most_one_bit(public_state.seats_to_act):
        return lower_cards & public_state.beating_cards
    return 0  # While other seats have yet to play, a lower card may not get the same result.
