"""Expansion of `type` aliases, so that the codecs see the annotations that they stand for."""

import functools
import operator
from types import GenericAlias
from typing import Annotated, Any, TypeAliasType, Union, get_args, get_origin


def expand_aliases(annotation: Any) -> Any:
    """Return `annotation` with every `type` alias, plain or generic, replaced by its value."""
    if isinstance(annotation, TypeAliasType):
        return expand_aliases(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(origin, TypeAliasType):
        substitutions = dict(zip(origin.__type_params__, arguments, strict=True))
        value = origin.__value__
        return expand_aliases(value[tuple(substitutions[each] for each in value.__parameters__)])
    if origin is Annotated:
        base_type, *metadata = arguments
        return Annotated[expand_aliases(base_type), *metadata]
    if origin is Union:
        return functools.reduce(operator.or_, map(expand_aliases, arguments))
    if isinstance(annotation, GenericAlias):
        return GenericAlias(origin, tuple(map(expand_aliases, arguments)))
    return annotation


def strip_metadata(annotation: Any) -> Any:
    """Return `annotation` without `Annotated` around it, or around the members of its union."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return strip_metadata(arguments[0])
    if origin is Union:
        return functools.reduce(operator.or_, map(strip_metadata, arguments))
    return annotation
