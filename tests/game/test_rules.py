"""Each named rule and ruling of the standard game, and each option apart from the dog's life."""

import pytest
from support import apply_moves, format_legal_actions, get_latest_events, make_deal, make_game

import knockout_whist as kw
from knockout_whist import Card, Status

# Seats 0 and 1 take a trick each, and seat 2 takes none.
TIE_DEAL = ("AS 2H / 2S AH / 3S 3H", "2C")
TIE_MOVES = "AS 2S 3S 2H AH 3H"


def list_cut_draws(state):
    return [
        (event.seat, str(event.card)) for event in state.events if isinstance(event, kw.CardCut)
    ]


@pytest.mark.parametrize("players", range(2, 8))
def test_first_deal_gives_seven_cards_each_and_a_turn_up(players):
    state = kw.new_game(players, seed=players)
    assert state.card_counts == (7,) * players
    assert len({state.turn_up, *sum(state.hands, ())}) == 7 * players + 1
    assert state.trump is state.turn_up.suit
    assert state.events == (kw.RoundDealt(1, players - 1, 7, state.card_counts, state.turn_up),)


@pytest.mark.parametrize(("dealer", "expected_leader"), [(None, 0), (0, 1), (1, 2), (2, 0)])
def test_first_deal_is_led_from_the_dealers_left(dealer, expected_leader):
    assert kw.new_game(3, dealer=dealer).to_act == expected_leader


def test_follow_suit_if_you_can_but_nobody_has_to_win():
    state = apply_moves(make_game("5H 2D 3D / 2H AH AS", "2S"), "5H")
    assert format_legal_actions(state) == "2H AH"


def test_follow_with_anything_when_void_and_nobody_has_to_trump():
    state = apply_moves(make_game("5H 2D 3D / 2C AD AS", "2S"), "5H")
    assert format_legal_actions(state) == "2C AD AS"


def test_follow_goes_clockwise_from_the_leader():
    state = apply_moves(make_game(*TIE_DEAL, dealer=0), "2S 3S")
    assert [play.seat for play in state.trick] == [1, 2]
    assert state.to_act == 0


@pytest.mark.parametrize(
    ("moves", "expected_winner"),
    [("KH AH 2D", 1), ("KH 2H AD", 0), ("KH AH 3S", 2), ("2C 4S 3S", 1), ("2C 4S AD", 1)],
)
def test_trick_goes_to_the_top_trump_or_else_the_top_of_the_suit_led(moves, expected_winner):
    state = apply_moves(make_game("KH 2C 5D / AH 2H 4S / 2D AD 3S", "2S"), moves)
    assert state.last_trick.seat == state.to_act == expected_winner
    assert state.tricks_won[expected_winner] == 1


def test_knockout_of_each_seat_with_no_trick():
    state = apply_moves(make_game(*TIE_DEAL), TIE_MOVES)
    assert state.statuses == (Status.IN, Status.IN, Status.OUT)
    assert state.hands[2] == ()


def test_chooser_sees_the_new_hand_may_name_any_suit_and_leads():
    state = make_game("AS KS 2H / 2S 3S AH", "2C", "4D 5D / 6C 7C", dealer=1)
    state = apply_moves(state, "AS 2S KS 3S 2H AH")
    assert (state.phase, state.to_act, state.trump) == (kw.Phase.CHOOSING_TRUMP, 0, None)
    assert (state.round_number, state.hand_size, state.tricks_won) == (2, 2, (0, 0))
    assert state.view(0).hand == kw.parse_cards("4D 5D")
    assert format_legal_actions(state) == "clubs diamonds hearts spades"
    state = apply_moves(state, "hearts")
    assert (state.trump, state.dealer, state.to_act, state.turn_up) == (kw.Suit.HEARTS, 0, 0, None)


def test_chooser_names_trumps_in_the_one_card_round_too():
    state = apply_moves(make_game(*TIE_DEAL, make_deal("AS / 2D", cut="2C 3C")), TIE_MOVES)
    assert (state.hand_size, state.to_act) == (1, 1)
    assert apply_moves(state, "diamonds 2D AS").winner == 1


def test_cut_is_drawn_from_the_left_of_the_old_dealer_with_aces_high():
    state = apply_moves(make_game(*TIE_DEAL, make_deal(cut="KS AC"), dealer=0), "AH 3H 2H 2S 3S AS")
    assert list_cut_draws(state) == [(1, "KS"), (0, "AC")]
    assert state.to_act == 0


def test_cut_ignores_suits_and_only_the_highest_draw_again():
    hands = "AS 2H 2D / 2S AH 3D / 3S 3H AD"
    state = apply_moves(
        make_game(hands, "2C", make_deal(cut="9C 4S 9S 2H 3H AD")), "AS 2S 3S 2H AH 3H 3D AD 2D"
    )
    assert list_cut_draws(state) == [(0, "9C"), (1, "4S"), (2, "9S"), (0, "2H"), (2, "3H")]
    assert state.to_act == 2


def test_cut_goes_to_the_first_drawer_when_the_pack_runs_out():
    deck = sorted(kw.DECK, key=lambda card: card.rank)
    state = apply_moves(make_game(*TIE_DEAL, make_deal(cut=deck), dealer=0), "AH 3H 2H 2S 3S AS")
    assert len(list_cut_draws(state)) == 52
    assert state.to_act == 1


def test_cut_stops_when_one_card_is_left_for_two_drawers():
    hands = "AS 2H 2D / 2S AH 3D / 3S 3H AD"
    deck = sorted(kw.DECK, key=lambda card: card.rank)
    cut = [deck[0], *deck[4:], deck[1], deck[2], deck[3]]
    state = apply_moves(make_game(hands, "2C", make_deal(cut=cut)), "AS 2S 3S 2H AH 3H 3D AD 2D")
    assert len(list_cut_draws(state)) == 51
    assert state.to_act == 1


def test_next_deal_is_from_a_fresh_pack_and_skips_seats_that_are_out():
    state = apply_moves(make_game(*TIE_DEAL, "AS / 2C", dealer=1), "3S AS 2S 2H AH 3H")
    assert state.dealer == 0
    assert state.hands == (kw.parse_cards("AS"), kw.parse_cards("2C"), ())


def test_winner_is_the_last_seat_left_and_nothing_follows():
    state = apply_moves(make_game("AS KS / 2S 3S", "2C"), "AS 2S KS 3S")
    assert get_latest_events(state)[2:] == (
        kw.RoundEnded(1, (2, 0)),
        kw.KnockedOut(1),
        kw.GameWon(0),
    )
    assert (state.phase, state.winner, state.to_act) == (kw.Phase.OVER, 0, None)
    assert format_legal_actions(state) == ""
    assert (state.round_number, state.tricks_won, state.trump) == (1, (2, 0), kw.Suit.CLUBS)


def test_winner_of_the_one_card_round_puts_everyone_else_out():
    state = apply_moves(make_game("2S / AS / 3S", "2C"), "2S AS 3S")
    assert state.statuses == (Status.OUT, Status.IN, Status.OUT)
    assert state.places == (2, 1, 2)


def test_places_count_the_seats_that_last_longer():
    state = apply_moves(
        make_game(TIE_DEAL[0] + " / 4S 4H", "2C", make_deal("AS / 2S", cut="AC 2C")), "AS 2S 3S 4S"
    )
    assert state.places == (None,) * 4
    state = apply_moves(state, "2H AH 3H 4H")
    assert state.places == (None, None, 3, 3)
    assert apply_moves(state, "spades AS 2S").places == (1, 2, 3, 3)


@pytest.mark.parametrize(
    ("dealer", "moves", "expected_chooser"), [(2, TIE_MOVES, 0), (0, "AH 3H 2H 2S 3S AS", 1)]
)
def test_nearest_dealers_left_breaks_a_tie_and_the_dealer_comes_last(
    dealer, moves, expected_chooser
):
    state = apply_moves(
        make_game(*TIE_DEAL, dealer=dealer, tie_break=kw.TieBreak.NEAREST_DEALERS_LEFT), moves
    )
    assert (state.to_act, list_cut_draws(state)) == (expected_chooser, [])


def test_dealers_left_leads_and_seats_that_are_out_are_skipped():
    state = make_game(*TIE_DEAL, make_deal(cut="AC 2C"), dealer=0, lead=kw.Lead.DEALERS_LEFT)
    state = apply_moves(state, "AH 3H 2H 2S 3S AS")
    assert (state.dealer, state.to_act) == (1, 1)
    assert apply_moves(state, "clubs").to_act == 0


def test_first_hand_size_sets_the_cards_in_round_one():
    assert kw.new_game(3, rules=kw.Rules(first_hand_size=13)).card_counts == (13, 13, 13)


def test_break_trumps_forbids_a_trump_lead_until_one_is_played():
    state = make_game("AS AD 2H 2D / 2S 3S 3D 4D", "4S", break_trumps=True)
    assert format_legal_actions(state) == "2D AD 2H"
    assert format_legal_actions(apply_moves(state, "AD 3D")) == "2D 2H"
    assert format_legal_actions(apply_moves(state, "2H 2S")) == "3D 4D 3S"


def test_break_trumps_lets_a_hand_of_trumps_lead_one():
    state = make_game("AS KS / 2S 3D", "4S", break_trumps=True)
    assert format_legal_actions(state) == "KS AS"
    assert apply_moves(state, "AS").view(1).voids[0] == set(kw.Suit) - {kw.Suit.SPADES}


def test_safe_first_round_knocks_nobody_out_until_round_two():
    state = apply_moves(
        make_game("AS KS / 2S 3S", "2C", "AS / 2S", safe_first_round=True), "AS 2S KS 3S"
    )
    assert state.statuses == (Status.IN, Status.IN)
    assert apply_moves(state, "spades AS 2S").winner == 0


def test_safe_first_round_has_no_effect_on_a_one_card_game():
    assert apply_moves(make_game("AS / 2S", "2C", safe_first_round=True), "AS 2S").winner == 0


def test_events_of_one_action_come_in_order():
    state = apply_moves(make_game(*TIE_DEAL, make_deal(cut="2C 3C")), TIE_MOVES)
    plays = tuple(kw.CardPlayed(seat, card) for seat, card in enumerate(kw.parse_cards("2H AH 3H")))
    assert get_latest_events(state) == (
        plays[2],
        kw.TrickWon(1, plays),
        kw.RoundEnded(1, (1, 1, 0)),
        kw.KnockedOut(2),
        kw.CardCut(0, Card.parse("2C")),
        kw.CardCut(1, Card.parse("3C")),
        kw.ChooserDecided(1),
        kw.RoundDealt(2, 0, 1, (1, 1, 0), None),
    )
    assert state.last_trick == kw.TrickWon(1, plays)
