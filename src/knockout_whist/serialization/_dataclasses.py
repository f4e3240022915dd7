"""Dataclass metadata for the attrs values, so that FastAPI reads them from the request body.

FastAPI treats any class that is not a pydantic model, a container or a dataclass as a query
parameter. Without this, it would ignore the body that was posted for `rules: Rules = Rules()`.
"""

import dataclasses
import functools
from typing import Any

import attrs

from .._values.cards import Card
from ._annotations import expand_aliases


@functools.cache
def build_matching_dataclass(cls: type) -> type:
    """Return a dataclass with the same fields as `cls`.

    Raises `AttributeError` if `cls` is not an attrs class, or is `Card`, which belongs in a query.
    """
    if issubclass(cls, Card) or not attrs.has(cls):
        raise AttributeError(f"{cls.__name__} is not a dataclass.")
    fields = []
    for attribute in attrs.fields(cls):
        default = dataclasses.MISSING if attribute.default is attrs.NOTHING else attribute.default
        field = dataclasses.field(default=default, init=attribute.init)
        fields.append((attribute.name, expand_aliases(attribute.type), field))
    return dataclasses.make_dataclass(
        cls.__name__, fields, namespace={"__post_init__": _validate_fields}, frozen=True, repr=False
    )


def _validate_fields(value: Any) -> None:
    """Run the constructor of `value`, for decoders that set its fields without calling it."""
    fields = attrs.fields(type(value))
    value.__init__(**{field.alias: getattr(value, field.name) for field in fields if field.init})
