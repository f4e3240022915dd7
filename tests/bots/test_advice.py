"""Each heuristic on a preset position, and the truth of each hint's reason."""

import pytest
from hypothesis import given, settings
from reason_oracle import ReasonOracle
from support import ALL_RULES, apply_moves, generate_random_states, make_game

import knockout_whist as kw
from knockout_whist import strategies
from knockout_whist.bots import AdviceBot, hint

DOG_OPTIONS = {"dogs_life": kw.DogsLife.ONCE_EACH}
THREE_PLAYER_DEAL = "AS KS QS 2H / 2S 3S 4S 3H / 5S 6S 7S AH", "2C"
THREE_PLAYER_MOVES = "AS 2S 5S KS 3S 6S QS 4S 7S 2H 3H AH spades "

FOUR_PLAYER_DEAL = "AS KS QS 2H 2D / 2S 3S 4S 3H 3D / 5S 6S 7S AH 4D / 8S 9S TS 4H AD", "2C"
FOUR_PLAYER_MOVES = "AS 2S 5S 8S KS 3S 6S 9S QS 4S 7S TS 2H 3H AH 4H 4D AD 2D 3D spades 2H AH 3H 2D"

POSITIONS = {
    "name the longest suit, not the highest card": (
        apply_moves(
            make_game(
                "AS KS QS JS 9S / 2S 3S 4S 5S 6S", "2C", "AS 2D 3D KH", safe_first_round=True
            ),
            "AS 2S KS 3S QS 4S JS 5S 9S 6S",
        ),
        "diamonds",
        "No suit in your hand is longer than your diamonds",
    ),
    "make sure of one trick with the top trump": (
        make_game("AH KS QS 2D 3D / ", "2H"),
        "AH",
        "Your ace of hearts is the top trump.",
    ),
    "count the cards that have gone": (
        apply_moves(make_game("AH 2S 3S 4S 5S / KH 3H AS 6D 7D", "2H"), "AH 3H 2S AS"),
        "KH",
        "The ace of hearts has gone. Your king of hearts is the top trump.",
    ),
    "the turn-up counts as gone": (
        make_game("KH 2S 3S 4S 5S / ", "AH"),
        "KH",
        "The ace of hearts has gone",
    ),
    "two higher cards have gone": (
        apply_moves(make_game("AH QH 3S 4S 5S / 2H 3D 4D 5D 6D", "KH"), "AH 2H"),
        "QH",
        "The ace of hearts and the king of hearts have gone. Your queen",
    ),
    "three higher cards have gone": (
        apply_moves(make_game("AH JH 3S 4S 5S / QH 3D 4D 5D 6D", "KH"), "AH QH"),
        "JH",
        "All the higher hearts have gone. Your jack",
    ),
    "a king is no sure winner while its ace is unseen": (
        make_game("KH AS 3S 4S 5S / ", "2H"),
        "AS",
        "Your ace of spades can only be beaten by a trump.",
    ),
    "keep the ace when a lower card wins": (
        apply_moves(make_game("5S 2D 3D / AS 9S 2S", "2H"), "5S"),
        "9S",
        "cheapest card that is sure to win",
    ),
    "keep the high trump when a low one will do": (
        apply_moves(make_game("5S 2D 3D / AH 3H 4D / 2S 3S 4S", "2H"), "5S"),
        "3H",
        "your lowest trump",
    ),
    "keep the ace when the trick is lost": (
        apply_moves(make_game("5S 2D 3D / AH 3H 4D / AS 3S 4S", "2H"), "5S 3H"),
        "3S",
        "can't win this trick",
    ),
    "play high when others are still to come": (
        apply_moves(make_game("5S 2D 3D / KS 6S 4D / 2S 3S 4S", "2H"), "5S"),
        "KS",
        "none with a better chance",
    ),
    "the king does as well as the ace": (
        apply_moves(make_game("5S 2D 3D / AS KS 6S / 2S 3S 4S", "2H"), "5S"),
        "KS",
        "Nobody after you has a higher spade, so only a trump can beat your king of spades.",
    ),
    "with no trick yet, avoid a suit that may be trumped": (
        apply_moves(
            make_game(
                *FOUR_PLAYER_DEAL, "2H 2C 3C 4C / AH / 3H KH 9C 8C / 2D 3D 4D 5D", **DOG_OPTIONS
            ),
            FOUR_PLAYER_MOVES,
        ),
        "9C",
        "might trump it, so lead clubs",
    ),
    "once safe, make others spend their trumps": (
        apply_moves(make_game("2D 3S 4S 5S / 5C 6C 7C 8C / 3D KD 9S 2S", "2H"), "2D 5C 3D"),
        "KD",
        "spend a trump",
    ),
    "once safe, go on for more tricks": (
        apply_moves(make_game("AS 9H 8H / 2S 3D 4D", "2H"), "AS 2S"),
        "9H",
        "At least half your cards",
    ),
    "a dog waits for a trick it can win": (
        apply_moves(
            make_game(*THREE_PLAYER_DEAL, "AH KH QH / 5H / 2H 3H 4H", **DOG_OPTIONS),
            THREE_PLAYER_MOVES + "AH",
        ),
        "pass",
        "can't win",
    ),
    "a dog plays a sure winner": (
        apply_moves(
            make_game(*THREE_PLAYER_DEAL, "AH KH QH / AS / 2H 3H 4H", **DOG_OPTIONS),
            THREE_PLAYER_MOVES + "AH",
        ),
        "AS",
        "sure to win",
    ),
}


@pytest.mark.parametrize(("state", "action", "reason"), POSITIONS.values(), ids=POSITIONS)
def test_heuristic_move_and_reason(state, action, reason):
    view = state.view(state.to_act)
    assert AdviceBot()(view) == hint(view, search=False).action == kw.parse_action(action)
    assert reason in hint(view, search=False).reason


@pytest.mark.parametrize(
    ("position", "code", "cards", "suit"),
    [
        ("name the longest suit, not the highest card", "longest_suit", "2D 3D", "diamonds"),
        ("keep the ace when a lower card wins", "cheapest_winner", "9S", "spades"),
        ("a dog waits for a trick it can win", "dog_cannot_win", "5H", None),
    ],
)
def test_hint_has_expected_code_cards_and_suit(position, code, cards, suit):
    state = POSITIONS[position][0]
    result = hint(state.view(state.to_act), search=False)
    assert (result.code, result.cards, result.suit) == (code, kw.parse_cards(cards), suit)


PREDICATES_BY_CODE = {
    "forced": lambda oracle: len(oracle.state.legal_actions()) == 1,
    "longest_suit": lambda oracle: (
        oracle.count_suit(oracle.suit) == max(map(oracle.count_suit, kw.Suit)) and oracle.hand[1:]
    ),
    "only_card": lambda oracle: oracle.count_suit(oracle.suit) == len(oracle.hand) == 1,
    "cannot_win": lambda oracle: not any(map(oracle.is_winning, oracle.legal_cards)),
    "top_trump": lambda oracle: oracle.suit is oracle.trump and oracle.is_top_of_suit(),
    "last_trumps": lambda oracle: all(
        card.suit is not oracle.trump
        for seat in oracle.later_seats
        for card in oracle.state.hands[seat]
    ),
    "draw_trumps": lambda oracle: (
        oracle.suit is oracle.trump and 2 * oracle.count_suit(oracle.trump) >= len(oracle.hand)
    ),
    "force_trump": lambda oracle: (
        oracle.state.tricks_won[oracle.view.seat] and oracle.can_be_ruffed(oracle.suit)
    ),
    "top_of_suit": lambda oracle: oracle.suit is not oracle.trump and oracle.is_top_of_suit(),
    "best_plain": lambda oracle: oracle.card.rank == max(card.rank for card in oracle.plain_cards),
    "avoid_trump": lambda oracle: (
        any(oracle.can_be_ruffed(card.suit) for card in oracle.plain_cards)
        and not oracle.can_be_ruffed(oracle.suit)
    ),
    "cheapest_winner": lambda oracle: (
        oracle.card == min(filter(oracle.is_sure_winner, oracle.legal_cards), key=oracle.get_cost)
    ),
    "trump_in": lambda oracle: (
        not oracle.count_suit(oracle.state.led_suit)
        and oracle.card
        == min(
            card
            for card in oracle.legal_cards
            if card.suit is oracle.trump and oracle.is_winning(card)
        )
    ),
    "beats_suit": lambda oracle: (
        oracle.is_winning(oracle.card)
        and {card.suit for card in oracle.list_beating_cards(oracle.card)} == {oracle.trump}
    ),
    "play_high": lambda oracle: (
        oracle.is_winning(oracle.card)
        and len(oracle.list_beating_cards(oracle.card))
        == min(
            len(oracle.list_beating_cards(card))
            for card in oracle.legal_cards
            if oracle.is_winning(card)
        )
    ),
    "dog_cannot_win": lambda oracle: not oracle.is_winning(oracle.card),
    "dog_sure": lambda oracle: oracle.is_sure_winner(oracle.card),
    "dog_waits": lambda oracle: (
        oracle.suit is oracle.trump and oracle.list_beating_cards(oracle.card)
    ),
    "dog_tries": lambda oracle: oracle.is_winning(oracle.card),
}


@pytest.mark.slow
def test_every_hint_code_occurs_and_its_reason_is_true():
    seen_codes = set()
    for seed in range(240):
        start = kw.new_game(2 + seed % 6, rules=ALL_RULES[seed % 7], seed=seed)
        for state in list(
            generate_random_states(start, seed, resign_probability=0.1 * (seed > 120))
        )[:-1]:
            view = state.view(state.to_act)
            result = hint(view, search=False)
            assert result.action in view.legal_actions()
            assert result.reason[0].isupper() or result.reason[0].isdigit()
            assert result.reason.endswith(".")
            assert PREDICATES_BY_CODE[result.code](ReasonOracle(state, result.action)), result
            seen_codes.add(result.code)
    assert seen_codes == set(PREDICATES_BY_CODE)


@settings(max_examples=60)
@given(strategies.game_states().filter(lambda state: not state.is_over))
def test_hint_is_legal_and_cites_only_held_cards(state):
    view = state.view(state.to_act)
    result = hint(view, search=False)
    assert result.action in view.legal_actions()
    assert result.cards
    assert set(result.cards) <= set(view.hand)
