"""Determinization: sampling the hidden hands that are consistent with a view."""

import itertools
import math
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import apply_moves, generate_random_states, make_game

import knockout_whist as kw
from knockout_whist import Suit, serialization, strategies
from knockout_whist._engine.buffered_random import BufferedRandom


def test_unseen_excludes_the_hand_the_turn_up_and_played_cards():
    state = apply_moves(make_game("AS 2H / 2S AH", "2C"), "AS 2S")
    assert set(kw.DECK) - set(state.view(0).unseen) == set(kw.parse_cards("AS 2H 2S 2C"))
    assert set(kw.DECK) - set(state.view(None).unseen) == set(kw.parse_cards("AS 2S 2C"))


def test_unseen_and_voids_reset_each_round_and_ignore_the_cut():
    state = apply_moves(make_game("AS 2D / 2H AD", "2C"), "AS 2H")
    assert state.view(0).voids == (frozenset(), {Suit.SPADES})
    view = apply_moves(state, "2D AD").view(None)
    assert any(isinstance(event, kw.CardCut) for event in view.events)
    assert (view.unseen, view.voids) == (kw.DECK, (frozenset(), frozenset()))


@pytest.mark.slow
@settings(max_examples=200)
@given(strategies.views(), st.integers(0, 99))
def test_a_sample_is_a_legal_game_with_the_same_view(view, seed):
    sample = view.sample(random.Random(seed))
    assert sample == view.sample(random.Random(seed))
    loaded = serialization.from_json(serialization.to_json(sample), kw.GameState)
    assert (loaded, loaded.hands, loaded.view(view.seat)) == (sample, sample.hands, view)
    assert loaded.legal_actions() == sample.legal_actions()
    assert sample.previous == loaded.previous
    *_, final_sample = generate_random_states(sample)
    *_, final_loaded = generate_random_states(loaded)
    assert final_sample.events == final_loaded.events


def test_samples_get_fresh_future_deals():
    view = apply_moves(make_game("AS 2H / 2S AH", "2C", "KD / QD"), "AS 2S 2H").view(1)
    rng = random.Random(0)
    assert len({apply_moves(view.sample(rng), "AH").hands for _ in range(20)}) > 15


def find_endgame_view(players, hand_size, hidden_count, seed):
    """Return a round 1 view of seat 0 in which the other seats hold `hidden_count` cards.

    Those seats have different voids, and the consistent deals are few enough to enumerate.
    """
    rules = kw.Rules(first_hand_size=hand_size, break_trumps=seed % 2 == 1)
    for game_seed in itertools.count(1000 * seed):
        initial_state = kw.new_game(players, rules=rules, seed=game_seed)
        for state in generate_random_states(initial_state, game_seed):
            if sum(state.card_counts[1:]) == hidden_count:
                view = state.view(0)
                seats_with_cards = [seat for seat in range(1, players) if view.card_counts[seat]]
                has_distinct_voids = (
                    len({view.voids[seat] for seat in seats_with_cards} - {frozenset()}) >= 2
                )
                if has_distinct_voids and 20 <= len(list_consistent_deals(view)) <= 600:
                    return view
                break
    raise AssertionError


def list_consistent_deals(view):
    """Return every deal of the hidden hands that is consistent with `view`, by brute force."""
    plays = [event for event in view.events if isinstance(event, kw.CardPlayed)]
    deals = [(view.hand,)]
    for seat in range(1, view.players):
        deals = [
            (*hands, hand)
            for hands in deals
            for hand in itertools.combinations(
                [card for card in view.unseen if card not in sum(hands, ())], view.card_counts[seat]
            )
            if is_consistent_hand(view, plays, seat, hand)
        ]
    return deals


def is_consistent_hand(view, plays, seat, hand):
    """Return whether each of `plays` by `seat` was legal, given that it still holds `hand`."""
    for index, play in enumerate(plays):
        if play.seat != seat:
            continue
        index_in_trick = index % view.players
        led_suit = plays[index - index_in_trick].card.suit
        if play.card.suit is not led_suit and any(card.suit is led_suit for card in hand):
            return False
        is_trump_lead = index_in_trick == 0 and play.card.suit is view.trump
        is_trump_broken = any(earlier.card.suit is view.trump for earlier in plays[:index])
        if view.rules.break_trumps and is_trump_lead and not is_trump_broken:
            return all(card.suit is view.trump for card in hand)
    return True


@pytest.mark.parametrize(
    ("players", "hand_size", "hidden_count", "seed"),
    [(4, 12, 5, 0), (5, 10, 6, 1), (7, 7, 6, 2), (7, 7, 5, 3)],
)
@pytest.mark.slow
def test_samples_are_uniform_over_an_exact_enumeration(players, hand_size, hidden_count, seed):
    view = find_endgame_view(players, hand_size, hidden_count, seed)
    consistent_deals, rng = list_consistent_deals(view), random.Random(seed)
    counts = Counter(view.sample(rng).hands for _ in range(50 * len(consistent_deals)))
    assert set(counts) == set(consistent_deals)
    chi_square = sum((count - 50) ** 2 / 50 for count in counts.values())
    degrees_of_freedom = len(consistent_deals) - 1
    assert abs(chi_square - degrees_of_freedom) < 4 * math.sqrt(2 * degrees_of_freedom)


def test_a_resignation_does_not_change_the_sampled_hands():
    state = apply_moves(make_game("AS KS 2H / 2D 3D 4D / 2S 3S 3H", "2C"), "AS 2D 2S")
    view_before, view_after = state.view(0), apply_moves(state, "x1").view(0)
    for seed in range(20):
        sample_before, sample_after = (
            view.sample(random.Random(seed)) for view in (view_before, view_after)
        )
        assert sample_before.hands[2:] == sample_after.hands[2:]
        assert sample_before.hands[1] == sample_after.view(1).discarded


def test_discards_of_an_earlier_round_are_uniform_over_the_consistent_cards():
    state = apply_moves(make_game("AS 2H / 2S AH / 3D 3H", "2C"), "AS 2S 3D x2 2H AH")
    view, rng = state.view(0), random.Random(0)
    counts = Counter(view.sample(rng).view(2).discarded[0] for _ in range(35 * 60))
    seen_cards = kw.parse_cards("2C 2H AH 3D")
    assert set(counts) == {
        card for card in kw.DECK if card.suit is not Suit.SPADES and card not in seen_cards
    }
    assert sum((count - 60) ** 2 / 60 for count in counts.values()) < 34 + 4 * math.sqrt(2 * 34)


def test_sampling_does_not_mutate_the_view():
    state = list(generate_random_states(kw.new_game(7, seed=1)))[35]
    reused_view = state.view(0)
    for seed in range(20):
        assert reused_view.sample(random.Random(seed)) == state.view(0).sample(random.Random(seed))


@pytest.mark.parametrize("limit", [1, 2, 3, 7, 13, 45, 52])
def test_randbelow_is_exactly_uniform_over_all_byte_values(limit):
    byte_stream = itertools.cycle(range(256))
    buffered_random = BufferedRandom(
        lambda bit_count: int.from_bytes(bytes(itertools.islice(byte_stream, bit_count // 8)))
    )
    counts = Counter(buffered_random.randbelow(limit) for _ in range(256 - 256 % limit))
    assert counts == dict.fromkeys(range(limit), 256 // limit)
