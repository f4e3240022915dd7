"""`evaluate`, `judge` and `review`, and their consistency with each other and with `hint`."""

import pickle
import random
import statistics

import pytest
from support import HOUSE_RULES, apply_moves, make_deal, make_game, replay_states

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots._coach.turns import list_past_turns

RULES = [
    *HOUSE_RULES,
    kw.Rules(spare_lives=1, dogs_life="once_each", first_hand_size=5),
    kw.Rules(turn_up_every_round=True, first_hand_size=4),
]
INITIAL_STATE = kw.new_game(3, seed=1)


def make_last_round(hands):
    start = kw.Start(7, chooser=0)
    return kw.new_game(hands.count("/") + 1, start=start, deals=[make_deal(hands)], seed=0)


def play_game_with_resignations(players, rules, seed, start=None):
    rng, state = random.Random(seed), kw.new_game(players, rules=rules, seed=seed, start=start)
    while not state.is_over:
        seat = rng.randrange(players)
        resigns = rng.random() < 0.03 and not state.why_not(kw.Resign(seat))
        state = state.apply(kw.Resign(seat) if resigns else rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)))
def test_evaluate_returns_every_legal_action_best_first(seed, rules):
    for state in list(replay_states(play_game_with_resignations(7 - seed, rules, seed)))[:-1:3]:
        view = state.view(state.to_act)
        evaluations = bots.evaluate(view, iterations=8, seed=seed)
        assert sorted(kw.action_index(evaluation.action) for evaluation in evaluations) == [
            kw.action_index(action) for action in view.legal_actions()
        ]
        probabilities = [evaluation.win_chance for evaluation in evaluations]
        assert probabilities == sorted(probabilities, reverse=True)
        assert all(
            0 <= evaluation.win_chance <= 1 and 0 < evaluation.margin <= 1
            for evaluation in evaluations
        )
        assert evaluations == bots.evaluate(view, iterations=8, seed=seed)


def test_values_and_margins_match_the_exact_probabilities():
    # With hearts as trumps, only one of the six higher hearts beats the eight. With any other suit,
    # so do its thirteen cards.
    view = make_last_round("8H / 2C").view(0)
    covered_count, margins = 0, []
    for seed in range(25):
        evaluations = bots.evaluate(view, iterations=400, seed=seed)
        assert str(evaluations[0].action) == "hearts"
        for evaluation, beating_count in zip(evaluations, [6, 19, 19, 19], strict=True):
            covered_count += (
                abs(evaluation.win_chance - (1 - beating_count / 51)) <= evaluation.margin
            )
        margins.append(evaluations[-1].margin)
    assert covered_count >= 90
    assert statistics.mean(margins) == pytest.approx(1.96 * (19 * 32 / 100) ** 0.5 / 51, rel=0.1)


def test_a_forced_move_gets_a_value():
    state = apply_moves(make_last_round("8H / 9H"), "hearts")
    (lead,) = bots.evaluate(state.view(0), seed=0)
    assert lead.win_chance == pytest.approx(45 / 51, abs=0.02)
    (reply,) = bots.evaluate(apply_moves(state, "8H").view(1), seed=0)
    assert reply.win_chance == 1
    assert reply.margin < 0.002


def test_margin_includes_value_network_error():
    state = apply_moves(make_game("AS 2H / KS AH", "2C"), "AS KS 2H")
    (forced,) = bots.evaluate(state.view(1), iterations=2000, seed=0)
    assert forced.win_chance == pytest.approx(0.5)
    assert 0.02 < forced.margin < 0.04


def test_equivalent_cards_share_a_value_and_the_heuristic_move_is_first():
    evaluations = bots.evaluate(make_game("5H 6H 7H / 2S 3S 4S", "2C").view(0), iterations=20)
    assert [str(evaluation.action) for evaluation in evaluations] == ["7H", "5H", "6H"]
    assert len({(evaluation.win_chance, evaluation.margin) for evaluation in evaluations}) == 1


def test_evaluate_stops_at_the_first_limit_reached():
    view = INITIAL_STATE.view(0)
    single_trial = bots.evaluate(view, iterations=1, seed=0)
    assert {evaluation.margin for evaluation in single_trial} == {1}
    assert bots.evaluate(view, seconds=1e-9, seed=0) == single_trial
    assert bots.evaluate(view, iterations=10**12, seconds=1e-9, seed=0) == single_trial
    assert bots.evaluate(view, iterations=1, seconds=1000, seed=0) == single_trial
    assert bots.evaluate(view, iterations=1, seed=1) != single_trial
    assert all(0.01 < evaluation.margin < 0.05 for evaluation in bots.evaluate(view, seed=0))


def test_review_finds_a_mistake_and_its_cost():
    final = apply_moves(make_last_round("8H / 2C"), "clubs 8H 2C")
    (mistake,) = bots.review(final, 0, seed=0)
    assert (mistake.move_number, str(mistake.action), str(mistake.better)) == (0, "clubs", "hearts")
    assert mistake.cost == pytest.approx(13 / 51, abs=0.015)
    assert (mistake.code, mistake.suit, mistake.seat) == ("only_card", "hearts", None)
    assert bots.review(final, 1, seed=0) == ()


def test_review_is_independent_of_the_outcome():
    lost_game, winnable_game = (
        apply_moves(make_last_round("8H / 9H"), "hearts 8H 9H"),
        make_last_round("8H / 2D"),
    )
    assert bots.review(lost_game, 0, seed=0) == ()
    assert len(bots.review(apply_moves(winnable_game, "clubs 8H 2D"), 0, seed=0)) == 1


@pytest.mark.parametrize(
    ("hands", "turn_up", "move", "cost"),
    [("6H 4S / 6S JS", "AC", "4S", 0.019), ("9D 5H / 9C AS", "KC", "5H", 0.049)],
)
def test_a_mistake_costs_at_least_three_points(hands, turn_up, move, cost):
    # These costs are from evaluations with 20,000 iterations.
    mistakes = bots.review(apply_moves(make_game(hands, turn_up), move), 0, seed=0)
    expected = [pytest.approx(cost, abs=0.012)] if cost > 0.03 else []
    assert [mistake.cost for mistake in mistakes] == expected


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)))
@pytest.mark.parametrize("start", [None, kw.Start(3, out=[1])])
def test_past_turns_match_the_views_during_play(seed, rules, start):
    final = play_game_with_resignations(4, rules, seed, start)
    steps = list(zip(replay_states(final), final.history, strict=False))
    for seat in range(4):
        expected = [
            (state.view(seat).key(), kw.action_index(action))
            for state, action in steps
            if state.to_act == seat and not isinstance(action, kw.Resign)
        ]
        turns = list_past_turns(final.view(seat)._core)
        assert [(view.build_key(), move) for view, move in turns] == expected


def test_a_review_depends_only_on_what_the_seat_had_seen():
    mistake_count = 0
    for seed, rules in enumerate(RULES[-2:]):
        states = list(replay_states(play_game_with_resignations(3, rules, seed)))
        final, midway = states[-1], states[len(states) * 2 // 3]
        all_mistakes = bots.review(final, 0, seed=seed)
        for mistake in all_mistakes:
            assert final.history[mistake.move_number] == mistake.action != mistake.better
            assert mistake.better in states[mistake.move_number].view(0).legal_actions()
        earlier_mistakes = tuple(
            mistake for mistake in all_mistakes if mistake.move_number < midway.move_number
        )
        assert bots.review(midway.view(0), seed=seed) == earlier_mistakes
        assert (
            bots.review(midway.view(0).sample(random.Random(0)), 0, seed=seed) == earlier_mistakes
        )
        mistake_count += len(earlier_mistakes)
    assert mistake_count


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)))
def test_hint_evaluate_and_judge_are_consistent(seed, rules):
    states = replay_states(play_game_with_resignations(2 + seed % 3, rules, seed))
    for state in [state for state in states if len(state.legal_actions()) > 1][-3:]:
        view = state.view(state.to_act)
        search_hint, heuristic_hint = bots.hint(view), bots.hint(view, search=False)
        probabilities = {
            evaluation.action: evaluation.win_chance for evaluation in bots.evaluate(view)
        }
        best = max(probabilities, key=probabilities.get)
        assert bots.judge(view, search_hint.action) is bots.judge(view, best) is None
        assert probabilities[search_hint.action] >= probabilities[best] - 0.02
        assert (search_hint == heuristic_hint) == (
            probabilities[heuristic_hint.action] >= probabilities[best] - 0.02
        )
        if mistake := bots.judge(view, worst := min(probabilities, key=probabilities.get)):
            assert probabilities[mistake.better] > probabilities[worst]
            assert bots.judge(view, mistake.better) is None


def test_hint_overrides_a_heuristic_move_that_is_a_mistake():
    start, deals = kw.Start(3, chooser=0), [make_deal("AC KC 2H 2S 4S")]
    view = kw.new_game(2, seed=1, start=start, deals=deals).view(0)
    heuristic_hint, search_hint = bots.hint(view, search=False), bots.hint(view)
    assert (str(heuristic_hint.action), str(search_hint.action)) == ("clubs", "spades")
    mistake = bots.judge(view, heuristic_hint.action)
    assert (search_hint.action, search_hint.worse) == (mistake.better, mistake.action)
    for name in ("reason", "code", "cards", "suit", "high_card"):
        assert getattr(search_hint, name) == getattr(mistake, name)


def test_lowest_card_of_a_suit_is_the_preferred_discard():
    tracker = kw.Tracker(2, seat=0).deal("4C 9C TC KC TD 5H 9S", turn_up="2H")
    view = apply_moves(tracker, "TD JD KH 5H QH 9C 7H").view
    probabilities = {
        str(evaluation.action): evaluation.win_chance for evaluation in bots.evaluate(view)
    }
    assert probabilities["4C"] >= max(probabilities["TC"], probabilities["KC"])
    assert str(bots.hint(view).action) == "4C"
    assert bots.judge(view, kw.parse_action("4C")) is None


def test_review_equals_judge_on_each_unpickled_view():
    final = bots.play_out(kw.new_game(2, seed=3, start=kw.Start(4)), [bots.RandomBot(1)] * 2)
    turns = [
        (state.view(0), final.history[state.move_number])
        for state in replay_states(final)
        if state.to_act == 0
    ]
    reviews = [bots.review(final, 0), bots.review(final, 0, seed=1)]
    for seed, mistakes in zip([None, 1], reviews, strict=True):
        judged_mistakes = [
            bots.judge(pickle.loads(pickle.dumps(view)), action, seed=seed)
            for view, action in turns
        ]
        assert mistakes == tuple(filter(None, judged_mistakes))
    assert reviews[0] != reviews[1]


def test_judge_gives_the_same_result_for_a_tracker_without_the_cut():
    moves, clubs = "2H AH KS AS", kw.ChooseTrump(kw.Suit.CLUBS)
    state = apply_moves(make_game("AS 2H / KS AH", "2C", make_deal("AD / KH", cut="2S 3S")), moves)
    tracker = kw.Tracker(2, seat=1, rules=state.rules).deal("KS AH", turn_up="2C")
    tracker = apply_moves(tracker, moves).deal("KH", chooser=1)
    assert bots.judge(tracker.view, clubs) == bots.judge(state.view(1), clubs) is not None


def test_a_tracked_game_can_be_reviewed_even_between_rounds():
    tracker = kw.Tracker(2, seat=1, rules=kw.Rules(first_hand_size=2, spare_lives=1))
    assert bots.review(tracker) == ()
    tracker = apply_moves(tracker.deal("2H AH", turn_up="2C"), "KH 2H")
    (mistake,) = bots.review(tracker.view, 1, seed=0)
    assert (mistake.move_number, str(mistake.better)) == (1, "AH")
    tracker = apply_moves(tracker, "3S AH")
    assert tracker.needs_deal
    assert bots.review(tracker, seed=0) == (mistake,)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bots.evaluate(INITIAL_STATE), TypeError, "state.view"),
        (lambda: bots.evaluate(INITIAL_STATE.view(1)), kw.IllegalActionError, "your turn"),
        (lambda: bots.evaluate(INITIAL_STATE.view(0), iterations=0), kw.SetupError, "iterations"),
        (lambda: bots.evaluate(INITIAL_STATE.view(0), seconds=0), kw.SetupError, "seconds"),
        (lambda: bots.evaluate(INITIAL_STATE.view(0), seconds=True), TypeError, "seconds"),
        (lambda: bots.evaluate(INITIAL_STATE.view(0), seed="1"), TypeError, "seed"),
        (lambda: bots.judge(INITIAL_STATE, kw.Pass()), TypeError, "state.view"),
        (lambda: bots.judge(INITIAL_STATE.view(1), kw.Pass()), kw.IllegalActionError, "your turn"),
        (lambda: bots.judge(INITIAL_STATE.view(0), kw.Pass()), kw.IllegalActionError, "dog"),
        (lambda: bots.judge(INITIAL_STATE.view(0), "AS"), TypeError, "parse_action"),
        (lambda: bots.judge(INITIAL_STATE.view(0), kw.Resign(0)), TypeError, "Resign"),
        (lambda: bots.hint(INITIAL_STATE.view(0), search="no"), TypeError, "search"),
        (lambda: bots.review("game.json", 0), TypeError, "GameState"),
        (lambda: bots.review(INITIAL_STATE), kw.SetupError, "seat is required"),
        (lambda: bots.review(INITIAL_STATE, 3), kw.SetupError, "between 0 and 2, got 3"),
        (lambda: bots.review(INITIAL_STATE.view(None), 0), kw.SetupError, "spectator"),
        (lambda: bots.review(INITIAL_STATE.view(1), 0), kw.SetupError, "seat 1's cards"),
        (lambda: bots.review(INITIAL_STATE, 0, seed=-1), kw.SetupError, "seed"),
    ],
)
def test_invalid_arguments_are_rejected(call, error, message):
    with pytest.raises(error, match=message):
        call()
