"""JSON round trips, and the errors for invalid input."""

import contextlib
import copy
import json
import random
from typing import Annotated, Optional, Union, get_type_hints

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from json_samples import SAMPLES, SMALL_GAME, walk_json
from support import apply_moves, load_format_1_game, make_game

import knockout_whist as kw
from knockout_whist import strategies
from knockout_whist.serialization import from_dict, from_json, schema, to_dict, to_json
from knockout_whist.serialization._documents import FORMAT_VERSION

VALIDATOR = jsonschema.Draft202012Validator(schema())


def has_only_json_types(data):
    if type(data) is dict:
        return all(type(key) is str and has_only_json_types(item) for key, item in data.items())
    if type(data) is list:
        return all(map(has_only_json_types, data))
    return data is None or type(data) in (str, int, float, bool)


@settings(max_examples=40)
@given(strategies.views(), st.integers(0, 99))
def test_games_views_and_frames_round_trip(view, seed):
    frames = view.frames(since=view.move_number - 1)
    for value in (view, view.sample(random.Random(seed)), view.rules, *frames):
        assert from_json(to_json(value), type(value)) == value
        assert to_json(value).replace(" ", "") == json.dumps(to_dict(value), separators=",:")
        assert has_only_json_types(to_dict(value))


@settings(max_examples=20)
@given(st.from_type(kw.Tracker))
def test_trackers_round_trip(tracker):
    assert from_json(to_json(tracker), kw.Tracker) == tracker


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_of_value_round_trips_and_fits_the_schema(name):
    value_type, value = SAMPLES[name]
    assert from_json(to_json(value), value_type) == from_dict(to_dict(value), type(value)) == value
    VALIDATOR.validate(to_dict(value))


@pytest.mark.parametrize("name", ["standard", "dog-once-each", "nearest-dealers-left"])
def test_a_moves_frames_average_under_1500_bytes(name):
    final = load_format_1_game(name)
    frames = final.view(final.winner).frames(since=0)
    assert sum(len(to_json(frame)) for frame in frames) < 1500 * final.move_number


@pytest.mark.parametrize("name", SAMPLES)
def test_the_text_is_formatted_as_json_dumps_formats_it(name):
    value, separators = SAMPLES[name][1], ",:" if name == "frame" else None
    assert to_json(value) == json.dumps(to_dict(value), separators=separators)


@pytest.mark.parametrize("integer", [0, 1])
def test_a_probability_may_be_an_integer_but_is_never_written_as_nan(integer):
    value_type, value = SAMPLES["evaluation"]
    assert (
        repr(from_dict(to_dict(value) | {"margin": integer}, value_type).margin) == f"{integer}.0"
    )
    with pytest.raises(ValueError, match="not JSON compliant"):
        to_json(value_type(kw.Pass(), float("nan"), integer))


def test_every_action_round_trips():
    assert tuple(from_json(to_json(action), kw.Action) for action in kw.ACTIONS) == kw.ACTIONS


@pytest.mark.parametrize("name", SAMPLES)
def test_decoding_does_not_mutate_its_input_and_encoding_shares_no_state(name):
    value_type, value = SAMPLES[name]
    text, root = json.dumps(to_dict(value)), [to_dict(value)]
    from_dict(root[0], value_type)
    assert json.dumps(root[0]) == text
    for parent, _ in list(walk_json(root)):
        parent.clear()
    assert json.dumps(to_dict(value)) == text


def test_a_resignation_loads_only_when_the_type_includes_it():
    text = to_json(kw.Resign(1))
    for value_type in (kw.Resign, kw.Action | kw.Resign, Union[kw.Resign, kw.Pass]):  # noqa: UP007
        assert from_json(text, value_type) == kw.Resign(1)
    with pytest.raises(kw.ParseError, match="Expected play or choose_trump or pass, got 'resign'"):
        from_json(text, kw.Action)


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_layout_and_encoding_loads(encoding):
    text = json.dumps(to_dict(SMALL_GAME), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert (
        from_json(text.encode(encoding) if encoding else "\ufeff" + text, kw.GameState)
        == SMALL_GAME
    )


def test_cards_and_names_may_be_edited_in_any_case():
    text = to_json(SMALL_GAME).replace('"AH"', '"a♥"').replace(': "chooser"', ': " Chooser"')
    assert from_json(text, kw.GameState) == SMALL_GAME


def test_types_suits_and_enums_may_be_spelled_as_people_do():
    edited = {"type": "Choose Trump", "suit": "♥"}
    assert from_dict(edited, kw.Action) == kw.ChooseTrump(kw.Suit.HEARTS)
    assert from_dict({"dogs_life": "ONCE-EACH"}, kw.Rules).dogs_life is kw.DogsLife.ONCE_EACH


def test_the_largest_values_round_trip():
    rules = kw.Rules(first_hand_size=13, spare_lives=3)
    deals = [kw.Deal(cut=kw.DECK) if number else kw.Deal() for number in range(13)]
    for value in (
        kw.new_game(3, rules=rules, seed=2**256 - 1, deals=deals),
        kw.Deal({6: kw.DECK}),
        kw.RoundEnded(13, (13,) * 7),
        kw.TrickWon(6, (kw.CardPlayed(6, kw.DECK[0]),) * 7),
        load_format_1_game("longest").view(0),
    ):
        assert from_json(to_json(value), type(value)) == value


def test_voids_are_written_in_the_order_of_the_suits():
    state = apply_moves(make_game("AS AH AD AC 2S / 2C 3C 4C 5C 6C", "3S"), "AS 2C AH 3C AD 4C")
    assert to_dict(state.view(None))["voids"] == [[], ["diamonds", "hearts", "spades"]]


def build_action_dicts(text):
    return [to_dict(kw.parse_action(notation)) for notation in text.split()]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"history": build_action_dicts("2H 2S")}, "action 2 (2S): you must follow hearts"),
        ({"history": [{"type": "play", "card": "1H"}]}, "history[0].card: '1H' is not a card"),
        ({"history": [{"type": "play"}]}, "history[0].card: Required key is missing"),
        ({"history": [{"card": "2H"}]}, 'history[0]: Expected a "type"'),
        ({"history": [{"type": "bid"}]}, "history[0].type: Expected play or choose_trump or "),
        ({"history": ""}, "history: Expected a list, got a string"),
        ({"history": [0] * 2001}, "List length 2001 exceeds the maximum of 2000"),
        ({"version": FORMAT_VERSION + 1, "new": 1}, "newer version"),
        ({"version": 0}, 'Expected a "version"'),
        ({"version": True}, 'Expected a "version"'),
        ({"type": "view"}, "Expected game, got 'view'"),
        ({"players": 2.0}, "players: Expected an integer, got a float"),
        ({"players": True}, "players: Expected an integer"),
        ({"players": 9}, "players: Value must be between 2 and 7, got 9."),
        ({"players": 2**200}, "got an integer of 201 bits."),
        ({"seed": 7}, "seed: Expected a string of decimal digits"),
        ({"seed": "\u0667"}, "seed: Expected a string of decimal digits"),
        ({"seed": str(2**256)}, "seed must be"),
        ({"rules": {"jokers": True}}, "rules: Unknown key 'jokers'"),
        ({"rules": {"lead": "me"}}, "rules.lead: Expected chooser or dealers_left"),
        ({"rules": {"break_trumps": 0}}, "rules.break_trumps: Expected a boolean"),
        ({"deals": [{"hands": [], "turn_up": None, "cut": []}]}, "deals[0].hands: Expected an"),
        ({"deals": [{"hands": {"x": []}, "turn_up": None, "cut": []}]}, "deals[0].hands: Key"),
        ({"deals": [{"hands": {}, "turn_up": None, "cut": ["AS", "AS"]}]}, "in the cut twice"),
    ],
)
def test_an_invalid_game_reports_the_path_and_the_reason(change, message):
    with pytest.raises(kw.ParseError) as raised:
        from_json(json.dumps(to_dict(SMALL_GAME) | change), kw.GameState)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": ["AS"]}, "should have 3 cards"),
        ({"hand": ["AS", "2C"]}, "the two of clubs is in the deal twice"),
        ({"hand": ["AS", "AS"]}, "the ace of spades is in the deal twice"),
        ({"hand": ["AS", "AH"]}, "action 2 (AH)"),
        ({"tricks_won": [1, 0]}, "tricks_won: the value is inconsistent"),
        ({"events": []}, "action 1 (2H): round 1 isn't dealt yet"),
        ({"history": build_action_dicts("2H 2H")}, "action 2 (2H): "),
        ({"history": build_action_dicts("2H pass")}, "action 2 (pass): "),
        (
            {"history": build_action_dicts("2H 3D"), "seat": 1, "hand": ["4H", "2S"]},
            "action 2 (3D): ",
        ),
        ({"discarded": ["4H"]}, "should have 3 cards in round 1, not 4"),
        ({"start": {"round_number": 1}}, "start: the value is inconsistent"),
        ({"legal_actions": build_action_dicts("AS")}, "legal_actions: the value is inconsistent"),
        ({"seat": 2}, "set-up: seat must be"),
    ],
)
def test_an_impossible_view_is_rejected(change, message):
    with pytest.raises(kw.ParseError) as raised:
        from_json(json.dumps(to_dict(SMALL_GAME.view(0)) | change), kw.PlayerView)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "history",
    [
        # Three seats with no hearts or diamonds would need 30 of the 19 other unseen cards.
        "2H 2S 3S 4S 2D 5S 6S 7S",
        # Seat 1 fails to follow every suit.
        "AH 2D 2H 3H AD 2S 3D 4D AS 4H 3S 4S AC 5H 3C 4C",
    ],
)
def test_a_view_whose_voids_no_deal_can_fit_is_rejected(history):
    state = kw.new_game(4, rules=kw.Rules(first_hand_size=12), deals=[kw.Deal(turn_up="2C")])
    change = {"history": build_action_dicts(history)}
    with pytest.raises(
        kw.ParseError, match=r"action (8 .*can't fill the hands|10 .*didn't follow hearts)"
    ):
        from_dict(to_dict(state.view(None)) | change, kw.PlayerView)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (to_json(SMALL_GAME)[:-9], "not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        ('{"seed": "1", "seed": "2"}', "Duplicate key 'seed'"),
        ("9" * 5000, "not valid JSON"),
        ("null", "Expected an object, got null"),
        (
            to_json(SMALL_GAME).replace('"card"', '"card": "AS", "card"'),
            r"history\[0\]: Duplicate key 'card'",
        ),
        (to_json(SMALL_GAME).replace('"0": ', '"0": [], "0": '), "Duplicate key '0'"),
    ],
    ids=range(8),
)
def test_invalid_text_is_a_parse_error(text, message):
    with pytest.raises(kw.ParseError, match=message):
        from_json(text, kw.GameState)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("trick won", {"seat": 7}, "seat: Value must be between 0 and 6, got 7"),
        ("trick won", {"plays": []}, "plays: List length 0 is below the minimum"),
        ("round dealt", {"round_number": 0}, "round_number: Value must be between 1 and 13, got 0"),
        ("round ended", {"tricks_won": [1]}, "tricks_won: List length 1 is below the minimum"),
        ("round ended", {"tricks_won": [0] * 8}, "tricks_won: List length 8 exceeds the maximum"),
        ("resign", {"seat": True}, "seat: Expected an integer"),
        ("rules", {"spare_lives": 4}, "spare_lives: Value must be between 0 and 3, got 4"),
        ("rules", {"dogs_life": "first_round"}, "incompatible with spare_lives=1"),
        ("deal", {"hands": {"7": []}}, "hands: Key must be between 0 and 6, got '7'"),
        ("deal", {"hands": {"1": ["XX"]}}, "hands[1][0]: 'XX' is not a card"),
        ("hint", {"code": "guess"}, "code: Expected "),
        ("evaluation", {"margin": 1.01}, "margin: Value must be between 0 and 1"),
        ("evaluation", {"margin": float("nan")}, "margin: Value must be between 0 and 1"),
        ("evaluation", {"win_chance": True}, "win_chance: Expected a float, got a boolean"),
        ("mistake", {"code": "forced"}, "code: Expected "),
        ("game", {"start": {"round_number": 6, "out": [6]}}, "set-up: "),
        ("tracker", {"seat": 5}, "set-up: seat must be"),
        ("tracker", {"deals": []}, "action 1 (hearts): round 6 isn't dealt"),
        ("frame", {"places": [None] * 3}, "places: List length must equal players=2, got 3"),
        ("frame", {"statuses": []}, "statuses: List length 0 is below the minimum"),
        ("frame", {"to_act": 2}, "to_act: Seat must be less than players=2, got 2"),
        ("frame", {"event": to_dict(kw.RoundEnded(1, (0, 0, 0)))}, "event.tricks_won: List length"),
        ("frame", {"cut": [{"type": "card_cut", "seat": 2, "card": "AS"}]}, "players=2"),
        ("frame", {"event": to_dict(kw.TrickWon(0, (kw.CardPlayed(3, kw.DECK[0]),)))}, "players=2"),
    ],
)
def test_any_other_invalid_value_reports_the_path_and_the_reason(name, change, message):
    value_type, value = SAMPLES[name]
    with pytest.raises(kw.ParseError) as raised:
        from_dict(to_dict(value) | change, value_type)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "call",
    [
        lambda: to_json(kw.DECK),
        lambda: to_json(kw.Suit.HEARTS),
        lambda: from_json(None, kw.Rules),
        lambda: from_json("1", int),
        lambda: from_json("1", [kw.Card]),
        lambda: from_json("[]", list[kw.Play]),
        lambda: from_json("{}", kw.Rules | kw.Play),
        lambda: from_json("null", Optional[kw.Play]),  # noqa: UP045
    ],
)
def test_an_unsupported_python_type_raises_type_error(call):
    with pytest.raises(TypeError, match="must be"):
        call()


def test_swapped_arguments_do_not_put_the_seed_in_the_error():
    data = to_dict(kw.new_game(2, seed=987654321))
    with pytest.raises(TypeError, match=r"got an instance of dict\.$"):
        from_dict(kw.GameState, data)


type Move = kw.Action | kw.Resign
type PlayerAction = kw.Action
type Described[T] = Annotated[T, "description"]


@pytest.mark.parametrize(
    "value_type",
    [Move, PlayerAction | kw.Resign, Described[Move], Described[kw.Action] | kw.Resign],
)
def test_the_type_argument_may_be_an_alias_or_annotated(value_type):
    for move in kw.Resign(1), kw.Pass():
        assert from_json(to_json(move), value_type) == from_dict(to_dict(move), value_type) == move


def test_an_unsupported_union_names_the_member_without_a_tag():
    with pytest.raises(TypeError, match=r'has a "type" key, .* got Rules\.$'):
        from_dict({}, kw.Play | kw.Rules)


@pytest.mark.parametrize("function", [from_json, from_dict])
def test_type_hints_resolve_at_run_time(function):
    hints = get_type_hints(function)
    assert hints["type"].__args__ == (hints["return"],)


REPLACEMENT_VALUES = [
    None,
    True,
    0,
    1,
    -1,
    7,
    14,
    1.0,
    10**30,
    "",
    "1",
    "4D",
    "clubs",
    "\ud800",
    [],
    [0],
    {},
    {1: 1},
]


@pytest.mark.parametrize("name", SAMPLES)
def test_corrupted_data_is_rejected_or_decoded_exactly_and_fits_the_schema(name):
    value_type, value = SAMPLES[name]
    root, loaded = [to_dict(value)], {}
    for parent, key in walk_json(root):
        original = parent[key]
        for replacement in REPLACEMENT_VALUES:
            parent[key] = copy.deepcopy(replacement)
            try:
                output = to_dict(from_dict(root[0], value_type))
            except kw.ParseError as error:
                output = error
            if isinstance(output, kw.ParseError):
                assert str(output).isprintable()
            elif (name, key, replacement) == ("tracker", "chooser", 1):
                # A deal that repeats the known chooser is saved with that seat in `by` instead.
                assert output | {"by": []} == to_dict(value)
            else:
                assert is_equivalent(output, root[0]), (key, replacement)
                loaded[json.dumps(output)] = output
        parent[key] = original
    for output in loaded.values():
        VALIDATOR.validate(output)


def is_equivalent(output, source):
    """Return whether the two are equal, apart from `version` and defaults that loading fills in."""
    if type(output) is dict and type(source) is dict:
        shared_keys = (output.keys() & source) - {"version", "start"}
        return all(is_equivalent(output[key], source[key]) for key in shared_keys)
    if type(output) is list and type(source) is list:
        return len(output) == len(source) and all(map(is_equivalent, output, source, strict=True))
    if type(output) is float and type(source) is int:  # JavaScript writes 1.0 as 1.
        return output == source
    return type(output) is type(source) and output == source


@settings(max_examples=300)
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_corrupted_bytes_raise_only_parse_errors(name, data):
    original = SAMPLES[name][1]
    text = to_json(original).encode()
    offset = data.draw(st.integers(0, len(text)))
    inserted = data.draw(st.binary(max_size=2))
    deleted_count = data.draw(st.integers(0, 3))
    corrupted = text[:offset] + inserted + text[offset + deleted_count :]
    with contextlib.suppress(kw.ParseError):
        assert type(from_json(corrupted, type(original))) is type(original)
