"""Checking the JSON type of parsed data, which may come from a YAML or TOML library."""

from collections import UserString
from collections.abc import Mapping, Sequence
from numbers import Integral
from types import NoneType
from typing import Any, Final

from ._errors import DecodeError, format_key


class ObjectPairs(tuple[tuple[str, Any], ...]):
    """A parsed JSON object as key-value pairs. It keeps duplicate keys, and it can be hashed."""

    __slots__ = ()


_MAX_KEY_COUNT: Final = 1000
_JSON_TYPE_NAMES: Final[dict[type, str]] = {
    bool: "a boolean",
    int: "an integer",
    float: "a float",
    str: "a string",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}
# `bool` is final, so ruamel.yaml, tomlkit and NumPy each have a boolean class of their own. The
# first is a subclass of `int`, and would otherwise be accepted as a number.
_BOOLEAN_CLASS_NAMES: Final = ("ScalarBoolean", "Bool", "bool")


def get_json_type(data: object) -> type:
    """Return the built-in type that `data` stands for, or its own type if JSON has no such type."""
    data_type = type(data)
    if data_type in _JSON_TYPE_NAMES:
        return data_type
    if isinstance(data, ObjectPairs | Mapping):
        return dict
    if data_type.__name__ in _BOOLEAN_CLASS_NAMES:
        return bool
    if isinstance(data, Integral):
        return int
    if isinstance(data, float):
        return float
    if isinstance(data, str):
        return str
    is_text_or_binary = isinstance(data, UserString | bytes | bytearray | memoryview)
    return list if isinstance(data, Sequence) and not is_text_or_binary else data_type


def check_json_type(data: Any, expected_type: type) -> Any:
    """Return `data`, or raise `DecodeError` unless it stands for `expected_type`.

    A scalar is converted to exactly that type. A container is not copied, because its length has
    not been checked yet.
    """
    if type(data) is expected_type:
        return data
    actual_type = get_json_type(data)
    if actual_type is not expected_type:
        actual_name = _JSON_TYPE_NAMES.get(actual_type, actual_type.__name__)
        raise DecodeError(f"Expected {_JSON_TYPE_NAMES[expected_type]}, got {actual_name}.")
    if expected_type is str:
        return str.__str__(data)  # A subclass, such as an enum, may override `__str__`.
    return data if expected_type in (list, dict) else expected_type(data)


def copy_json_object(data: Any) -> dict[Any, Any]:
    """Return `data` as a new dict. Raise `DecodeError` unless it is an object with unique keys."""
    is_pairs = type(data) is ObjectPairs
    key_count = len(data if is_pairs else check_json_type(data, dict))
    if key_count > _MAX_KEY_COUNT:
        raise DecodeError(f"Key count {key_count} exceeds the maximum of {_MAX_KEY_COUNT}.")
    if type(data) is dict:
        return data.copy()
    entries = {}
    for key, item in data if is_pairs else data.items():
        if key in entries:
            raise DecodeError(f"Duplicate key {format_key(key)}.")
        entries[key] = item
    return entries
