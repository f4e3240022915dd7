"""SearchBot, and its opponent model, determinization, candidate moves and value network."""

import random
import signal
import threading
import time
from collections import Counter

import pytest
from support import apply_moves, make_deal, make_game

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._engine.buffered_random import BufferedRandom
from knockout_whist.bots import AdviceBot, RandomBot, SearchBot
from knockout_whist.bots._heuristics import choose_heuristic_move, find_longest_suit
from knockout_whist.bots._search.candidates import list_candidate_moves
from knockout_whist.bots._search.determinization import BeliefSampler
from knockout_whist.bots._search.features import RoundFeatures, SeatFeatures, extract_features
from knockout_whist.bots._search.opponent_model import (
    HEURISTIC_POLICY,
    NO_TRUMP_LEAD_POLICY,
    RANDOM_POLICY,
    build_opponent_models,
)
from knockout_whist.bots._search.rollouts import RolloutSearch, finish_round
from knockout_whist.bots._search.sequential_halving import run_sequential_halving
from knockout_whist.bots._search.value_network import LeafEvaluator
from knockout_whist.bots._search.weights import WEIGHTS

INITIAL_STATE = kw.new_game(3, seed=1)
LATE_START = kw.Start(4, dogs=[2], spare_lives=[1, 0, 0])


def test_search_improves_on_the_heuristic():
    # Half the hand is trumps, but they are too low to be worth leading.
    state = make_game("AS KS QS JS 9S / 2S 3S 4S 5S 6S", "2C", "2S 3S AH AD", safe_first_round=True)
    view = apply_moves(state, "AS 2S KS 3S QS 4S JS 5S 9S 6S spades").view(0)
    assert str(AdviceBot()(view)) == "3S"
    assert str(SearchBot(seed=0)(view)) in ("AH", "AD")


def test_threads_and_signal_handlers_run_during_a_search():
    rng, view = random.Random(0), INITIAL_STATE.view(0)._core
    initial_rng_state = rng.getstate()

    def interrupt_after_search_starts():
        while rng.getstate() == initial_rng_state:
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    thread = threading.Thread(target=interrupt_after_search_starts, daemon=True)

    def run_search():
        thread.start()
        run_sequential_halving(view, 10**12, 20.0, rng.getrandbits)
        thread.join()

    # A test run in the background starts with Ctrl-C ignored.
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            run_search()
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    assert "run_sequential_halving" in [entry.name for entry in caught.traceback]


def test_a_seed_repeats_a_search_even_in_a_spawned_bot():
    def list_choices(bot):
        return [bot(INITIAL_STATE.view(0)) for _ in range(20)]

    spawned = SearchBot(7, seconds=1000).spawn(3)
    assert (
        list_choices(spawned)
        == list_choices(SearchBot(7, seed=3))
        != list_choices(SearchBot(7, seed=4))
    )
    assert repr(spawned) == "SearchBot(iterations=7, seconds=1000)"


def test_a_time_limit_stops_the_search():
    view = INITIAL_STATE.view(0)
    bot = SearchBot(iterations=10**12, seconds=0.01, seed=0)
    assert bot(view) in view.legal_actions()
    assert SearchBot(seconds=1e-9)(view) == AdviceBot()(view)


def test_opponent_model_identifies_each_policy():
    def choose_without_trump_leads(view):
        return kw.ACTIONS[
            choose_heuristic_move(view._core.public_state, view._core.hand, avoid_trump_leads=True)[
                0
            ]
        ]

    rules = kw.Rules(first_hand_size=13, safe_first_round=True)
    rng = make_buffered_random()
    policy_counts = Counter()
    for seed in range(30):
        start = kw.new_game(3, rules=rules, seed=seed)
        final = bots.play_out(start, [AdviceBot(), choose_without_trump_leads, RandomBot(seed)])
        for seat, model in enumerate(build_opponent_models(final._core.public_state)):
            policy_counts[seat, model.sample_policy(rng)] += 1
    assert (
        min(
            policy_counts[0, HEURISTIC_POLICY],
            policy_counts[1, NO_TRUMP_LEAD_POLICY],
            policy_counts[2, RANDOM_POLICY],
        )
        >= 24
    )


def test_opponent_model_updates_from_finished_rounds():
    state = make_game("AC KC 9H 8H 3C / 2S 3S AH 2H 4S", "2C", safe_first_round=True)
    state = apply_moves(state, "AC 2S KC 4S 9H")
    assert sample_policy_frequencies(state, 1)[RANDOM_POLICY] < 0.1
    # By the end of the round it has been seen to make two dominated plays.
    assert sample_policy_frequencies(apply_moves(state, "2H 8H AH 3S 3C"), 1)[RANDOM_POLICY] > 0.8


def test_only_an_unforced_lead_is_evidence_of_avoiding_trump_leads():
    state = make_game("AC KC 9H 8H / 2S 3S 4S 5S", "2C", safe_first_round=True)
    assert (
        sample_policy_frequencies(apply_moves(state, "9H 2S 8H 3S AC 4S KC 5S"), 0)[
            NO_TRUMP_LEAD_POLICY
        ]
        > 0.75
    )
    assert (
        sample_policy_frequencies(apply_moves(state, "AC 2S KC 3S 9H 4S 8H 5S"), 0)[
            NO_TRUMP_LEAD_POLICY
        ]
        < 0.2
    )


def test_unlikely_cards_accumulate_over_tricks():
    state = apply_moves(make_game("9H 9D 3S / 5H 5D 7S", "2C"), "9H 5H 9D 5D")
    assert not any(
        hand & parse_card_mask("2H AH 2D AD") for hand in sample_hands(state, 1, HEURISTIC_POLICY)
    )


def test_uniform_sample_is_kept_if_no_plausible_hand_exists():
    # It would have played a trump, or any lower card, before discarding an ace.
    state = apply_moves(make_game("AH AD KS 2S / 2D AS KD QD", "2C"), "AH AS")
    assert all(hand.bit_count() == 3 for hand in sample_hands(state, 1, HEURISTIC_POLICY))


def make_buffered_random():
    return BufferedRandom(random.Random(0).getrandbits)


def parse_card_mask(cards):
    return sum(1 << kw.DECK.index(card) for card in kw.parse_cards(cards))


def sample_policy_frequencies(state, seat):
    """Return the fraction of samples that give `seat` each policy."""
    model = build_opponent_models(state._core.public_state)[seat]
    rng = make_buffered_random()
    policies = [model.sample_policy(rng) for _ in range(500)]
    return {
        policy: policies.count(policy) / 500
        for policy in (HEURISTIC_POLICY, NO_TRUMP_LEAD_POLICY, RANDOM_POLICY)
    }


def sample_hands(state, seat, policy):
    """Return hands for `seat`, sampled by the seat to act with every seat on `policy`."""
    sampler = BeliefSampler(state.view(state.to_act)._core)
    rng = make_buffered_random()
    samples = [sampler.sample_hands([policy] * state.players, rng) for _ in range(200)]
    for hands in samples:
        assert tuple(hand.bit_count() for hand in hands) == state.card_counts
        assert sum(hands).bit_count() == sum(state.card_counts)
        assert hands[state.to_act] == state.view(state.to_act)._core.hand
    return [hands[seat] for hands in samples]


@pytest.mark.parametrize(
    ("moves", "unlikely_cards"),
    [
        ("9H 5H", "2H 3H 4H TH JH QH KH AH"),  # It would have won, or lost more cheaply.
        ("9H KH 2S 3S", "TH JH QH"),  # As the last to play, it would have won more cheaply.
        ("9D 7S", "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2H 3H 4H 6H 2S 4S 5S 6S"),
        ("9D 8C 2S 3S", "3C 4C 5C 6C 7C"),
    ],
)
def test_sampled_hands_exclude_dominating_cards_unless_the_policy_is_random(moves, unlikely_cards):
    state = apply_moves(make_game("9H 9D 3S 8S 9S / 5H KH 7S 8C 2S", "2C"), moves)
    assert not any(
        hand & parse_card_mask(unlikely_cards) for hand in sample_hands(state, 1, HEURISTIC_POLICY)
    )
    random_policy_hands = sample_hands(state, 1, RANDOM_POLICY)
    for card in unlikely_cards.split():
        assert any(hand & parse_card_mask(card) for hand in random_policy_hands)


def test_high_card_is_no_evidence_while_seats_have_yet_to_play():
    state = apply_moves(make_game("9H 3S 4S / KH 2S 7S / 2H 5S 6S", "2C"), "9H KH")
    assert any(
        hand & parse_card_mask("TH JH QH") for hand in sample_hands(state, 1, HEURISTIC_POLICY)
    )


def test_sampled_chooser_is_longest_in_trumps_unless_the_policy_is_random():
    start = kw.Start(3, chooser=0)
    state = kw.new_game(2, start=start, deals=[make_deal("2H 3H 4H 5H 6D / 2C 3C 4C 2S 3S")])
    state = apply_moves(state, "hearts 6D")
    hearts = parse_card_mask(" ".join(rank + "H" for rank in "23456789TJQKA"))
    for policy, minimum, maximum in [(HEURISTIC_POLICY, 185, 200), (RANDOM_POLICY, 0, 100)]:
        has_two_hearts = [
            (hand & hearts).bit_count() >= 2 for hand in sample_hands(state, 0, policy)
        ]
        assert minimum <= sum(has_two_hearts) <= maximum


def test_sampled_chooser_is_longest_in_trumps_when_the_whole_deck_is_dealt():
    rules = kw.Rules(first_hand_size=13, lead="dealers_left")
    state = apply_moves(kw.new_game(4, rules=rules, start=kw.Start(1, chooser=2), seed=1), "hearts")
    longest_suits = [find_longest_suit(hand) for hand in sample_hands(state, 2, HEURISTIC_POLICY)]
    assert longest_suits.count(list(kw.Suit).index(kw.Suit.HEARTS)) > 150


def test_sampled_hands_respect_known_voids():
    state = apply_moves(make_game("9D 3S 8S / 7S 8H 2S", "2C"), "9D 7S")
    diamonds = parse_card_mask(" ".join(rank + "D" for rank in "23456789TJQKA"))
    assert not any(hand & diamonds for hand in sample_hands(state, 1, HEURISTIC_POLICY))


@pytest.mark.parametrize(
    ("hands", "turn_up", "moves", "expected"),
    [
        ("5H 6H 7H / 2S 3S 4S", "2C", "", "7H"),
        ("5H 7H 9H / 2S 3S 4S", "2C", "", "9H 5H 7H"),
        ("5C 7C 9C / 2S 3S 4S", "6C", "", "9C 5C"),  # The card between them was turned up.
        ("AD 2H 3H / 2S 3S 4S", "2C", "", "AD 2H"),  # Adjacent indices, but different suits.
        ("6H 2S 3S / 4H 5H 7H", "2C", "6H", "7H 4H"),  # The card between them is winning.
        ("6H 2S 3S / 4H 7H 8H", "2C", "6H", "7H 4H"),
    ],
)
def test_cards_are_equivalent_only_if_no_card_in_play_is_between(hands, turn_up, moves, expected):
    state = apply_moves(make_game(hands, turn_up), moves)
    candidate_moves = list_candidate_moves(state.view(state.to_act)._core)
    assert " ".join(str(kw.ACTIONS[move]) for move in candidate_moves) == expected


def test_every_suit_and_a_pass_are_candidates():
    state = kw.new_game(2, start=kw.Start(2, dogs=[1]), rules=kw.Rules(dogs_life="once_each"))
    assert len(list_candidate_moves(state.view(0)._core)) == 4
    state = state.apply(state.legal_actions()[0])
    state = state.apply(state.legal_actions()[0])
    assert len(list_candidate_moves(state.view(1)._core)) == 2


def test_value_network_matches_simulated_win_rates():
    two_hands = "AS KS 2D 3D / 2S 3S AD KD"
    rng, errors = random.Random(0), []
    for hands, options in [
        (two_hands, {}),
        ("AS KS 2D / 2S 3S AD", {"tie_break": "nearest_dealers_left"}),
        ("AS KS QS JS / 2S 3S 4S 5S", {"spare_lives": 1, "turn_up_every_round": True}),
        (two_hands, {"turn_up_every_round": True}),
        (f"{two_hands} / 2H 3H 4H 5H", {"dogs_life": "once_each", "lead": "dealers_left"}),
        (f"{two_hands} / 2H 3H 4H 5H", {"spare_lives": 1, "break_trumps": True}),
        ("AS KS QS 3D / 2S 3S 4S KD / 2H 3H 4H 5H / 6H 7H 8H 9H", {"safe_first_round": True}),
    ]:
        state = make_game(hands, "2C", **options)
        while state.round_number == 1:
            previous_state, state = state, state.apply(AdviceBot()(state.view(state.to_act)))
        leaf = previous_state._core.public_state.copy()
        leaf.apply_move(kw.action_index(state.history[-1]))
        probabilities = LeafEvaluator().evaluate_state(leaf)
        assert sum(probabilities) == pytest.approx(1)

        view = previous_state.view(previous_state.to_act)
        advice_bots = [AdviceBot()] * state.players
        wins = Counter(bots.play_out(view.sample(rng), advice_bots).winner for _ in range(500))
        errors += [
            abs(probability - wins[seat] / 500) for seat, probability in enumerate(probabilities)
        ]
    assert max(errors) < 0.08
    assert sum(errors) / len(errors) < 0.025


@pytest.mark.parametrize(
    ("players", "options", "start", "expected"),
    [  # Each expected value is from 10,000 games between AdviceBots, after the best first move.
        (3, {"first_hand_size": 13, "spare_lives": 3}, None, 0.46),
        (3, {"spare_lives": 1}, None, 0.30),
        (3, {"spare_lives": 2}, None, 0.40),
        (2, {"first_hand_size": 12, "spare_lives": 3}, None, 0.31),
        (3, {"spare_lives": 1, "dogs_life": "once_each"}, LATE_START, 0.42),
    ],
)
def test_win_probability_accounts_for_the_last_rounds_dealers(players, options, start, expected):
    rules = kw.Rules(turn_up_every_round=True, **options)
    state = kw.new_game(players, rules=rules, start=start, seed=1)
    best = bots.evaluate(state.view(state.to_act), iterations=1500)[0]
    assert best.win_chance == pytest.approx(expected, abs=0.03)


def test_features_are_in_the_order_of_their_names():
    round_setup = kw.new_game(3, start=kw.Start(4, chooser=1))._core.public_state.round_setup
    names = RoundFeatures._fields + SeatFeatures._fields
    features = dict(zip(names, extract_features(round_setup)[1], strict=True))
    assert {len(unit) for unit in WEIGHTS[0]} == {len(names)}
    assert (features["inverse_hand_size"], features["inverse_seat_count"]) == (1 / 4, 1 / 3)
    assert (features["is_chooser"], features["is_leader"], features["is_dog"]) == (1, 1, 0)


def test_cached_leaf_values_equal_uncached_values():
    for options in [{}, {"spare_lives": 1}, {"dogs_life": "once_each"}]:
        view = kw.new_game(4, rules=kw.Rules(first_hand_size=4, **options), seed=0).view(0)._core
        search = RolloutSearch(view, random.Random(0).getrandbits)
        for _ in range(50):
            leaf, policies = view.public_state.copy_for_rollout(), [HEURISTIC_POLICY] * 4
            finish_round(
                leaf, search.belief_sampler.sample_hands(policies, search.rng), policies, search.rng
            )
            assert search.leaf_evaluator.evaluate_state(leaf) == LeafEvaluator().evaluate_state(
                leaf
            )
