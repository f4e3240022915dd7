"""`from_dict` accepts the mappings, sequences and scalar subclasses that other parsers return."""

import builtins
import enum
from collections import OrderedDict, UserDict, UserList, UserString, defaultdict, deque
from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np
import pytest
from json_samples import SAMPLES

import knockout_whist as kw
from knockout_whist.serialization import from_dict, to_dict, to_json


class QuotedString(str):
    def __str__(self):
        return f'"{super().__str__()}"'


class HexInt(int):
    pass


class ScalarBoolean(int):
    """Like ruamel.yaml's class for a boolean that has an anchor."""


CONVERTERS = {
    "OrderedDict": {dict: OrderedDict},
    "defaultdict": {dict: lambda entries: defaultdict(list, entries)},
    "immutable": {dict: getattr(builtins, "frozendict", MappingProxyType), list: tuple},
    "abstract": {dict: UserDict, list: UserList},
    "deque": {list: deque},
    "subclasses": {str: QuotedString, int: HexInt, bool: ScalarBoolean},
    "NumPy": {str: np.str_, int: np.int64, bool: np.bool, float: np.float64},
}


def convert_json(data, converters):
    """Return `data` with `converters[type(node)]` applied to each node, including the keys."""
    if type(data) is dict:
        data = {
            convert_json(key, converters): convert_json(item, converters)
            for key, item in data.items()
        }
    elif type(data) is list:
        data = [convert_json(item, converters) for item in data]
    return converters[type(data)](data) if type(data) in converters else data


@pytest.mark.parametrize("converters", CONVERTERS.values(), ids=CONVERTERS)
@pytest.mark.parametrize("name", SAMPLES)
def test_any_container_or_scalar_subclass_gives_the_same_value(name, converters):
    value_type, value = SAMPLES[name]
    loaded = from_dict(convert_json(to_dict(value), converters), value_type)
    assert (loaded, repr(loaded), to_json(loaded)) == (value, repr(value), to_json(value))


def test_a_string_enum_stands_for_its_value():
    setting = enum.Enum("Setting", {"ONCE": "once_each"}, type=str).ONCE
    assert from_dict({"dogs_life": setting}, kw.Rules).dogs_life is kw.DogsLife.ONCE_EACH


def test_a_seat_key_may_be_an_integer_as_yaml_reads_it():
    deal = kw.Deal({1: "AS"})
    assert from_dict(to_dict(deal) | {"hands": {1: ["AS"]}}, kw.Deal) == deal


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("rules", {"spare_lives": ScalarBoolean(1)}, "Expected an integer, got a boolean"),
        ("rules", {"break_trumps": HexInt(1)}, "Expected a boolean, got an integer"),
        ("game", {"version": ScalarBoolean(1)}, 'Expected a "version"'),
        ("game", {"history": [(("type", "pass"),)]}, "Expected an object, got a list"),
        ("start", {"out": b"\x02"}, "Expected a list, got bytes"),
        ("start", {"out": UserString("")}, "Expected a list, got UserString"),
        ("start", {"out": QuotedString("")}, "Expected a list, got a string"),
        ("start", {"out": {2}}, "Expected a list, got set"),
        ("start", {"out": OrderedDict()}, "Expected a list, got an object"),
        ("deal", {"hands": {1: [], "1": []}}, "Duplicate key 1"),
        ("deal", {"hands": {True: []}}, "Key must be between 0 and 6, got of type bool"),
        ("deal", {"hands": {7: []}}, "Key must be between 0 and 6, got 7"),
    ],
)
def test_no_json_type_stands_for_another(name, change, message):
    value_type, value = SAMPLES[name]
    with pytest.raises(kw.ParseError, match=message):
        from_dict(to_dict(value) | change, value_type)


@pytest.mark.parametrize(("base_class", "key"), [(Mapping, "rules"), (Sequence, "history")])
def test_an_oversized_container_is_rejected_without_reading_its_items(base_class, key):
    class Oversized(base_class):
        def __len__(self):
            return 10**9

        def __getitem__(self, index):
            pytest.fail("An item was read.")

        def __iter__(self):
            pytest.fail("The container was iterated.")

    with pytest.raises(kw.ParseError, match="1000000000 exceeds the maximum"):
        from_dict(to_dict(SAMPLES["game"][1]) | {key: Oversized()}, kw.GameState)
