"""Constant tables of integers, in the form that each build reads fastest."""

from collections.abc import Iterator
from types import BuiltinFunctionType
from typing import Final, cast

from ._native import i64


class _Entry:
    """An integer that compiled code can read without converting it from a Python object."""

    def __init__(self, value: i64) -> None:
        self.value: Final = value


class LookupTable:
    """A sequence of integers that supports only indexing and iteration.

    `librt.vecs.vec` would do the same job, but the compiled wheel would then depend on librt.
    """

    def __init__(self, values: list[int]) -> None:
        self._entries: Final = [_Entry(value) for value in values]

    def __getitem__(self, index: i64) -> i64:
        return self._entries[index].value

    def __iter__(self) -> Iterator[int]:
        return iter([entry.value for entry in self._entries])


def create_table(values: list[int]) -> LookupTable:
    """Return a table of `values`. In pure Python it is a tuple, which has the same interface."""
    return LookupTable(values) if IS_COMPILED else cast(LookupTable, tuple(values))


def create_byte_table(values: list[int]) -> bytes:
    """Return a faster table, for `values` from 0 to 255. In pure Python it is a tuple."""
    return bytes(values) if IS_COMPILED else cast(bytes, tuple(values))


IS_COMPILED: Final = isinstance(create_table, BuiltinFunctionType)
