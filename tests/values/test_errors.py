"""Illegal actions, invalid setups and arguments of the wrong type."""

import itertools
import pickle
import re
from typing import get_args

import numpy as np
import pytest
from support import ROOT, apply_moves, make_deal, make_game

import knockout_whist as kw
from knockout_whist import Deal, Rules, bots, new_game
from knockout_whist._values.errors import ParseErrorCode, SetupErrorCode

INITIAL_STATE = make_game("AS 2H 2D / 2S AH 3D", "3S", break_trumps=True)
CHOOSING_TRUMP_STATE = apply_moves(INITIAL_STATE, "2H AH 3D 2D 2S AS")
FINISHED_STATE = apply_moves(make_game("AS / 2S", "2C"), "AS 2S")
EXPECTED_SUIT_BY_CODE = {
    "trump_already_set": kw.Suit.SPADES,
    "trumps_not_broken": kw.Suit.SPADES,
    "must_follow_suit": kw.Suit.HEARTS,
}
QS = kw.Card.parse("QS")


@pytest.mark.parametrize(
    ("state", "seat", "action", "code", "message"),
    [
        (FINISHED_STATE, 1, "pass", "game_over", "The game is over."),
        (FINISHED_STATE, None, "pass", "game_over", "The game is over."),
        (INITIAL_STATE, 1, "2H", "not_your_turn", "It isn't your turn."),
        (INITIAL_STATE, None, "2H", "not_your_turn", "It isn't your turn."),
        (CHOOSING_TRUMP_STATE, 0, "pass", "not_your_turn", "It isn't your turn."),
        (CHOOSING_TRUMP_STATE, 1, "pass", "must_choose_trump", "You must name trumps first."),
        (
            INITIAL_STATE,
            0,
            "hearts",
            "trump_already_set",
            "Trumps are already spades for this round.",
        ),
        (apply_moves(INITIAL_STATE, "2H"), 1, "KS", "card_not_held", "You don't have that card."),
        (apply_moves(INITIAL_STATE, "2H"), 1, "2S", "must_follow_suit", "You must follow hearts."),
        (
            INITIAL_STATE,
            0,
            "AS",
            "trumps_not_broken",
            "You can't lead a trump until one has been played.",
        ),
        (INITIAL_STATE, 0, "pass", "cannot_pass", "You must play a card"),
    ],
)
def test_each_illegal_action_has_its_code_and_message(state, seat, action, code, message):
    action = kw.parse_action(action)
    with pytest.raises(kw.IllegalActionError) as raised:
        state.apply(action, by=seat)
    restored = pickle.loads(pickle.dumps(raised.value))
    for error in (restored, state.why_not(action, by=seat), state.view(seat).why_not(action)):
        assert error.code == code
        assert str(error).startswith(message)
        assert error.suit == EXPECTED_SUIT_BY_CODE.get(code)


def test_apply_accepts_the_seat_to_act_as_by():
    action = kw.parse_action("2H")
    assert INITIAL_STATE.apply(action, by=0) == INITIAL_STATE.apply(action)
    assert INITIAL_STATE.view(1).legal_actions() == INITIAL_STATE.view(None).legal_actions() == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: new_game(1), "players must be between 2 and 7, got 1."),
        (lambda: new_game(8), "players must be between 2 and 7, got 8."),
        (lambda: new_game(2, seed=-1), "seed must be"),
        (lambda: new_game(2, seed=2**256), "seed must be"),
        (lambda: new_game(2, dealer=2), "dealer must be between 0 and 1, got 2."),
        (lambda: new_game(4, rules=Rules(first_hand_size=13)), "at most 12"),
        (lambda: Rules(first_hand_size=0), "first_hand_size must be between 1 and 13, got 0."),
        (lambda: Rules(first_hand_size=14), "first_hand_size must be between 1 and 13, got 14."),
        (
            lambda: Rules(safe_first_round=True, dogs_life=kw.DogsLife.FIRST_ROUND),
            "dogs_life='first_round' is incompatible with safe_first_round=True.",
        ),
        (lambda: Rules(spare_lives=1, dogs_life="first_round"), "incompatible with spare_lives=1."),
        (lambda: Rules(spare_lives=4), "spare_lives must be between 0 and 3, got 4."),
        (lambda: Rules(dogs_life="maybe"), "dogs_life must be one of 'off', .*, got 'maybe'."),
        (lambda: kw.Rank(1), "Rank must be one of 2, .*, got 1."),
        (lambda: kw.Suit("H"), "Suit must be one of 'clubs', .*, got 'H'."),
        (lambda: kw.Phase(None), "Phase must be one of .*, got None."),
        (lambda: kw.Status([]), "Status must be one of .*, got a value of type list."),
        (lambda: kw.Start(0), "round_number must be between 1 and 13, got 0."),
        (lambda: kw.Start(2, dogs=[7]), "Each seat in dogs"),
        (
            lambda: kw.Start(2, spare_lives=[0, 4]),
            r"spare_lives\[1\] must be between 0 and 3, got 4.",
        ),
        (lambda: kw.Tracker(2, seat=2), "seat must be"),
        (lambda: Deal(cut="AS KS", chooser=0), "not both"),
        (lambda: new_game(2, deals=[Deal(), Deal(chooser=2)]), r"deals\[1\].chooser must be"),
        (lambda: make_deal("AS / as"), "AS is in the deal twice"),
        (lambda: make_deal("AS", "AS"), "AS is in the deal twice"),
        (lambda: Deal(cut="AS AS"), "AS is in the cut twice"),
        (lambda: Deal({-1: "AS"}), "Each seat in hands must be"),
        (lambda: new_game(2, deals=[Deal({2: "AS"})]), r"Each seat in deals\[0\].hands"),
        (lambda: new_game(2, deals=[Deal()] * 6 + [make_deal("AS KS")]), "2 cards in round 7"),
        (lambda: new_game(2, deals=[Deal(), Deal(turn_up="AS")]), "trumps are to be named"),
        (lambda: new_game(2, deals=itertools.repeat(Deal())), "more deals"),
        (lambda: INITIAL_STATE.view(2), "seat must be between 0 and 1"),
        (lambda: INITIAL_STATE.view(-1), "seat must be between 0 and 1"),
        (lambda: INITIAL_STATE.apply(kw.parse_action("2H"), by=2), "seat must be"),
        (lambda: kw.winning_card([], None), "at least one card"),
    ],
)
def test_invalid_arguments_raise_setup_error(call, message):
    with pytest.raises(kw.SetupError, match=message) as raised:
        call()
    assert isinstance(raised.value, ValueError)
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args


@pytest.mark.parametrize(
    ("call", "expected_message"),
    [
        (lambda: INITIAL_STATE.apply(QS), "not Card. Use Play(card)."),
        (lambda: INITIAL_STATE.apply(kw.Suit.CLUBS), "Use ChooseTrump(suit)"),
        (lambda: INITIAL_STATE.apply("QS"), "parse_action(text)"),
        (lambda: INITIAL_STATE.apply(3), "ACTIONS[index]"),
        (lambda: INITIAL_STATE.apply(kw.Pass), "or Pass()"),
        (lambda: INITIAL_STATE.why_not(None), "or Pass()"),
        (lambda: INITIAL_STATE.apply(kw.parse_action("2H"), by=False), "an integer"),
        (lambda: INITIAL_STATE.view(0).sample(7), "random.Random"),
        (lambda: kw.Play("QS"), "Card.parse"),
        (lambda: kw.ChooseTrump("hearts"), "Suit.HEARTS"),
        (lambda: kw.Card(12, kw.Suit.CLUBS), "Rank.QUEEN"),
        (lambda: kw.Card.parse(b"QS"), "a str"),
        (lambda: QS < 3, "not supported"),
        (lambda: new_game(4.0), "an integer"),
        (lambda: new_game(4, seed=True), "an integer"),
        (lambda: new_game(4, rules={}), "a Rules"),
        (lambda: new_game(4, deals=Deal()), "a sequence of Deals"),
        (lambda: new_game(4, deals=[{}]), "a Deal"),
        (lambda: Rules(lead=0), "such as Lead.CHOOSER"),
        (lambda: Rules(break_trumps="false"), "a bool"),
        (lambda: kw.Start(2, out=2), "a list of seats"),
        (lambda: kw.Start(2, had_dogs_life=INITIAL_STATE.had_dogs_life), "an integer"),
        (lambda: kw.Start(2, spare_lives={0: 1}), "a number for each seat"),
        (lambda: new_game(2, start=2), "a Start"),
        (lambda: Rules(break_trumps=1), "a bool"),
        (lambda: Rules(break_trumps=np.True_), "not numpy.bool"),
        (lambda: Deal(["AS"]), "a mapping"),
        (lambda: Deal({0: QS}), "a sequence of cards"),
        (lambda: Deal({0: [7]}), "a Card or text"),
        (lambda: kw.playable_cards("AS KS", None), "parse_cards"),
        (lambda: kw.playable_cards([QS], QS), "a Suit or None"),
        (kw.GameState, "new_game"),
        (kw.PlayerView, "state.view"),
    ],
)
def test_type_errors_name_the_expected_type(call, expected_message):
    with pytest.raises(TypeError) as raised:
        call()
    assert expected_message in str(raised.value)


SECRET_SEED = 2**100 + 12345


@pytest.mark.parametrize(
    "call",
    [
        lambda: new_game(SECRET_SEED),
        lambda: new_game(2, dealer=SECRET_SEED),
        lambda: new_game(2, dealer=np.uint32(3_141_592_653)),
        lambda: new_game(2, seed=-SECRET_SEED),
        lambda: new_game(2, seed=SECRET_SEED << 200),
        lambda: new_game(10**5000),  # `str` rejects an integer of this length.
        lambda: INITIAL_STATE.view(SECRET_SEED),
        lambda: kw.Rank(SECRET_SEED),
    ],
)
def test_a_long_integer_is_omitted_because_it_may_be_a_seed(call):
    with pytest.raises(kw.SetupError) as raised:
        call()
    assert not re.search(r"\d{4}", str(raised.value))


def test_even_a_short_seed_is_omitted():
    with pytest.raises(kw.SetupError) as raised:
        new_game(2, seed=-77)
    assert str(raised.value) == "seed must be between 0 and 2**256 - 1."


def test_a_hand_passed_to_an_enum_is_omitted():
    with pytest.raises(kw.SetupError, match=r"got a value of type tuple\.$"):
        kw.Suit(INITIAL_STATE.hands[0])


def test_none_is_accepted_in_places_but_not_in_spare_lives():
    assert kw.Start(2, out=[1], places=[None, 3, None]).places == (None, 3, None)
    with pytest.raises(TypeError, match=r"spare_lives\[0\] must be an integer"):
        kw.Start(2, spare_lives=[None, 0])


def test_numpy_integers_are_accepted_as_seeds_seats_and_counts():
    rules = Rules(first_hand_size=np.int8(5))
    deals = np.array([Deal({np.int32(1): "AS"})])
    state = new_game(np.int64(3), rules=rules, seed=np.uint64(9), dealer=np.int8(1), deals=deals)
    expected = new_game(
        3, rules=Rules(first_hand_size=5), seed=9, dealer=1, deals=[Deal({1: "AS"})]
    )
    assert pickle.dumps(state.view(np.int64(2))) == pickle.dumps(expected.view(2))
    assert state == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: new_game(2, rules=type("Subclass", (Rules,), {})()),
        lambda: new_game(2, deals=[type("Subclass", (Deal,), {})()]),
        lambda: new_game(2, start=type("Subclass", (kw.Start,), {})(2)),
        lambda: kw.Tracker(2, seat=0, rules=type("Subclass", (Rules,), {})()),
    ],
)
def test_subclasses_of_serialized_types_are_rejected(call):
    with pytest.raises(TypeError, match="not the subclass Subclass"):
        call()


@pytest.mark.parametrize(
    ("headings", "code_type"),
    [
        (["Illegal actions", "Trackers"], kw.ErrorCode),
        (["Setup errors"], SetupErrorCode),
        (["Parse errors"], ParseErrorCode),
        (["Hints", "Mistakes"], bots.HintCode),
        (["Mistakes"], bots.MistakeCode),
    ],
)
def test_the_manual_lists_every_code(headings, code_type):
    page_text = (ROOT / "docs" / "reference" / "codes.md").read_text("utf-8")
    sections = [page_text.split(f"## {heading}\n")[1].split("\n## ")[0] for heading in headings]
    listed_codes = re.findall(r"^\| `([a-z_]+)` \|", "".join(sections), re.MULTILINE)
    assert set(listed_codes) == set(get_args(code_type))


def test_an_illegal_action_error_has_its_code_and_sentence_as_args():
    error = INITIAL_STATE.why_not(kw.ChooseTrump(kw.Suit.CLUBS))
    assert error.args == ("trump_already_set", str(error))
    assert repr(error) == f"IllegalActionError('trump_already_set', {str(error)!r})"
