"""Argument validation that every entry point shares.

Error messages end up in logs, so they never include a value that could be a seed or a hand.
"""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, Final, SupportsIndex

from .errors import SetupError, SetupErrorCode, build_setup_error

_MAX_REPORTED_DIGITS: Final = 6


def _get_type_name(value: object) -> str:
    """Return the name of the type of `value`, prefixed by its package if that is third-party."""
    value_type = type(value)
    package = value_type.__module__.partition(".")[0]
    if package in ("builtins", "knockout_whist"):
        return value_type.__name__
    return f"{package}.{value_type.__name__}"


def format_rejected_value(value: object) -> str:
    """Return a short description of `value` for an error message.

    A long integer is omitted, because it may be a seed that was passed to the wrong parameter. Any
    object but an integer, a string or `None` is described by its type, because it may hold cards.
    """
    if isinstance(value, int) and abs(value) >= 10**_MAX_REPORTED_DIGITS:
        return f"an integer of more than {_MAX_REPORTED_DIGITS} digits"
    if value is None or isinstance(value, int | str):
        return reprlib.repr(value)
    return f"a value of type {_get_type_name(value)}"


def build_type_error(name: str, expected: str, value: object) -> TypeError:
    """Return the error for parameter `name`. It gives the type of `value`, and never the value."""
    return TypeError(f"{name} must be {expected}, not {_get_type_name(value)}.")


def check_type[T](value: T, expected_type: Any, name: str, expected: str = "") -> T:
    """Return `value`, or raise `TypeError` if it is not an instance of `expected_type`.

    The message names the parameter `name`, and describes the type as `expected` if that is given.
    """
    if not isinstance(value, expected_type):
        raise build_type_error(name, expected or f"a {expected_type.__name__}", value)
    return value


def check_exact_type[T](value: T, expected_type: type, name: str) -> T:
    """Return `value`, or raise `TypeError` unless its type is exactly `expected_type`.

    A subclass is rejected because its extra attributes would be lost when the game is saved.
    """
    if type(value) is not expected_type:
        check_type(value, expected_type, name)
        raise TypeError(
            f"{name} must be exactly a {expected_type.__name__}, "
            f"not the subclass {type(value).__name__}, which cannot be serialized. "
            "Store your own settings in a separate object."
        )
    return value


def convert_to_int(value: SupportsIndex, name: str) -> int:
    """Return `value` as a built-in `int`. Raises `TypeError` for a `bool` or a non-integer."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise build_type_error(name, "an integer", value)
    return int(operator.index(value))


def check_int_range(
    value: SupportsIndex,
    name: str,
    minimum: int,
    maximum: int,
    range_description: str = "",
    code: SetupErrorCode | None = None,
) -> int:
    """Return `value` as a built-in `int` between `minimum` and `maximum` inclusive.

    Raises `TypeError` for a non-integer, and `SetupError` for a value out of range. That message
    gives the parameter `name`, the value and the range, or `range_description` if there is one.
    Pass a `code` if a player chooses the value.
    """
    if type(value) is not int:
        value = convert_to_int(value, name)
    if not minimum <= value <= maximum:
        expected = range_description or f"between {minimum} and {maximum}"
        technical_text = f"{name} must be {expected}, got {format_rejected_value(value)}."
        if code is None:
            raise SetupError(technical_text)
        raise build_setup_error(code, technical_text, minimum=minimum, maximum=maximum)
    return value


def check_per_seat_ints(
    values: Iterable[Any],
    name: str,
    minimum: int,
    maximum: int,
    *,
    allow_none: bool = False,
    code: SetupErrorCode | None = None,
) -> tuple[Any, ...]:
    """Return `values`, which are in seat order, as integers between `minimum` and `maximum`.

    With `allow_none`, an item can also be `None`. Raises `TypeError` for a mapping or a set, and
    otherwise as `check_int_range` does. The caller checks the length.
    """
    if not isinstance(values, Iterable) or isinstance(values, Mapping | set | frozenset):
        raise build_type_error(name, "a list with a number for each seat", values)
    validated: list[int | None] = []
    for seat, value in enumerate(values):
        if value is None and allow_none:
            validated.append(None)
        else:
            validated.append(check_int_range(value, f"{name}[{seat}]", minimum, maximum, code=code))
    return tuple(validated)
