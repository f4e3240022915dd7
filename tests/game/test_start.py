"""Games that begin at a later round, from a `Start`."""

import pickle
import random

import attrs
import pytest
from reference_model import InvariantChecker
from support import (
    ALL_RULES,
    apply_moves,
    generate_random_states,
    list_dealt_states,
    restart_at_round,
)

import knockout_whist as kw
from knockout_whist import Rules, Start, Status

IN, DOG, OUT = Status.IN, Status.DOG, Status.OUT
DOG_RULES = Rules(dogs_life="once_each")


def test_a_start_deals_that_round():
    start = Start(round_number=5, chooser=1, out=[2], dogs=[3], had_dogs_life=[0, 3])
    state = kw.new_game(4, rules=DOG_RULES, start=start, dealer=0, deals=[kw.Deal({0: "KH 7S 4D"})])
    assert (state.history, state.previous, state.last_trick) == ((), None, None)
    assert state.events == (kw.RoundDealt(5, 0, 3, (3, 3, 0, 1), None),)
    assert (state.statuses, state.to_act) == ((IN, IN, OUT, DOG), 1)
    assert state.had_dogs_life == (True, False, False, True)
    assert state.hands[0] == kw.parse_cards("4D KH 7S")


def test_omitted_start_fields_get_defaults():
    rules = Rules(dogs_life="once_each", spare_lives=1)
    state = kw.new_game(5, rules=rules, start=Start(3, out={4, 3}, dogs=[0]))
    assert (state.dealer, state.places) == (2, (None, None, None, 4, 4))
    assert state.start == Start(
        3, chooser=1, out=[3, 4], dogs=[0], had_dogs_life=[0], spare_lives=[0, 1, 1, 0, 0]
    )
    assert kw.new_game(2, rules=DOG_RULES, start=Start(3, had_dogs_life=[0])).chooser == 0
    assert kw.new_game(4, rules=DOG_RULES, dealer=0, start=Start(3, out=[1], dogs=[2])).chooser == 3
    assert kw.new_game(3, seed=1, start=Start(1)) == kw.new_game(3, seed=1)
    assert kw.new_game(3, rules=Rules(turn_up_every_round=True), start=Start(2)).turn_up


@pytest.mark.parametrize(("had_dogs_life", "expected_status"), [(None, OUT), ((), DOG)])
def test_by_default_a_seat_that_is_out_has_used_the_only_dogs_life(had_dogs_life, expected_status):
    start = Start(6, out=[3], had_dogs_life=had_dogs_life)
    deal = kw.Deal({0: "AS 2H", 1: "2S AH", 2: "3S 3H"})
    state = kw.new_game(4, rules=Rules(dogs_life="first_out"), start=start, deals=[deal])
    assert apply_moves(state, "clubs AS 2S 3S 2H AH 3H").statuses[2] is expected_status


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_game_restarted_at_any_round_continues_identically(rules):
    for seed in range(12):
        initial_state = kw.new_game(2 + seed % 6, rules=rules, seed=seed)
        resign_probability = 0.02 if seed > 5 else 0
        states = list(generate_random_states(initial_state, seed, resign_probability))
        final_state = states[-1]
        for dealt_state in list_dealt_states(states):
            state = restart_at_round(dealt_state)
            assert state.hands == dealt_state.hands
            for action in final_state.history[dealt_state.move_number :]:
                state = state.apply(action)
            assert state.events == final_state.events[len(dealt_state.events) - 1 :]
            assert state.places == final_state.places


def test_the_start_at_a_position_is_that_of_its_deal():
    dealt_state = kw.new_game(4, seed=0, start=Start(3, chooser=1, out=[0]))
    later_state = apply_moves(dealt_state, "x1 hearts")
    assert Start.at(later_state) == Start.at(later_state.view(None)) == Start.at(dealt_state)
    assert (Start.at(later_state).chooser, Start.at(later_state).places) == (
        1,
        (4, None, None, None),
    )
    with pytest.raises(TypeError, match="a GameState or a PlayerView"):
        Start.at(kw.Tracker(2, seat=0))


def test_a_seat_added_to_out_is_placed_directly_after_the_active_seats():
    start = attrs.evolve(Start.at(kw.new_game(4, start=Start(3, out=[3]))), out=[2, 3])
    state = kw.new_game(4, start=start)
    assert state.places == state.start.places == (None, None, 3, 4)
    assert state.view(None) != kw.new_game(4, start=Start(3, out=[2, 3])).view(None)


def test_explicit_default_places_equal_omitted_places():
    start = Start(3, out=[2, 3], places=[None, None, 3, 3])
    assert kw.new_game(4, seed=1, start=start) == kw.new_game(4, seed=1, start=Start(3, out=[2, 3]))


@pytest.mark.parametrize("turn_up_every_round", [False, True])
def test_with_a_first_chooser_four_can_play_with_thirteen_cards(turn_up_every_round):
    rules = Rules(first_hand_size=13, turn_up_every_round=turn_up_every_round, break_trumps=True)
    state = kw.new_game(4, rules=rules, seed=1, start=Start(1, chooser=2))
    assert (state.turn_up, state.to_act, state.phase) == (None, 2, kw.Phase.CHOOSING_TRUMP)
    assert sorted(sum(state.hands, ())) == list(kw.DECK)
    for later_state in generate_random_states(state):
        assert later_state.view(0).sample(random.Random(0)).view(0) == later_state.view(0)
        assert bool(later_state.turn_up) == (turn_up_every_round and later_state.round_number > 1)


@pytest.mark.parametrize(
    ("players", "rules", "start"),
    [
        (4, Rules(), Start(7)),
        (3, Rules(), Start(1, out=[0])),
        (3, DOG_RULES, Start(1, dogs=[0])),
        (3, DOG_RULES, Start(2, chooser=0, dogs=[0])),
        (3, DOG_RULES, Start(2, chooser=1, dogs=[0, 1, 2])),
        (3, Rules(dogs_life="first_round"), Start(3, dogs=[0])),
        (2, Rules(spare_lives=1, dogs_life="once_each"), Start(4, dogs=[0], spare_lives=[1, 1])),
        (7, Rules(first_hand_size=13), Start(7)),
        (7, Rules(first_hand_size=13), Start(1, out=[0, 1, 2], chooser=3)),
    ],
)
def test_a_start_need_only_be_playable(players, rules, start):
    for seed in range(20):
        initial_state = kw.new_game(players, rules=rules, seed=seed, start=start)
        checker = InvariantChecker(initial_state)
        for state in generate_random_states(initial_state, seed, resign_probability=0.02):
            checker.check_state(state)
        assert pickle.loads(pickle.dumps(state)) == state


def test_a_deal_cannot_set_aside_cards_that_the_hands_need():
    rules, start = Rules(first_hand_size=13), Start(1, out=[4], chooser=0)
    with pytest.raises(kw.SetupError, match="sets aside"):
        kw.new_game(5, rules=rules, start=start, deals=[kw.Deal({4: "AS"})])
    with pytest.raises(kw.SetupError, match="Round 2's deal sets aside"):
        kw.new_game(5, rules=rules, start=start, deals=[kw.Deal(), kw.Deal({4: "2S 3S 4S 5S 6S"})])


@pytest.mark.parametrize(
    ("players", "rules", "start", "expected_message"),
    [
        (2, Rules(), Start(8), "at most first_hand_size=7, got 8"),
        (2, Rules(), Start(2, out=[0]), "must leave at least 2"),
        (2, Rules(), Start(2, out=[0, 1]), "must leave at least 2"),
        (3, Rules(), Start(2, out=[3]), "between 0 and 2"),
        (3, Rules(), Start(2, chooser=3), "between 0 and 2"),
        (
            3,
            Rules(turn_up_every_round=True),
            Start(2, chooser=0),
            "chooser must be None in round 2",
        ),
        (3, Rules(), Start(2, chooser=0, out=[0]), "chooser must not be in Start.out"),
        (3, DOG_RULES, Start(2, out=[0], dogs=[0]), "must not share a seat"),
        (2, DOG_RULES, Start(2, dogs=[0, 1]), "chooser is required"),
        (3, Rules(), Start(3, dogs=[0]), "must be empty with dogs_life='off'"),
        (2, Rules(spare_lives=1), Start(3, spare_lives=[1]), "each of the 2 seats"),
        (
            2,
            Rules(spare_lives=1),
            Start(3, spare_lives=[1, 2]),
            "must be at most Rules.spare_lives=1, got 2",
        ),
        (3, Rules(), Start(3, out=[2], places=[None, 3]), "each of the 3 seats"),
        (
            3,
            Rules(),
            Start(3, out=[2], places=[2, None, 3]),
            "must be None because seat 0 is still in",
        ),
        (3, Rules(), Start(3, out=[2], places=[None, None, 2]), "2 seats are ahead"),
        (4, Rules(), Start(3, out=[2, 3], places=[None, None, 4, 4]), "2 seats are ahead"),
        (4, Rules(first_hand_size=13), Start(1), "no card to turn up"),
        (5, Rules(first_hand_size=11), Start(1, chooser=0), "at most 10"),
        (7, Rules(first_hand_size=13), Start(6), "more than one pack"),
        (
            5,
            attrs.evolve(DOG_RULES, first_hand_size=13),
            Start(2, dogs=[0, 1]),
            "more than one pack",
        ),
    ],
)
def test_an_unplayable_start_raises_an_error_with_the_cause(
    players, rules, start, expected_message
):
    with pytest.raises(kw.SetupError, match=expected_message):
        kw.new_game(players, rules=rules, start=start)


def test_the_dealer_and_the_deals_must_be_consistent_with_the_start():
    start = Start(6, out=[2])
    for arguments, expected_message in [
        ({"dealer": 2}, "dealer must not be in Start.out"),
        ({"deals": [kw.Deal()] * 3}, "more deals than the 2"),
        ({"deals": [kw.Deal({0: "AS KS QS"})]}, "3 cards in round 6"),
        ({"deals": [kw.Deal(turn_up="AS")]}, "turn_up must be None, because round 6"),
        ({"deals": [kw.Deal(chooser=0)]}, "follows no cut"),
        ({"deals": [kw.Deal(cut="2S AS")]}, "follows no cut"),
    ]:
        with pytest.raises(kw.SetupError, match=expected_message):
            kw.new_game(3, start=start, **arguments)
