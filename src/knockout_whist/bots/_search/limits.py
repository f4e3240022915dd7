"""Validation of the search limits that `SearchBot` and `evaluate` accept."""

import math
import sys
from typing import SupportsIndex

from ..._values.errors import SetupError
from ..._values.validation import build_type_error, check_int_range


def validate_iterations(iterations: SupportsIndex | None) -> int | None:
    """Return `iterations` as an `int` or `None`. Raise `SetupError` if it is less than 1."""
    if iterations is None:
        return None
    return check_int_range(iterations, "iterations", 1, sys.maxsize, "at least 1")


def validate_seconds(seconds: float | None) -> float | None:
    """Return `seconds`. Raise `SetupError` unless it is `None`, or positive and finite."""
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not hasattr(seconds, "__float__"):
        raise build_type_error("seconds", "a number", seconds)
    if not 0 < seconds < math.inf:
        raise SetupError(f"seconds must be positive and finite, got {seconds}.")
    return seconds
