"""Any invalid document is rejected with bounded time and memory."""

import json
import sys
import tracemalloc

import pytest
from json_samples import SAMPLES, walk_json

import knockout_whist as kw
from knockout_whist import serialization
from knockout_whist.serialization import MAX_BYTES, from_dict, from_json, to_dict


def count_calls_to_reject(load, data, value_type):
    """Return the profiler's event count for a rejected load. Unlike a time, it is deterministic."""
    call_count = 0

    def count_call(*_):
        nonlocal call_count
        call_count += 1

    sys.setprofile(count_call)
    try:
        with pytest.raises(kw.ParseError) as raised:
            load(data, value_type)
    finally:
        sys.setprofile(None)
    assert len(str(raised.value)) < 400
    return call_count


def build_oversized_value(value):
    if isinstance(value, list):
        return [0.5] * 2000
    if isinstance(value, dict):
        return value | dict.fromkeys(map(str, range(7, 900)))
    return "A " * 2000


@pytest.mark.parametrize("name", SAMPLES)
def test_decoding_stops_at_the_first_error_at_any_path(name):
    value_type, value = SAMPLES[name]
    root = [to_dict(value)]
    for parent, key in walk_json(root):
        original, parent[key] = parent[key], build_oversized_value(parent[key])
        assert count_calls_to_reject(from_dict, root[0], value_type) < 8000, key
        parent[key] = original


@pytest.mark.parametrize("key", ["statuses", "places", "played", "voids"])
def test_a_per_seat_list_is_limited_to_the_maximum_player_count(key):
    view = to_dict(kw.new_game(7).view(0))
    with pytest.raises(kw.ParseError, match=f"^{key}: List length 8 exceeds the maximum of 7"):
        from_dict(view | {key: [*view[key], view[key][0]]}, kw.PlayerView)


def measure_memory_to_reject(text, value_type, message):
    tracemalloc.start()
    try:
        with pytest.raises(kw.ParseError, match=message):
            from_json(text, value_type)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("count", [13, 245])
def test_many_invalid_deals_cost_little_memory(count):
    deals = [{"hands": {}, "turn_up": None, "cut": [0] * 2000}] * count
    text = json.dumps(to_dict(kw.new_game(2)) | {"deals": deals}, separators=",:")
    message = r"^deals.*List length \d+ exceeds the maximum"
    assert measure_memory_to_reject(text, kw.GameState, message) < 10 * MAX_BYTES


@pytest.mark.parametrize("tricks", ["one", [1]])
def test_a_views_score_that_is_not_numbers_costs_little_memory(tricks):
    view = to_dict(kw.new_game(7).view(0))
    view["events"].append(to_dict(kw.RoundEnded(1, (0,) * 7)) | {"tricks_won": [0] * 6 + [tricks]})
    message = r"tricks_won\[6\]: Expected an integer"
    assert measure_memory_to_reject(json.dumps(view), kw.PlayerView, message) < MAX_BYTES


@pytest.mark.parametrize(
    "text", ["[" * 10_001, '{"":' * 10_001, "[" + "[]," * 9999 + "[]]"], ids=len
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_too_many_brackets_are_rejected_before_parsing(text, encoding, monkeypatch):
    monkeypatch.setattr(serialization, "_parse_json", None)
    with pytest.raises(kw.ParseError, match="10001 lists and objects, which exceeds the maximum"):
        from_json(text.encode(encoding), kw.GameState)


def test_nesting_that_overflows_the_parser_is_a_parse_error(monkeypatch):
    # The depth that overflows depends on the stack size, so the parser is also mocked.
    def raise_recursion_error(*args, **kwargs):
        raise RecursionError

    with pytest.raises(kw.ParseError):
        from_json("[" * 5000 + "]" * 5000, kw.GameState)
    monkeypatch.setattr(serialization, "_parse_json", raise_recursion_error)
    with pytest.raises(kw.ParseError, match="nested too deeply"):
        from_json(b"[]", kw.GameState)


def test_the_limits_are_exactly_as_documented():
    assert from_json('"AS"'.ljust(1_000_000), kw.Card) == from_dict("AS".ljust(1000), kw.Card)
    for text, message in [
        ('"AS"'.ljust(1_000_001), "over the limit"),
        ('"' + "♠" * 333_333 + '"', "over the limit"),
        (json.dumps("AS".ljust(1001)), "String length 1001 exceeds the maximum of 1000"),
        ("[" + "[]," * 9998 + "[]]", "Expected a string, got a list"),
    ]:
        with pytest.raises(kw.ParseError, match=message):
            from_json(text, kw.Card)
