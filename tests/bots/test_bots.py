"""The built-in bots, `play_out` and `random_winner`."""

import random
from collections import Counter

import pytest
from support import HOUSE_RULES, apply_moves, generate_random_states, make_deal, make_game

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots import AdviceBot, RandomBot, SearchBot

INITIAL_STATE = kw.new_game(3, seed=1)
BOT_FACTORIES = [
    lambda seed: AdviceBot(),
    RandomBot,
    lambda seed: SearchBot(iterations=12, seed=seed),
]


@pytest.mark.parametrize("make_bot", BOT_FACTORIES, ids=["advice", "random", "search"])
@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("players", [2, 4, 7])
def test_bots_finish_games_legally_and_repeat_from_their_seed(make_bot, rules, players):
    start = kw.new_game(players, rules=rules, seed=players)
    global_rng_state = random.getstate()
    first, second = (
        bots.play_out(start, [make_bot(seat) for seat in range(players)]) for _ in range(2)
    )
    assert first.is_over
    assert first == second
    assert random.getstate() == global_rng_state


@pytest.mark.parametrize("bot", [AdviceBot(), RandomBot(), SearchBot(), bots.hint])
def test_bot_requires_the_view_of_the_seat_to_act(bot):
    with pytest.raises(kw.IllegalActionError, match="your turn"):
        bot(INITIAL_STATE.view(1))
    with pytest.raises(TypeError, match=r"state\.view"):
        bot(INITIAL_STATE)


def test_random_bot_tries_every_action():
    bot = RandomBot(0)
    assert {bot(INITIAL_STATE.view(0)) for _ in range(100)} == set(INITIAL_STATE.legal_actions())


def test_random_winner_matches_the_exact_probability():
    state = apply_moves(
        make_game("AS 2H / KS AH", "2C", make_deal("AD / KH", cut="2S 3S")), "2H AH KS AS"
    )
    rng = random.Random(0)
    wins = Counter(bots.random_winner(state, rng) for _ in range(4000))
    assert 900 < wins[0] < 1100  # Only when seat 1 names diamonds.


def test_random_winner_does_not_mutate_the_state():
    for state in generate_random_states(kw.new_game(4, rules=HOUSE_RULES[1], seed=3)):
        before = state.events, state.hands
        winner = bots.random_winner(state, random.Random(0))
        assert state.places[winner] in (None, 1)
        assert (state.events, state.hands) == before


@pytest.mark.slow
def test_search_bot_beats_advice_bot_which_beats_random_bot():
    advice, _ = bots.tournament([AdviceBot(), RandomBot()], games=400)
    assert advice.interval[0] > 0.8
    # The search's advantage is small, so use rules under which few games detect it.
    rules = kw.Rules(first_hand_size=2, tie_break="nearest_dealers_left")
    search, advice = bots.tournament([SearchBot(30), AdviceBot()], games=1200, rules=rules)
    assert search.compared_with(advice).interval[0] > 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: bots.play_out(INITIAL_STATE, [AdviceBot()]),
            kw.SetupError,
            "^bots .* 3 seats, got 1",
        ),
        (
            lambda: bots.play_out(INITIAL_STATE, [AdviceBot] * 3),
            TypeError,
            r"^bots\[0\] .* got the class AdviceBot",
        ),
        (
            lambda: bots.play_out(INITIAL_STATE, [AdviceBot(), 5, 5]),
            TypeError,
            r"^bots\[1\] .* got int",
        ),
        (
            lambda: bots.play_out(INITIAL_STATE, [lambda view: kw.Pass()] * 3),
            kw.IllegalActionError,
            "dog",
        ),
        (lambda: bots.random_winner(INITIAL_STATE.view(0), random.Random()), TypeError, "^state"),
        (lambda: SearchBot(iterations=0), kw.SetupError, "^iterations .* got 0"),
        (lambda: SearchBot(seconds=float("nan")), kw.SetupError, "^seconds .* got nan"),
        (lambda: SearchBot(seconds="1"), TypeError, "^seconds"),
    ],
)
def test_invalid_arguments_are_rejected(call, error, message):
    with pytest.raises(error, match=message):
        call()
