"""`estimate_win_probabilities`."""

import random
import statistics

import pytest
from support import ALL_RULES, apply_moves, generate_sample_games, list_views, make_game

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots import estimate_win_probabilities
from knockout_whist.serialization import from_json, to_json

STATES = [states[len(states) * 2 // 3] for states in generate_sample_games(7)]
ONE_TRICK_GAME = make_game("AS / 2S / 3H", "2C")


@pytest.mark.parametrize("state", STATES)
def test_the_values_add_up_to_one_and_are_zero_for_seats_that_are_out(state):
    for position in state, state.view(None), state.view(state.players - 1):
        probabilities = estimate_win_probabilities(position)
        assert sum(probabilities) == pytest.approx(1, abs=1e-12)
        for probability, status in zip(probabilities, state.statuses, strict=True):
            assert probability == 0 if status is kw.Status.OUT else 0 <= probability <= 1


def test_a_finished_game_has_exact_values():
    final = apply_moves(ONE_TRICK_GAME, "AS 2S 3H")
    scored_view = kw.Tracker(3, seat=None).score_round([7, 0, 0]).view
    for position in final, *list_views(final), scored_view:
        assert estimate_win_probabilities(position) == (1, 0, 0)


def test_each_kind_of_position_uses_the_cards_that_it_holds():
    assert estimate_win_probabilities(ONE_TRICK_GAME) == (1, 0, 0)
    # The ace wins unless either of two unseen cards is one of the 12 unseen trumps.
    expected = 38 / 50 * 37 / 49
    assert estimate_win_probabilities(ONE_TRICK_GAME.view(0))[0] == pytest.approx(
        expected, abs=0.06
    )
    spectator, rng = ONE_TRICK_GAME.view(None), random.Random(0)
    winners = [bots.random_winner(spectator.sample(rng), rng) for _ in range(2000)]
    win_rates = [winners.count(seat) / len(winners) for seat in range(3)]
    assert estimate_win_probabilities(spectator) == pytest.approx(win_rates, abs=0.06)


@pytest.mark.parametrize("state", STATES[:3])
def test_the_result_depends_on_no_other_secret(state):
    assert estimate_win_probabilities(state.reseed(99)) == estimate_win_probabilities(state)
    for seat in None, 0:
        view = state.view(seat)
        twin = from_json(to_json(view.sample(random.Random(0)).view(seat)), kw.PlayerView)
        assert estimate_win_probabilities(twin) == estimate_win_probabilities(view)


def test_a_seed_selects_a_repeatable_independent_run():
    view = kw.new_game(2, seed=0, start=kw.Start(3)).view(1)
    first, repeated, second = (estimate_win_probabilities(view, seed) for seed in (1, 1, 2))
    assert first == repeated != second
    assert first == pytest.approx(second, abs=0.06)


def test_bad_arguments_are_rejected():
    with pytest.raises(TypeError, match="position must be a GameState or a PlayerView"):
        estimate_win_probabilities(ONE_TRICK_GAME.view(0).frames()[-1])
    with pytest.raises(kw.SetupError, match="seed"):
        estimate_win_probabilities(ONE_TRICK_GAME, seed=-1)


@pytest.mark.slow
def test_the_favourite_wins_about_as_often_as_estimated():
    residuals = []
    for seed in range(60):
        rules = ALL_RULES[seed % len(ALL_RULES)]
        start = kw.Start(rules.first_hand_size - 1 - seed % 2)
        view = kw.new_game(2 + seed % 3, rules=rules, start=start, seed=seed).view(0)
        probabilities = estimate_win_probabilities(view)
        favourite = probabilities.index(max(probabilities))
        rng, players = random.Random(seed), [bots.AdviceBot()] * view.players
        samples = [view.sample(rng) for _ in range(40)]
        winners = [bots.play_out(sample, players).winner for sample in samples]
        residuals.append(max(probabilities) - winners.count(favourite) / len(winners))
    assert abs(statistics.mean(residuals)) < 0.04
