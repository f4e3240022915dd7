"""The seeded shuffle. The cards that each seed deals are part of the save format."""

import hashlib
import itertools
import os
import random
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from support import apply_moves, generate_random_states, make_deal, make_game, replay_states

import knockout_whist as kw
from knockout_whist import strategies

EXPECTED_DEAL_BY_SEED = {
    0: "4C 7D 9D 3H AH JS KS / 5C TC QC KC 2H KH 2S / 3C",
    7: "8C AC 4D 5D 5H AH KS / JC JD AD 9S TS JS QS / TC",
    2**256 - 1: "8C 3D 4H 7H KH 2S QS / 2C 9C 2D TD 3H QH AS / JS",
}


def generate_reference_deck(seed, purpose, round_number, excluded_cards=()):
    """Yield cards in the order that the docs specify, sharing no code with the engine."""
    used_cards = set(excluded_cards)
    for block in itertools.count():
        message = (
            seed.to_bytes(32, "big") + purpose + bytes([round_number]) + block.to_bytes(4, "big")
        )
        for byte in hashlib.sha256(message).digest():
            if byte < 208 and (card := kw.DECK[byte % 52]) not in used_cards:
                used_cards.add(card)
                yield card


@pytest.mark.parametrize("seed", EXPECTED_DEAL_BY_SEED)
def test_known_seeds_give_the_expected_deals(seed):
    state = kw.new_game(2, seed=seed)
    groups = [*state.hands, [state.turn_up]]
    assert " / ".join(" ".join(map(str, cards)) for cards in groups) == EXPECTED_DEAL_BY_SEED[seed]


@pytest.mark.slow
@given(strategies.game_states())
def test_every_deal_and_cut_follows_the_documented_shuffle(final_state):
    for state in replay_states(final_state):
        last_event = state.events[-1]
        if isinstance(last_event, kw.RoundDealt):
            deck = generate_reference_deck(state.seed, b"D", state.round_number)
            hands = tuple(
                tuple(sorted(itertools.islice(deck, count))) for count in last_event.card_counts
            )
            assert state.hands == hands
            assert state.turn_up == (next(deck) if state.chooser is None else None)
    for event in final_state.events:
        if isinstance(event, kw.RoundDealt):
            deck = generate_reference_deck(final_state.seed, b"C", event.round_number + 1)
        elif isinstance(event, kw.CardCut):
            assert event.card == next(deck)


def test_the_seed_fills_short_hands_from_the_cards_not_listed():
    preset_cards = kw.parse_cards("AS KS 2C")
    presets = (kw.Deal({1: [preset_cards[0], "ks"]}, preset_cards[2]),)
    state = kw.new_game(2, seed=5, deals=presets)
    deck = generate_reference_deck(5, b"D", 1, preset_cards)
    assert set(state.hands[0]) == set(itertools.islice(deck, 7))
    assert set(state.hands[1]) == {*preset_cards[:2], *itertools.islice(deck, 5)}
    assert state.deals == presets


def test_cards_listed_for_a_seat_that_is_out_are_set_aside():
    first_card = next(generate_reference_deck(0, b"D", 2))
    state = make_game("AS 2H / 2S AH / 3S 3H", "2C", kw.Deal({2: {first_card}}))
    state = apply_moves(state, "AS 2S 3S 2H AH 3H")
    assert state.hands[0] == (next(generate_reference_deck(0, b"D", 2, [first_card])),)


def test_the_seed_continues_a_preset_cut():
    state = apply_moves(make_game("AS 2H / 2S AH", "2C", make_deal(cut="5C 5D")), "AS 2S 2H AH")
    cut_cards = [event.card for event in state.events if isinstance(event, kw.CardCut)]
    assert cut_cards[2:4] == list(
        itertools.islice(generate_reference_deck(0, b"C", 2, cut_cards[:2]), 2)
    )


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_deals_do_not_depend_on_the_hash_seed(hash_seed):
    code = "import knockout_whist as kw; print(kw.new_game(7, seed=7).hands)"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.strip() == str(kw.new_game(7, seed=7).hands)


def test_cards_are_uniformly_distributed_over_hands_and_the_turn_up():
    game_count, counts = 6000, Counter()
    for seed in range(game_count):
        state = kw.new_game(7, seed=seed)
        for hand_index, cards in enumerate([*state.hands, [state.turn_up]]):
            counts.update((hand_index, card) for card in cards)
    expected_counts = [game_count * size / 52 for size in [7] * 7 + [1]]
    chi_square = sum(
        (counts[hand_index, card] - mean) ** 2 / mean
        for hand_index, mean in enumerate(expected_counts)
        for card in kw.DECK
    )
    # For a uniform shuffle the statistic has a mean of about 360,
    # and a standard deviation of about 27.
    assert 260 < chi_square < 460


def test_the_global_generator_is_untouched():
    initial_rng_state = random.getstate()
    *_, final_state = generate_random_states(kw.new_game(4))
    assert final_state.is_over
    assert random.getstate() == initial_rng_state
