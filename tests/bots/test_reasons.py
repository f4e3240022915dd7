"""Each reason for a mistake on a preset position, and the truth of the reasons in any game."""

import itertools
import random
import typing
from types import SimpleNamespace

import pytest
from reason_oracle import ReasonOracle, assert_reason_is_true, assert_sentence_states_the_facts
from support import (
    ALL_RULES,
    apply_moves,
    generate_random_states,
    generate_sample_games,
    make_deal,
    make_game,
)

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots._coach import reasons
from knockout_whist.bots._coach.analysis import MoveAnalysis
from knockout_whist.bots._coach.review import build_mistake


def make_trump_choice(hand):
    """Return a game in which seat 0 holds `hand` and is to name trumps."""
    start = kw.Start(8 - len(hand.split()), chooser=0)
    return kw.new_game(2, start=start, deals=[make_deal(hand)], seed=0)


def make_dog_round(hands, moves):
    """Return round six after `moves`, with seat 1 as a dog."""
    rules, start = kw.Rules(dogs_life="once_each"), kw.Start(6, chooser=0, dogs=[1])
    return apply_moves(
        kw.new_game(2, rules=rules, start=start, deals=[make_deal(hands)], seed=0), moves
    )


def make_position(hands, moves=""):
    """Return the first round after `moves`, with clubs as trumps."""
    return apply_moves(make_game(hands, "2C"), moves)


THREE_PLAYER_POSITION = "AS 2H JC 6S / 3S AH 9D 7H / 4S 3H TD 8H", "AS 3S 4S 2H AH 3H 9D TD"
# A position, a mistake in it, the reason's code, and a substring of its sentence.
MISTAKES = [
    (make_trump_choice("8H"), "clubs", "only_card", "Naming hearts makes your only card a trump"),
    (
        make_trump_choice("2H 3H 4H KS"),
        "spades",
        "more_trumps",
        "3 trumps, and naming spades only 1.",
    ),
    (
        make_trump_choice("AC KC 2H 2S 4S"),
        "clubs",
        "wins_anyway",
        "ace of clubs can often win anyway",
    ),
    (make_dog_round("AC 5D / KC", "clubs AC"), "KC", "dog_cannot_win", "can't win this trick"),
    (
        make_dog_round("2H 5C / 3H", "clubs 2H"),
        "pass",
        "need_trick",
        "this trick, but passing can't",
    ),
    (
        make_position("9H 2S / TH 3H", "9H"),
        "3H",
        "need_trick",
        "ten of hearts is sure to win this trick",
    ),
    (make_position("9H 2S / TH 3H / 4D 5D", "9H"), "3H", "need_trick", "ten of hearts could win"),
    (
        make_position("AS 2H 3C 4S / 3S AH 9D 5S", "AS 3S 2H AH 9D"),
        "4S",
        "take_trick",
        "clubs is sure to",
    ),
    (
        make_position(*THREE_PLAYER_POSITION),
        "6S",
        "deny_trick",
        "The player now winning needs a trick",
    ),
    (
        make_position("7D 2D AS / 2H 9H 2S / 4D 3C QC", "7D 2H 4D"),
        "2D",
        "may_be_trumped",
        "of diamonds",
    ),
    (make_position("KC KH / "), "KH", "knocks_out_more", "you leave someone without a trick"),
    (make_position("9H 2S / AC 3C", "9H"), "AC", "win_cheaply", "three of clubs is enough to win"),
    (make_position("AC 3C 4D / "), "3C", "sure_winner", "Nobody can beat the ace of clubs"),
    (
        make_position("AC 4D AD / 3H 4H 5H", "AC 3H"),
        "4D",
        "sure_winner",
        "has run out of clubs. Nobody",
    ),
    (
        make_position("AS KH 2D / 3S 4S 5S", "AS 3S"),
        "2D",
        "harder_to_beat",
        "Only 1 unseen heart can",
    ),
    (
        make_position("AS JH 2D / 3H 4H 5D", "AS 3H"),
        "2D",
        "harder_to_beat",
        "But 12 diamonds can beat",
    ),
    (make_position("AS 3S JH / 5D 4D 6D", "AS 5D"), "JH", "force_trump", "Someone has no spades"),
    (
        make_position("AH 2S 3S / KH 3H 4D", "AH"),
        "KH",
        "keep_stronger",
        "The ace of hearts has gone. No unseen heart",
    ),
    (make_position("9H 2S / AC 3D / 4C 5D", "9H AC"), "4C", "keep_trump", "keep your trump"),
    (
        make_position("AS 5C 5D / 3S 4S 5S", "AS 3S"),
        "5C",
        "chooses_more",
        "and save your trump. Then you",
    ),
    (
        make_trump_choice("6D JH"),
        "diamonds",
        "survives_more",
        "It is better to name hearts. Then you get a trick",
    ),
]


@pytest.mark.parametrize(("state", "action", "code", "substring"), MISTAKES)
def test_mistake_has_expected_code_and_sentence(state, action, code, substring):
    mistake = bots.judge(state.view(state.to_act), kw.parse_action(action))
    assert mistake.code == code
    assert substring in mistake.reason
    assert_reason_is_true(state, mistake)


@pytest.mark.slow
def test_reasons_are_true_under_any_rules():
    rng, mistake_count = random.Random(0), 0
    for seed, rules in enumerate(ALL_RULES):
        start = kw.new_game(2 + seed % 3, rules=rules, seed=seed)
        for state in list(generate_random_states(start, seed, resign_probability=0.01))[:-1]:
            action = rng.choice(state.legal_actions())
            if state.hand_size < 5 and (mistake := bots.judge(state.view(state.to_act), action)):
                assert_reason_is_true(state, mistake)
                mistake_count += 1
    assert mistake_count > 12


@pytest.mark.slow
def test_reason_is_true_for_any_pair_of_moves(monkeypatch):
    # Without the search, which is slow, every pair of moves can be called a mistake.
    monkeypatch.setattr(reasons, "_explain_by_search", lambda *_: None)
    codes = set()
    for states in generate_sample_games(90):
        for state in states[:-1]:
            view = state.view(state.to_act)._core
            for worse, better in itertools.permutations(state.legal_actions()[-3:], 2):
                moves = kw.action_index(worse), kw.action_index(better)
                if reason := reasons.build_reason(SimpleNamespace(view=view), *moves):
                    assert_reason_is_true(state, build_mistake(view, reason, *moves, 1))
                    codes.add(reason.code)
    assert codes == {
        code for code in typing.get_args(bots.MistakeCode) if not code.endswith("_more")
    }


def test_a_lead_is_not_said_to_force_a_trump_if_another_seat_can_beat_it_in_its_suit():
    state = make_position("AS 3S JH / 5D 4D 6D / 2S 7D 8D", "AS 5D 2S")
    moves = [kw.action_index(kw.parse_action(card)) for card in ("JH", "3S")]
    reason = reasons.build_reason(MoveAnalysis(state.view(0)._core, None), *moves)
    assert state.view(0).voids[1] == {kw.Suit.SPADES}
    assert reason.code != "force_trump"


def test_the_facts_of_a_heuristic_hint_are_true():
    named_codes = set()
    for states in generate_sample_games(40):
        for state in states[:-1]:
            hint = bots.hint(state.view(state.to_act), search=False)
            oracle = ReasonOracle(state, hint.action)
            assert_sentence_states_the_facts(hint)
            assert not hint.is_sure or oracle.is_sure_winner(oracle.card)
            if hint.code in ("top_trump", "top_of_suit"):
                assert hint.gone_cards == oracle.list_gone_cards(oracle.card)
            if hint.seat is not None:
                cards = [oracle.card] if hint.code == "force_trump" else oracle.plain_cards
                assert any(oracle.may_ruff(hint.seat, card.suit) for card in cards)
                named_codes.add(hint.code)
    assert named_codes == {"force_trump", "avoid_trump"}


def test_quoted_survival_rates_match_simulated_games():
    state, rng = make_trump_choice("6D JH"), random.Random(0)
    mistake = bots.judge(state.view(0), kw.ChooseTrump(kw.Suit.DIAMONDS))
    better_percent, worse_percent = mistake.percentages
    for action, claimed_percent in [
        (mistake.better, better_percent),
        (mistake.action, worse_percent),
    ]:
        survival_count = 0
        for _ in range(500):
            determinization = state.view(0).sample(rng).apply(action)
            while (
                determinization.round_number == state.round_number and not determinization.is_over
            ):
                determinization = determinization.apply(
                    bots.AdviceBot()(determinization.view(determinization.to_act))
                )
            survival_count += determinization.statuses[0] is kw.Status.IN
        assert claimed_percent == pytest.approx(survival_count / 5, abs=5)
