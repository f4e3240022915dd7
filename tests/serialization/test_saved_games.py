"""Every fixture in `tests/saved/` loads with no loss of data.

Each fixture was written by the release that introduced its directory's format, and is never edited.
That release marked a document with the oldest version that could hold it, so `format-3/` also has
documents marked 2. Files with the same stem come from the same game. A `*.frames.json` holds only
some of its frames. The `coach.*` files are the coach's own output, and the `constructed.*` files
hold values that were built by their constructors, for the rarest codes.
"""

import enum
import json
from typing import get_args

import attrs
import jsonschema
import pytest
from json_samples import SAMPLES
from support import FORMAT_1_DIRECTORY, capture_error, load_format_1_game

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist.serialization import from_dict, from_json, to_dict, to_json

CURRENT_VERSION = 4
SAVED_DIRECTORY = FORMAT_1_DIRECTORY.parent
DOCUMENT_TYPES = {"game": kw.GameState, "tracker": kw.Tracker, "view": kw.PlayerView}
LIST_ITEM_TYPES = {
    "frames": kw.Frame,
    "starts": kw.Start,
    "hints": bots.Hint,
    "mistakes": bots.Mistake,
    "evaluations": bots.Evaluation,
}


def list_fixtures(kind="*", stem="*"):
    return sorted(SAVED_DIRECTORY.glob(f"format-*/{stem}.{kind}.json"))


def parametrize_fixtures(kind):
    return pytest.mark.parametrize("path", list_fixtures(kind), ids=lambda path: path.name)


def get_stem(path):
    return path.name.split(".")[0]


def get_kind(path):
    return path.name.split(".")[1]


def read_json(path):
    return json.loads(path.read_bytes())


def load_document(path):
    return from_json(path.read_bytes(), DOCUMENT_TYPES[get_kind(path)])


def load_source(path):
    """Return the game with the same stem as `path` or, if no dealt game gives it, the tracker."""
    sources = list_fixtures("game", get_stem(path)) + list_fixtures("tracker", get_stem(path))
    return load_document(sources[0])


def get_view(game_or_tracker, seat):
    if isinstance(game_or_tracker, kw.Tracker):
        return game_or_tracker.view
    return game_or_tracker.view(seat)


def load_schema_validator(version):
    schema = read_json(SAVED_DIRECTORY / f"format-{version}.schema.json")
    return jsonschema.Draft202012Validator(schema)


def assert_contains(actual, stored, path=""):
    """Assert that `actual` has every key and value of `stored`, at any depth, except `version`."""
    assert type(actual) is type(stored), path
    if isinstance(stored, dict):
        for key, item in stored.items():
            expected = CURRENT_VERSION if key == "version" else item
            assert_contains(actual[key], expected, f"{path}.{key}")
    elif isinstance(stored, list):
        assert len(actual) == len(stored), path
        for index, item in enumerate(stored):
            assert_contains(actual[index], item, f"{path}[{index}]")
    else:
        assert actual == stored, path


@parametrize_fixtures("*")
def test_a_fixture_keeps_every_stored_value(path):
    """If a key is missing here, give the new field a default."""
    kind, stored = get_kind(path), read_json(path)
    if kind in DOCUMENT_TYPES:
        pairs = [(load_document(path), stored)]
    else:
        pairs = [(from_json(json.dumps(item), LIST_ITEM_TYPES[kind]), item) for item in stored]
    assert pairs
    for value, stored_item in pairs:
        assert_contains(to_dict(value), stored_item)
        assert from_dict(stored_item, type(value)) == value
        assert from_json(to_json(value), type(value)) == value


@parametrize_fixtures("game")
def test_a_stored_game_fits_the_schema_of_its_format(path):
    version = path.parent.name.removeprefix("format-")
    load_schema_validator(version).validate(read_json(path))


@parametrize_fixtures("view")
def test_a_stored_view_equals_that_of_its_game_or_tracker(path):
    view = load_document(path)
    expected = get_view(load_source(path), view.seat)
    if read_json(path)["version"] < 4 and expected.start and expected.start.move_number:
        # Before format 4, a tracker's view numbered its moves from its own start.
        data = to_dict(expected)
        data["start"]["move_number"] = 0
        data["move_number"] -= expected.start.move_number
        expected = from_dict(data, kw.PlayerView)
    assert view == expected


@parametrize_fixtures("tracker")
def test_a_stored_tracker_gives_its_stored_view_unless_it_needs_a_deal(path):
    tracker = load_document(path)
    view_paths = list_fixtures("view", get_stem(path))
    assert tracker.needs_deal == (not view_paths)
    if view_paths:
        assert tracker.view == get_view(load_source(path), tracker.seat)
        assert tracker.view.places == load_document(view_paths[0]).places


@parametrize_fixtures("frames")
def test_stored_frames_equal_those_of_their_game_or_tracker(path):
    source = load_source(path)
    for stored in read_json(path):
        frame = from_dict(stored, kw.Frame)
        observer = source if isinstance(source, kw.Tracker) else source.view(frame.seat)
        assert frame in observer.frames(frame.move_number - 1)


def test_a_stored_tracker_keeps_its_by():
    tracker = load_document(SAVED_DIRECTORY / "format-4" / "stated-seats.tracker.json")
    assert capture_error(tracker.replace, 1, kw.parse_action("AS")).code == "not_your_turn"


def test_an_interrupted_game_keeps_its_places():
    for kind in "tracker", "view":
        value = load_document(SAVED_DIRECTORY / "format-3" / f"kitchen.{kind}.json")
        assert (value.view if kind == "tracker" else value).places == (2, 5, 1, 4, 3)


@pytest.mark.parametrize(
    "modify",
    [
        lambda steps: steps[1:],
        lambda steps: steps[::-1],
        lambda steps: [*steps, {"step": 99, "tricks_won": None}],
        lambda steps: [*steps, {"step": 99, "tricks_won": [1, 0, 0, 0, 0]}],
        lambda steps: [{"step": 1, "tricks_won": None}, *steps],
        lambda steps: [steps[0] | {"tricks_won": [9, 0, 0, 0, 0]}, *steps[1:]],
    ],
)
def test_inconsistent_interruptions_are_rejected(modify):
    data = read_json(SAVED_DIRECTORY / "format-3" / "kitchen.tracker.json")
    with pytest.raises(kw.ParseError):
        from_dict(data | {"interruptions": modify(data["interruptions"])}, kw.Tracker)


@pytest.mark.parametrize("name", ["game", "tracker", "view", "plain view", "frame"])
def test_a_document_has_the_current_version_and_fits_its_stored_schema(name):
    """If this fails, the last release cannot read the document: increase the format version."""
    data = to_dict(SAMPLES[name][1])
    assert data["version"] == CURRENT_VERSION
    load_schema_validator(CURRENT_VERSION).validate(data)


def test_the_stored_games_use_every_option_and_every_event():
    games = [load_document(path) for path in list_fixtures("game")]
    for field in attrs.fields(kw.Rules):
        values = {getattr(game.rules, field.name) for game in games}
        minimum_count = len(type(field.default)) if isinstance(field.default, enum.Enum) else 2
        assert len(values) >= minimum_count, field.name
    assert {type(event) for game in games for event in game.events} == set(get_args(kw.Event))


@pytest.mark.parametrize("kind", [*DOCUMENT_TYPES, *LIST_ITEM_TYPES])
def test_every_kind_of_value_has_a_fixture(kind):
    assert list_fixtures(kind)


@pytest.mark.parametrize(("kind", "definition"), [("hints", "hint"), ("mistakes", "mistake")])
def test_the_fixtures_use_every_code_of_format_3(kind, definition):
    properties = load_schema_validator(3).schema["$defs"][definition]["properties"]
    stored_codes = {item["code"] for path in list_fixtures(kind) for item in read_json(path)}
    assert stored_codes >= set(properties["code"]["enum"])


def test_a_game_of_version_1_has_only_the_events_of_version_1():
    tags = load_schema_validator(1).schema["$defs"]
    for path in FORMAT_1_DIRECTORY.glob("*.game.json"):
        assert all(to_dict(event)["type"] in tags for event in load_document(path).events)


def test_a_default_start_at_round_one_is_saved_as_no_start():
    assert to_json(kw.new_game(3, seed=1, start=kw.Start(1))) == to_json(kw.new_game(3, seed=1))


def test_a_new_option_may_be_edited_into_an_old_save():
    data = to_dict(kw.new_game(3))
    data["rules"]["spare_lives"] = 2
    assert to_dict(from_dict(data | {"version": 1}, kw.GameState)) == data


# For each key that views gained in version 2, a value that is wrong before the first move.
WRONG_VALUES_BY_KEY = {
    "move_number": 3,
    "chooser": 1,
    "leader": None,
    "led_suit": "clubs",
    "had_dogs_life": [True, True],
    "spare_lives": [1, 1],
    "played": [["AS"], []],
    "voids": [["clubs"], []],
}


@pytest.mark.parametrize("key", WRONG_VALUES_BY_KEY)
def test_a_derived_key_of_a_view_may_be_missing_but_not_wrong(key):
    view = kw.new_game(2, seed=0).view(0)
    data = to_dict(view)
    del data[key]
    assert from_dict(data, kw.PlayerView) == view
    with pytest.raises(kw.ParseError, match=f"{key}: the value is inconsistent"):
        from_dict(data | {key: WRONG_VALUES_BY_KEY[key]}, kw.PlayerView)


@pytest.mark.parametrize(
    "key", ["players", "rules", "first_dealer", "seat", "hand", "history", "events"]
)
def test_a_source_key_of_a_view_is_required(key):
    data = to_dict(kw.new_game(2, seed=0).view(0))
    del data[key]
    with pytest.raises(kw.ParseError, match=f"{key}: Required key is missing"):
        from_json(json.dumps(data), kw.PlayerView)


def test_a_view_has_exactly_the_keys_of_the_stored_schema():
    properties = load_schema_validator(CURRENT_VERSION).schema["$defs"]["view"]["properties"]
    assert to_dict(load_format_1_game("standard").view(0)).keys() == properties.keys()
