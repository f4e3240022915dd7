"""`rewind_to`, `undo_move` and `reseed`."""

import pickle

import pytest
from support import (
    apply_moves,
    generate_random_states,
    generate_sample_games,
    list_views,
    make_game,
)

import knockout_whist as kw
from knockout_whist.serialization import from_json, to_json

GAMES = list(generate_sample_games(28))


def get_acting_seat(state, action):
    return action.seat if isinstance(action, kw.Resign) else state.to_act


def test_rewind_to_gives_each_earlier_state():
    for states in GAMES:
        for state in states:
            rewound = states[-1].rewind_to(state.move_number)
            assert (rewound, rewound.hands, rewound.events) == (state, state.hands, state.events)


@pytest.mark.parametrize("move_number", [0, 9, 12])
def test_rewind_to_rejects_a_move_number_outside_the_game(move_number):
    initial_state = kw.new_game(2, seed=0, start=kw.Start(3, move_number=10))
    state = apply_moves(initial_state, "clubs")
    assert state.rewind_to(10) == state.previous == initial_state
    assert initial_state.previous is None
    with pytest.raises(kw.SetupError, match=f"between 10 and 11, got {move_number}"):
        state.rewind_to(move_number)


def test_undo_move_takes_back_the_last_move_of_a_seat_and_keeps_later_resignations():
    kept_resignation_count = 0
    for states in GAMES:
        history = states[-1].history
        acting_seats = list(map(get_acting_seat, states[:-1], history, strict=True))
        for state in states[::-5]:
            for seat in range(state.players):
                own_numbers = [n for n in range(state.move_number) if acting_seats[n] == seat]
                if not own_numbers:
                    assert state.undo_move(seat) is state
                    continue
                expected = states[own_numbers[-1]]
                for action in state.history[own_numbers[-1] + 1 :]:
                    if isinstance(action, kw.Resign) and expected.why_not(action) is None:
                        expected = expected.apply(action)
                        kept_resignation_count += 1
                assert state.undo_move(seat) == expected
    assert kept_resignation_count > 10


def test_undo_move_takes_back_the_seats_own_resignation():
    state = make_game("AS 2H / 2S AH / 3S 3H", "2C")
    assert apply_moves(state, "x2 AS").undo_move(2) == state


def test_undo_move_needs_a_seat_of_the_game():
    with pytest.raises(kw.SetupError, match="seat must be between 0 and 1, got 2"):
        kw.new_game(2).undo_move(2)


def test_reseed_keeps_the_game_so_far_through_saving_and_rewinding():
    for states in GAMES:
        for state in states[::-17]:
            reseeded = state.reseed(12345)
            loaded = from_json(to_json(reseeded), kw.GameState)
            assert loaded == pickle.loads(pickle.dumps(reseeded)) == reseeded
            assert (loaded.seed, loaded.hands) == (12345, state.hands)
            assert list_views(loaded) == list_views(reseeded) == list_views(state)
            earlier = states[state.move_number // 2]
            assert list_views(reseeded.rewind_to(earlier.move_number)) == list_views(earlier)


def get_second_round(state):
    return next(each for each in generate_random_states(state) if each.round_number == 2)


def test_reseed_replaces_later_deals_and_presets():
    deals = [kw.Deal(), kw.Deal({0: "AS KS QS JS TS 9S"})]
    state = kw.new_game(2, rules=kw.Rules(spare_lives=1), seed=0, deals=deals)
    futures = [state, state.reseed(1), state.reseed(2), state.reseed(), state.reseed()]
    assert len({get_second_round(future).hands[0] for future in futures}) == len(futures)
    assert get_second_round(state.reseed(1)) == get_second_round(state.reseed(7).reseed(1))


def test_reseed_replaces_the_next_cut():
    state = apply_moves(make_game("AS 2H / 2S AH", "2C"), "AS 2S 2H")
    assert {apply_moves(state.reseed(seed), "AH").chooser for seed in range(20)} == {0, 1}
