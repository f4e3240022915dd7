"""The base classes of the public enums and value types."""

import enum
from typing import Any, Self

from .errors import SetupError
from .notation import to_snake_case
from .validation import format_rejected_value


class LenientEnum(enum.Enum):
    """An enum whose lookup ignores case and separators, and whose repr is a Python expression."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return convert_to_member(value, cls, cls.__name__)


def convert_to_member[E: enum.Enum](value: object, enum_type: type[E], name: str) -> E:
    """Return the member of `enum_type` that the text `value` names, ignoring case and separators.

    Raises `SetupError`, naming the parameter `name`, if there is no such member.
    """
    normalized = to_snake_case(value) if isinstance(value, str) else None
    for member in enum_type:
        if member.value == normalized:
            return member
    choices = ", ".join([repr(member.value) for member in enum_type])
    raise SetupError(f"{name} must be one of {choices}, got {format_rejected_value(value)}.")


class _DataclassAttribute:
    """A descriptor that forwards to the owner's equivalent dataclass, which is built lazily."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        from ..serialization._dataclasses import build_matching_dataclass

        return getattr(build_matching_dataclass(owner), self._name)


class Jsonable:
    """A value that pydantic and dataclass-aware encoders can serialize.

    The hooks import `serialization` only when they are used.
    """

    __slots__ = ()
    __dataclass_fields__ = _DataclassAttribute()
    __dataclass_params__ = _DataclassAttribute()
    __post_init__ = _DataclassAttribute()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from ..serialization._pydantic import build_core_schema

        return build_core_schema(cls)
