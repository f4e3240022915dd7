"""Each named rule and ruling of the dog's life."""

import pytest
from support import apply_moves, format_legal_actions, get_latest_events, make_deal, make_game

import knockout_whist as kw
from knockout_whist import DogsLife, Status

IN, DOG, OUT = Status.IN, Status.DOG, Status.OUT


def make_game_with_one_dog(*later_deals, dogs_life=DogsLife.ONCE_EACH, **options):
    """Return round 2, with a hand size of 3. Seat 1 is a dog, and seat 0 has chosen spades."""
    hands = "AS KS QS 2H / 2S 3S 4S 3H / 5S 6S 7S AH"
    state = make_game(hands, "2C", *later_deals, dogs_life=dogs_life, **options)
    return apply_moves(state, "AS 2S 5S KS 3S 6S QS 4S 7S 2H 3H AH spades")


def make_game_against_dogs(*later_deals, players=3, dogs_life=DogsLife.ONCE_EACH):
    """Return round 2, with a hand size of 2. Seat 0 has chosen spades, and the rest are dogs."""
    hands = ["AS KS QS", "2S 3S 4S", "5S 6S 7S"][:players]
    state = make_game("/".join(hands), "2C", *later_deals, dogs_life=dogs_life)
    for trick in zip(*map(str.split, hands), strict=True):
        state = apply_moves(state, " ".join(trick))
    return apply_moves(state, "spades")


@pytest.mark.parametrize("dogs_life", list(DogsLife)[1:])
def test_dog_grant_is_automatic_and_covers_all_who_fail_together(dogs_life):
    state = make_game_against_dogs(dogs_life=dogs_life)
    assert (state.statuses, state.card_counts) == ((IN, DOG, DOG), (2, 1, 1))
    assert {kw.DogsLifeGranted(1), kw.DogsLifeGranted(2)} <= set(state.events)


@pytest.mark.parametrize(
    ("dogs_life", "expected_status"),
    [(DogsLife.FIRST_ROUND, OUT), (DogsLife.FIRST_OUT, OUT), (DogsLife.ONCE_EACH, DOG)],
)
def test_dog_grant_to_a_second_seat_in_a_later_round(dogs_life, expected_status):
    state = make_game_with_one_dog("KH AD KD / AH / 2H 2D 3D", dogs_life=dogs_life)
    state = apply_moves(state, "KH AH 2H 2D AD KD 3D")
    assert state.statuses == (IN, IN, expected_status)


@pytest.mark.parametrize(
    ("dogs_life", "expected_status"), [(DogsLife.FIRST_ROUND, OUT), (DogsLife.FIRST_OUT, DOG)]
)
def test_dog_grant_when_the_first_failure_is_in_round_two(dogs_life, expected_status):
    state = make_game("AS KS 2H / 2S 3S AH", "2C", "AS KS / 2S 3S", dogs_life=dogs_life)
    assert apply_moves(state, "AS 2S KS 3S 2H AH spades AS 2S KS 3S").statuses == (
        IN,
        expected_status,
    )


def test_dog_grant_is_never_made_twice_to_one_seat():
    state = make_game_with_one_dog("KH AD KD / AH / 2H 2D 3D", "AS KS / 2S 3S / 4S")
    state = apply_moves(state, "KH AH 2H 2D AD KD 3D spades AS 2S 4S KS 3S")
    assert (state.statuses, state.winner) == ((IN, OUT, OUT), 0)


def test_dog_grant_is_not_made_after_the_one_card_round():
    state = make_game("AS / 2S", "2C", dogs_life=DogsLife.ONCE_EACH)
    assert apply_moves(state, "AS 2S").winner == 0


def test_dog_gets_the_first_card_listed_and_the_rest_are_set_aside():
    assert make_game_with_one_dog(" / KH 2C 3C").hands[1] == kw.parse_cards("KH")


def test_dog_may_pass_even_when_it_could_follow_except_on_the_last_trick():
    state = apply_moves(make_game_with_one_dog("AH KH QH / 5H / 2H 3H 4H"), "AH")
    assert format_legal_actions(state) == "5H pass"
    state = apply_moves(state, "pass 2H KH pass 3H QH")
    assert format_legal_actions(state) == "5H"
    assert state.view(0).voids[1] == frozenset()


def test_dog_lead_may_be_passed_on_and_the_first_card_sets_the_suit():
    state = make_game_with_one_dog("AH KD QD / 5C / 2H 3D 4D", lead=kw.Lead.DEALERS_LEFT)
    assert (state.to_act, format_legal_actions(state)) == (1, "5C pass")
    state = apply_moves(state, "pass 2H")
    assert format_legal_actions(state) == "AH"
    assert [play.seat for play in apply_moves(state, "AH").last_trick.plays] == [2, 0]


def test_after_a_dog_wins_a_trick_the_next_seat_leads():
    state = apply_moves(make_game_with_one_dog("KH AD KD / AH / 2H 2D 3D"), "KH AH 2H")
    assert (state.statuses[1], state.card_counts[1], state.to_act) == (DOG, 0, 2)
    state = apply_moves(state, "2D AD KD 3D")
    assert get_latest_events(state)[3:5] == (kw.DogBackIn(1), kw.DogsLifeGranted(2))
    assert state.card_counts == (2, 2, 1)


def test_dog_wins_a_trick_that_counts_towards_choosing():
    state = make_game_with_one_dog("KH AD 2C / AH / 2H 2D AC", make_deal(cut="AS 2S 3S"))
    state = apply_moves(state, "KH AH 2H 2D AD 2C AC")
    assert (state.phase, state.to_act) == (kw.Phase.CHOOSING_TRUMP, 1)


def test_dog_wins_the_one_card_round_and_the_game():
    state = make_game("AS KS / 2S 3S", "2C", "2H / AH", dogs_life=DogsLife.ONCE_EACH)
    state = apply_moves(state, "AS 2S KS 3S spades 2H AH")
    assert get_latest_events(state)[3:] == (kw.KnockedOut(0), kw.DogBackIn(1), kw.GameWon(1))
    assert state.statuses == (OUT, IN)


def test_dog_loses_and_is_out_as_soon_as_the_trick_ends():
    state = apply_moves(make_game_with_one_dog("AH KH QH / 5H / 2H 3H 4H"), "AH 5H")
    assert state.statuses[1] is DOG
    state = apply_moves(state, "2H")
    assert get_latest_events(state)[2:] == (kw.KnockedOut(1),)
    assert state.places == (None, 3, None)


def test_dog_loses_and_ends_the_game_in_mid_round():
    state = apply_moves(make_game_against_dogs("AH KH / 2H", players=2), "AH 2H")
    assert get_latest_events(state)[2:] == (kw.KnockedOut(1), kw.GameWon(0))
    assert state.card_counts == (1, 0)


def test_dog_that_loses_the_last_trick_shares_a_place_with_those_who_took_none():
    state = make_game_with_one_dog("AH KH QH / 5H / 2H 3H 4H", dogs_life=DogsLife.FIRST_ROUND)
    state = apply_moves(state, "AH pass 2H KH pass 3H QH 5H 4H")
    assert get_latest_events(state)[2:] == (
        kw.KnockedOut(1),
        kw.RoundEnded(2, (3, 0, 0)),
        kw.KnockedOut(2),
        kw.GameWon(0),
    )
    assert state.places == (1, 2, 2)


def test_dog_counts_as_still_in_so_a_trick_may_hold_one_card():
    state = apply_moves(make_game_against_dogs("2H 3H / AH / KH"), "2H pass pass")
    assert (len(state.last_trick.plays), state.tricks_won) == (1, (1, 0, 0))


def test_dog_counts_as_still_in_so_it_can_deal():
    state = make_game("AS KS / 2S 3S", "2C", dealer=0, dogs_life=DogsLife.ONCE_EACH)
    state = apply_moves(state, "2S AS KS 3S")
    assert (state.statuses[1], state.dealer) == (DOG, 1)


def test_dogs_that_take_every_trick_leave_the_full_hand_with_none():
    state = apply_moves(make_game_against_dogs("2H 3H / AH / KH"), "2H AH pass KH 3H")
    assert state.statuses == (DOG, IN, IN)
