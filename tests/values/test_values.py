"""Public values are immutable and hashable, and survive pickling and copying."""

import copy
import itertools
import pickle
import subprocess
import sys

import pytest
from support import (
    HOUSE_RULES,
    generate_random_states,
    generate_sample_games,
    list_views,
    load_format_1_game,
    make_deal,
    make_game,
    replay_states,
)

import knockout_whist as kw
from knockout_whist import Card, Rank, Suit

QS = Card(Rank.QUEEN, Suit.SPADES)
LONGEST_GAME = load_format_1_game("longest")
TRACKERS = [kw.Tracker(2, seat=0), kw.Tracker(2, seat=None).deal(turn_up="2C")]
VALUES = [
    QS,
    kw.Play(QS),
    kw.ChooseTrump(Suit.HEARTS),
    kw.Pass(),
    kw.Resign(3),
    kw.Start(3, chooser=1, out=[2], dogs=[0], spare_lives=[0, 1, 0]),
    kw.Deal(chooser=1),
    HOUSE_RULES[1],
    make_deal("AS 2H / KD", "2C", "3C 4C"),
    *{type(event): event for event in LONGEST_GAME.events}.values(),
]


def make_copies(value):
    return [pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)]


@pytest.mark.parametrize(
    "value",
    [*VALUES, LONGEST_GAME, LONGEST_GAME.view(0), LONGEST_GAME.view(0).frames()[9], *TRACKERS],
    ids=lambda value: type(value).__name__,
)
def test_values_are_frozen_hashable_and_copyable(value):
    for copied in make_copies(value):
        assert copied == value
        assert hash(copied) == hash(value)
    assert value != object()
    for name in ["anything", *(name for name in dir(value) if not name.startswith("_"))]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


@pytest.mark.parametrize(
    "value", [*VALUES, kw.Phase.OVER, Rank.ACE], ids=lambda value: type(value).__name__
)
def test_repr_evaluates_to_an_equal_value(value):
    assert eval(repr(value), vars(kw).copy()) == value


def test_a_deal_copies_its_hands_argument():
    hands = {0: [QS]}
    preset = kw.Deal(hands)
    hands[0].clear()
    assert (dict(preset.hands), len(preset.hands)) == ({0: (QS,)}, 1)
    with pytest.raises(TypeError):
        preset.hands[1] = ()


def test_the_longest_game_has_a_turn_for_four_seats_in_every_trick():
    assert len(LONGEST_GAME.history) == 4 * sum(range(13)) + 11


@pytest.mark.parametrize(
    "states",
    [
        replay_states(LONGEST_GAME),
        generate_random_states(make_game("AS 2H 3D / 2S / 3S", "2C", make_deal(cut="AS AH"))),
        list(generate_sample_games(20))[19],
    ],
    ids=["longest", "preset", "start and resignations"],
)
def test_pickle_deepcopy_hash_and_undo_at_every_step(states):
    previous_state = None
    for move_number, state in enumerate(states):
        view = state.view([*range(state.players), None][move_number % (state.players + 1)])
        for value in (state, view):
            for copied in make_copies(value):
                assert (copied, hash(copied), copied.events) == (value, hash(value), value.events)
                assert copied.legal_actions() == value.legal_actions()
        assert state.previous == previous_state != state
        if previous_state:
            assert (state.previous.hands, state.previous.events) == (
                previous_state.hands,
                previous_state.events,
            )
        previous_state = state


def test_games_are_equal_only_with_the_same_setup():
    games = [
        kw.new_game(3, seed=1),
        kw.new_game(3, seed=2),
        kw.new_game(4, seed=1, dealer=2),
        kw.new_game(3, seed=1, dealer=0),
        kw.new_game(3, seed=1, rules=kw.Rules(break_trumps=True)),
        kw.new_game(3, seed=1, deals=[kw.Deal(), make_deal("AS")]),
    ]
    assert [state == kw.new_game(3, seed=1, dealer=2) for state in games] == [True] + [False] * 5
    assert len({state.view(0) for state in games}) == 5


def test_cards_sort_by_suit_then_rank_and_actions_follow_that_order():
    assert sorted(kw.DECK[1::2] + kw.DECK[::2]) == [
        Card(rank, suit) for suit in Suit for rank in Rank
    ]
    assert Card.parse("AC") < Card.parse("2D") <= Card.parse("2D")
    assert [rank.value for rank in Rank] == list(range(2, 15))
    assert (*map(kw.Play, kw.DECK), *map(kw.ChooseTrump, Suit), kw.Pass()) == kw.ACTIONS
    assert [kw.action_index(action) for action in kw.ACTIONS] == list(range(57))
    assert [str(kw.ACTIONS[index]) for index in (8, 49, 54, 56)] == ["TC", "QS", "hearts", "pass"]


def test_cards_and_actions_accept_format_specs():
    assert f"{QS:>4}|{kw.Pass():5}|" == "  QS|pass |"


def test_cards_actions_and_events_work_in_match():
    match kw.Play(QS), kw.CardPlayed(2, QS):
        case kw.Play(Card(rank, Suit.SPADES)), kw.CardPlayed(seat, card):
            assert (rank, seat, card) == (Rank.QUEEN, 2, QS)
        case _:
            pytest.fail("no match")


@pytest.mark.parametrize(
    ("led", "expected"), [(None, "2C 2H AH"), (Suit.HEARTS, "2H AH"), (Suit.SPADES, "2C 2H AH")]
)
def test_playable_cards(led, expected):
    assert kw.playable_cards(kw.parse_cards("AH 2C 2H"), led) == kw.parse_cards(expected)


@pytest.mark.parametrize(
    ("trump", "expected"),
    [(None, "KH"), (Suit.HEARTS, "KH"), (Suit.CLUBS, "3C"), (Suit.DIAMONDS, "KH")],
)
def test_winning_card(trump, expected):
    assert kw.winning_card(kw.parse_cards("5H 3C AS KH 2C"), trump) == Card.parse(expected)


@pytest.mark.parametrize(
    ("trump", "expected"),
    [
        (None, "2C AC 3D 4S 5H"),
        (None, "2C 5H 4S"),
        (None, "3D 2C 5H"),
        (None, ""),
        (Suit.CLUBS, "3D 4S 5H 2C AC"),
        (Suit.HEARTS, "2C 4S 5H"),
        (Suit.DIAMONDS, "2C 5H 4S"),
    ],
)
def test_arrange_hand(trump, expected):
    cards = kw.parse_cards(expected)
    assert kw.arrange_hand(sorted(cards, reverse=True), trump) == cards


def test_states_and_views_are_positions():
    assert isinstance(LONGEST_GAME, kw.Position)
    assert isinstance(LONGEST_GAME.view(0), kw.Position)


def test_view_keys_are_equal_exactly_when_view_fields_are():
    rule_sets = [
        kw.Rules(first_hand_size=2, spare_lives=lives, lead=lead)
        for lives in (0, 1)
        for lead in kw.Lead
    ]
    starts = [None, kw.Start(2, out=[0]), kw.Start(2, out=[1]), kw.Start(2, out=[1], chooser=2)]
    fields_by_key = {}
    for seed, (rules, start) in enumerate(list(itertools.product(rule_sets, starts)) * 6):
        initial_state = kw.new_game(3, rules=rules, seed=seed % 3, start=start)
        for state in generate_random_states(initial_state, seed, resign_probability=0.1):
            for view in list_views(state):
                fields = view.seat, view.hand, view.discarded, view.events, view.rules, view.start
                assert fields_by_key.setdefault(view.key(), fields) == fields
    assert len(set(fields_by_key.values())) == len(fields_by_key) > 500


def test_a_view_key_is_short_and_the_same_in_another_process():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).key().hex())"
    view = LONGEST_GAME.view(0)
    output = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(view))
    assert bytes.fromhex(output.decode()) == view.key()
    assert len(view.key()) < 1.25 * view.move_number


def test_views_differ_if_only_start_spare_lives_differ():
    rules = kw.Rules(spare_lives=1)
    starts = [kw.Start(3, chooser=0, spare_lives=lives) for lives in ([1, 1], [1, 0])]
    assert len({kw.new_game(2, rules=rules, seed=0, start=start).view(0) for start in starts}) == 2


def test_view_repr_names_its_seat():
    state = make_game("AS / 2S", "2C")
    assert repr(state.view(0)).startswith("<PlayerView of seat 0 holding AS: 2 players")
    assert repr(state.view(None)).startswith("<PlayerView of a spectator: 2 players")
