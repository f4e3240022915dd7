"""`LevelBot`: each level's mistakes, the order of the ladder, legality, and the bot protocol."""

import pickle
import random
import runpy
import sys

import pytest
from support import ALL_RULES, ROOT, apply_moves, generate_sample_games, make_game
from tracker_driver import generate_tracker_states

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.bots import LevelBot

ALL_LEVELS = range(1, 9)
FAST_LEVELS = range(1, 8)
DOG_RULES = kw.Rules(dogs_life="once_each")


def get_active_view(state):
    return state.view(state.to_act)


def make_following_state(hand, led_card):
    """Return a two-player game, with hearts as trumps, in which `hand` must follow `led_card`."""
    return apply_moves(make_game(f"{led_card} 2C 3C 4C / {hand}", "2H"), led_card)


def make_dog_state(dog_card):
    """Return a round, with spades as trumps, in which a dog with `dog_card` follows the 9D."""
    state = make_game("AS KS QS / 2S 3S 4S", "2C", f"9D 2D / {dog_card}", dogs_life="once_each")
    return apply_moves(state, "AS 2S KS 3S QS 4S spades 9D")


def make_trump_choice_state():
    """Return a round whose chooser has three low diamonds, the ace of spades and no clubs."""
    state = make_game(
        "AS KS QS JS TS 9S / 2S 3S 4S 5S 6S 7S", "2C", "2D 3D 4D 5H AS", safe_first_round=True
    )
    return apply_moves(state, "AS 2S KS 3S QS 4S JS 5S TS 6S 9S 7S")


# Each position, with the expected moves of levels 1 to 6.
POSITIONS = {
    "lead": (make_game("AH 3H KS 5D / ", "2H"), "5D 5D 5D 5D KS KS"),
    "can win in suit": (make_following_state("AS JS 8S 3S", "9S"), "8S 3S AS AS AS JS"),
    "must win in suit": (make_following_state("AS JS 5D 6D", "9S"), "JS JS AS AS AS JS"),
    "cannot win": (make_following_state("KS 8S 3S 4H", "AS"), "KS 3S KS KS 3S 3S"),
    "can trump high": (make_following_state("AH 3H KD 5D", "9S"), "KD 5D KD AH AH 3H"),
    "can trump low": (make_following_state("7H 3H KD 5D", "9S"), "KD 5D KD KD 7H 3H"),
    "dog cannot win": (make_dog_state("3D"), "3D 3D 3D pass pass pass"),
    "dog can win": (make_dog_state("KD"), "KD KD KD KD KD KD"),
}


@pytest.mark.parametrize(("state", "expected_moves"), POSITIONS.values(), ids=POSITIONS)
def test_each_level_makes_the_same_mistake_with_every_seed(state, expected_moves):
    expected = [kw.parse_action(move) for move in expected_moves.split()]
    view = get_active_view(state)
    for seed in range(5):
        assert [LevelBot(level, seed)(view) for level in range(1, 7)] == expected


@pytest.mark.parametrize(
    ("level", "expected_suits"),
    [
        (1, "clubs"),
        (2, "clubs diamonds hearts spades"),
        (3, "diamonds hearts spades"),
        (4, "spades"),
        (5, "spades"),
        (6, "diamonds"),
        (7, "diamonds"),
    ],
)
def test_trump_choice(level, expected_suits):
    view = get_active_view(make_trump_choice_state())
    actions = {LevelBot(level, seed)(view) for seed in range(40)}
    assert actions == {kw.parse_action(suit) for suit in expected_suits.split()}


@pytest.mark.parametrize(("first_lead", "expected_lead"), [("AH", "KH"), ("QH", "9C")])
def test_only_level_7_remembers_whether_the_ace_of_trumps_has_gone(first_lead, expected_lead):
    state = make_game(f"{first_lead} 2S 3S 4S 5S / KH 3H AS 9C 7D", "2H")
    view = get_active_view(apply_moves(state, f"{first_lead} 3H 2S AS"))
    assert LevelBot(7)(view) == kw.parse_action(expected_lead)
    assert LevelBot(6)(view) == kw.parse_action("9C")


def test_level_7_plays_as_advice_bot():
    for states in generate_sample_games(14):
        for view in map(get_active_view, states[:-1]):
            assert LevelBot(7)(view) == bots.AdviceBot()(view)


def test_level_8_plays_as_the_default_search_bot(monkeypatch):
    calls = []

    def record_call(bot, view):
        calls.append((repr(bot), view))
        return view.legal_actions()[-1]

    monkeypatch.setattr(bots.SearchBot, "__call__", record_call)
    view = get_active_view(kw.new_game(4, seed=0))
    assert LevelBot(8)(view) == view.legal_actions()[-1]
    assert calls == [("SearchBot()", view)]


def measure_win_rate(bot, opponent, player_count, game_count, rules=kw.Rules()):
    entrants = [bot] + [opponent] * (player_count - 1)
    return bots.tournament(entrants, games=game_count, rules=rules, seed=1)[0].win_rate


@pytest.mark.parametrize("level", range(2, 8))
def test_each_level_beats_the_one_below_with_two_players(level):
    assert 0.54 <= measure_win_rate(LevelBot(level), LevelBot(level - 1), 2, 800) <= 0.70


@pytest.mark.parametrize(("player_count", "rules"), [(4, DOG_RULES), (7, kw.Rules())])
@pytest.mark.parametrize("level", [3, 5, 7])
def test_the_order_holds_at_larger_tables(level, player_count, rules):
    # Adjacent levels need thousands of games to separate, so those are left to the benchmark.
    win_rate = measure_win_rate(LevelBot(level), LevelBot(level - 2), player_count, 200, rules)
    assert win_rate > 1 / player_count + 0.03


def test_random_bot_wins_at_least_half_against_three_level_1_bots():
    assert measure_win_rate(bots.RandomBot(), LevelBot(1), 4, 400) >= 0.5


def test_moves_are_legal_under_every_rule_and_after_resignations():
    level_bots = [LevelBot(level, seed=0) for level in FAST_LEVELS]
    for states in generate_sample_games(12 * len(ALL_RULES)):
        for view in map(get_active_view, states[:-1]):
            assert {bot(view) for bot in level_bots} <= set(view.legal_actions())


def test_a_tracker_view_gives_the_same_moves_as_the_game_view():
    view_count = 0
    for states in generate_sample_games(2 * len(ALL_RULES)):
        for tracker in generate_tracker_states(states[-1], 0, random.Random(0), 0):
            if not tracker.needs_deal and (view := tracker.view).legal_actions():
                view_count += 1
                game_view = states[view.move_number].view(0)
                for level in FAST_LEVELS:
                    assert LevelBot(level, seed=0)(view) == LevelBot(level, seed=0)(game_view)
    assert view_count > 100


def test_level_8_is_legal_and_repeatable_with_a_tracker_view():
    tracker = kw.Tracker(2, seat=0, rules=kw.Rules(first_hand_size=2), dealer=1)
    view = tracker.deal("AS 3D", turn_up="2H").view
    assert LevelBot(8, seed=0)(view) == LevelBot(8, seed=0)(view) in view.legal_actions()


def list_trump_choices(bot):
    view = get_active_view(make_trump_choice_state())
    return [bot(view) for _ in range(20)]


def test_the_seed_determines_the_choices():
    assert list_trump_choices(LevelBot(2, 1)) == list_trump_choices(LevelBot(2, 1))
    assert list_trump_choices(LevelBot(2, 1)) != list_trump_choices(LevelBot(2, 2))


def test_spawn_keeps_the_class_and_level_and_leaves_the_original_unchanged():
    class SubclassedBot(LevelBot):
        pass

    original = SubclassedBot(2, seed=1)
    clone = original.spawn(5)
    assert repr(clone) == "SubclassedBot(2)"
    assert list_trump_choices(clone) == list_trump_choices(LevelBot(2, 5))
    assert list_trump_choices(original) == list_trump_choices(LevelBot(2, 1))


def test_a_pickle_continues_from_the_same_random_state():
    bot = LevelBot(2, seed=1)
    list_trump_choices(bot)
    assert list_trump_choices(pickle.loads(pickle.dumps(bot))) == list_trump_choices(bot)


@pytest.mark.parametrize("level", ALL_LEVELS)
def test_level_is_read_only_and_the_repr_omits_the_seed(level):
    bot = pickle.loads(pickle.dumps(LevelBot(level, seed=12345)))
    assert (bot.level, repr(bot)) == (level, f"LevelBot({level})")
    with pytest.raises(AttributeError):
        bot.level = 3


@pytest.mark.parametrize("level", [-1, 0, 9])
def test_a_level_out_of_range_is_rejected(level):
    with pytest.raises(kw.SetupError, match=f"level must be between 1 and 8, got {level}"):
        LevelBot(level)


@pytest.mark.parametrize("level", ["3", 2.0, True, None])
def test_a_level_of_the_wrong_type_is_rejected(level):
    with pytest.raises(TypeError, match="level"):
        LevelBot(level)


@pytest.mark.parametrize(("seed", "error_type"), [(-1, kw.SetupError), ("1", TypeError)])
def test_an_invalid_seed_is_rejected(seed, error_type):
    with pytest.raises(error_type, match="seed"):
        LevelBot(1, seed)
    with pytest.raises(error_type, match="seed"):
        LevelBot(1).spawn(seed)


@pytest.mark.parametrize("level", ALL_LEVELS)
def test_only_the_view_of_the_seat_to_act_is_accepted(level):
    state = kw.new_game(2, seed=0)
    with pytest.raises(kw.IllegalActionError):
        LevelBot(level)(state.view(1 - state.to_act))
    with pytest.raises(TypeError, match="PlayerView"):
        LevelBot(level)(state)


def test_a_seeded_episode_against_levels_is_repeatable():
    solo_env = pytest.importorskip("knockout_whist.pettingzoo").solo_env

    def play_episode(seed):
        env = solo_env([LevelBot(2), LevelBot(3)])
        env.reset(seed=seed)
        is_terminated = False
        while not is_terminated:
            _, _, is_terminated, _, _ = env.step(int(env.action_masks().argmax()))
        return env.view().history

    for seed in range(5):
        assert play_episode(seed) == play_episode(seed)


@pytest.mark.parametrize("table", ["wins", "steps", "time"])
def test_the_benchmark_prints_a_row_for_each_level(table, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["levels.py", table, "--levels", "2", "7", "--games", "4"])
    runpy.run_path(str(ROOT / "tests" / "benchmarks" / "levels.py"), run_name="__main__")
    rows = capsys.readouterr().out.splitlines()[2:]
    assert [row.split()[1] for row in rows] == ["2", "7"]
