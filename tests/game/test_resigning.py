"""Each ruling on resigning. In the moves, "x2" is seat 2 resigning."""

import pytest
from support import apply_moves, format_legal_actions, get_latest_events, make_game

import knockout_whist as kw
from knockout_whist import Status
from knockout_whist.serialization import from_dict, to_dict

IN, DOG, OUT = Status.IN, Status.DOG, Status.OUT
FOUR_PLAYER_GAME = make_game("AS 2H / 2S AH / 3S 3H / 4D 4H", "2C")


def make_second_round(*hands, dogs=(), hand_size=3):
    """Return a game that begins at round 2 with `hands`, and with seat 0 to choose trumps."""
    rules = kw.Rules(first_hand_size=hand_size + 1, dogs_life=kw.DogsLife.ONCE_EACH)
    start, deal = kw.Start(2, chooser=0, dogs=dogs), kw.Deal(dict(enumerate(hands)))
    return kw.new_game(len(hands), rules=rules, seed=0, start=start, deals=[deal])


def test_resigning_out_of_turn_is_a_move_that_does_not_change_the_turn():
    state = FOUR_PLAYER_GAME.apply(kw.Resign(2), by=2)
    assert (state.history, state.move_number, state.to_act) == ((kw.Resign(2),), 1, 0)
    assert get_latest_events(state) == (kw.Resigned(2),)
    assert (state.statuses[2], state.places[2], state.card_counts[2]) == (OUT, 4, 0)
    assert (state.hands[2], state.view(2).hand) == ((), ())
    assert apply_moves(state, "AS 2S").to_act == 3
    assert state.previous == FOUR_PLAYER_GAME


def test_resign_is_not_an_action():
    assert not isinstance(kw.Resign(0), kw.Action)
    assert kw.Resign(0) not in (*kw.ACTIONS, *FOUR_PLAYER_GAME.legal_actions())
    with pytest.raises(TypeError, match="not an Action"):
        kw.action_index(kw.Resign(0))


@pytest.mark.parametrize(
    ("state", "seat", "by", "expected_code"),
    [
        (FOUR_PLAYER_GAME, 1, 0, "not_your_seat"),
        (FOUR_PLAYER_GAME, 0, 1, "not_your_seat"),
        (FOUR_PLAYER_GAME, 0, None, "not_your_seat"),
        (apply_moves(FOUR_PLAYER_GAME, "x1"), 1, 1, "already_out"),
        (apply_moves(FOUR_PLAYER_GAME, "x1"), 1, ..., "already_out"),
        (apply_moves(FOUR_PLAYER_GAME, "x0 x1 x2"), 3, 3, "game_over"),
    ],
)
def test_an_illegal_resignation_has_an_error_code(state, seat, by, expected_code):
    with pytest.raises(kw.IllegalActionError) as raised:
        state.apply(kw.Resign(seat), by=by)
    assert raised.value.code == state.why_not(kw.Resign(seat), by=by).code == expected_code


def test_resign_rejects_a_seat_out_of_range():
    with pytest.raises(kw.SetupError, match="between 0 and 3"):
        FOUR_PLAYER_GAME.apply(kw.Resign(4))
    with pytest.raises(kw.SetupError, match="between 0 and 6"):
        kw.Resign(-1)


def test_resigning_in_turn_advances_the_turn_or_ends_the_trick():
    assert (
        apply_moves(FOUR_PLAYER_GAME, "x0").leader,
        apply_moves(FOUR_PLAYER_GAME, "AS x1").to_act,
    ) == (1, 2)
    assert apply_moves(FOUR_PLAYER_GAME, "AS 2S 3S x3").last_trick.seat == 0


def test_a_resigned_seats_card_sets_the_suit_but_cannot_win():
    state = apply_moves(FOUR_PLAYER_GAME, "AS x0")
    assert (len(state.trick), state.led_suit, state.winning_seat) == (1, kw.Suit.SPADES, None)
    assert format_legal_actions(state) == "2S"
    assert apply_moves(state, "2S 3S 4D").last_trick.seat == 2
    assert apply_moves(FOUR_PLAYER_GAME, "AS 2S 3S x0").winning_seat == 2


@pytest.mark.parametrize(
    ("last_card", "expected_winner"), [("KD", 1), ("3H", 1), ("KH", 3), ("2S", 3), ("2C", 3)]
)
def test_if_nobody_follows_a_resigned_lead_the_next_card_sets_the_winning_suit(
    last_card, expected_winner
):
    state = make_game(f"AS / 9H / AD / {last_card}", "3C")
    for moves in f"AS x0 9H AD {last_card}", f"AS 9H AD x0 {last_card}":
        assert apply_moves(state, moves).winner == expected_winner


def test_a_resigned_seats_tricks_count_for_nobody():
    state = make_game("AS KS 2H / 2S 3S AH / 4S 5S 3H / 6S 7S 4H", "2C", spare_lives=1)
    state = apply_moves(state, "AS 2S 4S 6S KS 3S 5S 7S x0 AH 3H 4H")
    assert kw.RoundEnded(1, (2, 1, 0, 0)) in state.events
    assert (state.chooser, state.dealer, state.card_counts) == (1, 1, (0, 2, 2, 2))
    assert state.spare_lives == (0, 1, 0, 0)


def test_if_the_chooser_resigns_the_next_seat_chooses():
    state = apply_moves(make_second_round("AS KS QS", "2S 3S 4S", "5S 6S 7S"), "x0")
    assert get_latest_events(state) == (kw.Resigned(0), kw.ChooserDecided(1))
    assert (state.chooser, state.phase) == (1, kw.Phase.CHOOSING_TRUMP)
    assert apply_moves(state, "hearts").leader == 1


def test_if_only_dogs_remain_they_must_play_even_after_passing():
    state = apply_moves(
        make_second_round("AS KS QS", "2H", "3H", "4D", dogs=[1, 2, 3]), "clubs AS pass pass x0"
    )
    assert (state.to_act, format_legal_actions(state)) == (3, "4D")
    state = apply_moves(state, "4D 2H 3H")
    assert (state.winner, state.places) == (3, (4, 2, 2, 1))


def test_the_round_ends_if_only_dogs_without_cards_remain():
    state = make_second_round("2S 3S 4S", "AS", "KS", dogs=[1, 2])
    state = apply_moves(state, "clubs 2S AS pass KS 3S x0")
    assert get_latest_events(state)[:4] == (
        kw.Resigned(0),
        kw.RoundEnded(2, (0, 1, 1)),
        kw.DogBackIn(1),
        kw.DogBackIn(2),
    )
    assert (state.round_number, state.card_counts, state.last_trick.seat) == (3, (0, 2, 2), 2)


def test_the_last_active_seat_wins_immediately_even_if_it_is_a_dog():
    state = apply_moves(make_second_round("AS KS QS", "2H", dogs=[1]), "clubs AS x0")
    assert get_latest_events(state) == (kw.Resigned(0), kw.DogBackIn(1), kw.GameWon(1))
    assert (state.statuses, state.places, state.legal_actions()) == ((OUT, IN), (2, 1), ())


def test_only_the_resigned_seat_sees_its_discarded_cards():
    state = apply_moves(FOUR_PLAYER_GAME, "AS 2S x1")
    assert [str(*state.view(seat).discarded) for seat in (0, 1, None)] == ["", "AH", ""]
    ace = kw.Card.parse("AH")
    assert (ace in state.view(0).unseen, ace in state.view(1).unseen) == (True, False)
    next_round = apply_moves(state, "3S 4D 2H 3H 4H").view(1)
    assert (next_round.round_number, next_round.discarded) == (2, (ace,))
    assert ace in next_round.unseen


def test_a_save_in_which_a_seat_resigns_twice_is_rejected():
    document = to_dict(apply_moves(FOUR_PLAYER_GAME, "x1"))
    with pytest.raises(kw.ParseError, match=r"action 2 \(seat 1 resigns\): you are already out"):
        from_dict(document | {"history": document["history"] * 2}, kw.GameState)
