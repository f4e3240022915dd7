"""The `Codec` base class, and the codecs of scalars and containers.

One codec decodes, encodes and builds the schema of one kind of value, so the three stay
consistent. Decoding never converts one JSON type to another, and stops at the first error. Every
list, object and string has a maximum length, so an invalid document costs no more to reject than a
valid one does to load.
"""

import abc
import json
import re
from collections.abc import Callable, Mapping
from typing import Any, Final, Self

from .._values.notation import to_snake_case
from .._values.ranges import Bounds
from ._errors import DecodeError, call_with_error_path, format_key, format_number
from ._json_types import check_json_type, copy_json_object, get_json_type

type Schema = dict[str, Any]
type SchemaResolver = Callable[[Codec], Schema]
"""Returns a nested codec's schema: a `$ref` if the codec is named, or else the schema itself."""


_MAX_STRING_LENGTH: Final = 1000


def build_description(docstring: str) -> Schema:
    """Return the schema's `description` keyword for `docstring`, which is empty under `-OO`."""
    return {"description": docstring.replace("`None`", "`null`")} if docstring else {}


class Codec(abc.ABC):
    """The conversion between one kind of value and its JSON.

    Attributes:
        name: The codec's key in the schema's `$defs`. Without one, its schema is inlined.
        description: The description of that definition.
        value_type: The class of the values, if this is the codec of exactly one class.
    """

    name = ""
    description = ""
    value_type: type | None = None

    def set_definition(self, name: str, description: str, value_type: type | None = None) -> Self:
        """Set `name`, `description` and `value_type`, and return the codec."""
        self.name = name
        self.description = description
        self.value_type = value_type
        return self

    @abc.abstractmethod
    def decode(self, data: Any) -> Any:
        """Return the value of the parsed JSON `data`, or raise a `KnockoutWhistError`."""

    def encode(self, value: Any) -> str:
        """Return the JSON text of `value`, with the separators that `json.dumps` uses."""
        return json.dumps(value, allow_nan=False)

    def check_player_count(self, value: Any, player_count: int) -> None:  # noqa: B027
        """Raise `DecodeError` if a seat or per-seat list in `value` contradicts `player_count`."""

    @abc.abstractmethod
    def build_schema(self, resolve: SchemaResolver) -> Schema:
        """Return the JSON Schema of `encode`'s output, calling `resolve` for each nested codec."""

    def build_definition(self, resolve: SchemaResolver) -> Schema:
        """Return the codec's entry in `$defs`: its description and `build_schema(resolve)`."""
        return build_description(self.description) | self.build_schema(resolve)


class BoolCodec(Codec):
    def decode(self, data: Any) -> Any:
        return check_json_type(data, bool)

    def encode(self, value: Any) -> str:
        return "true" if value else "false"

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {"type": "boolean"}


class StringCodec(Codec):
    def decode(self, data: Any) -> Any:
        data = check_json_type(data, str)
        length = len(data)
        if length > _MAX_STRING_LENGTH:
            raise DecodeError(
                f"String length {length} exceeds the maximum of {_MAX_STRING_LENGTH}."
            )
        return data

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {"type": "string"}


class NumberCodec(Codec):
    """A bounded `int` or `float`. An integer is a valid `float`, as JavaScript writes 1.0 as 1."""

    def __init__(self, number_type: type, bounds: Bounds) -> None:
        self._number_type = number_type
        self._bounds = bounds
        self.set_definition(bounds.name, bounds.description)
        if number_type is int:  # A view has many integers, and `json.dumps` is slow for each.
            self.encode = int.__repr__  # type: ignore[method-assign, assignment]

    def decode(self, data: Any) -> Any:
        if type(data) is not int:
            data = check_json_type(data, int if get_json_type(data) is int else self._number_type)
        minimum, maximum = self._bounds.minimum, self._bounds.maximum
        if not minimum <= data <= maximum:
            raise DecodeError(
                f"Value must be between {minimum} and {maximum}, got {format_number(data)}."
            )
        return self._number_type(data)

    def check_player_count(self, value: Any, player_count: int) -> None:
        if self._bounds.depends_on_player_count and value >= player_count:
            raise DecodeError(f"Seat must be less than players={player_count}, got {value}.")

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {
            "type": "integer" if self._number_type is int else "number",
            "minimum": self._bounds.minimum,
            "maximum": self._bounds.maximum,
        }


class BigIntCodec(Codec):
    """An integer too large for a JavaScript number, encoded as a decimal string."""

    _PATTERN: Final = re.compile("^(0|[1-9][0-9]{0,77})$")

    def decode(self, data: Any) -> Any:
        if not isinstance(data, str) or not self._PATTERN.fullmatch(data):
            # The value is a seed, so the message must not include it.
            raise DecodeError('Expected a string of decimal digits, such as "7".')
        return int(data)

    def encode(self, value: Any) -> str:
        return f'"{value}"'

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {"type": "string", "pattern": self._PATTERN.pattern}


class EnumCodec(StringCodec):
    """One of a fixed set of values, each encoded as its name.

    Args:
        values: The values, by name.
        parse: The parser of any other string. By default, case and separators are normalized.
        descriptions: The schema's description of each value, by name.
    """

    def __init__(
        self,
        values: Mapping[str, Any],
        parse: Callable[[str], Any] | None = None,
        descriptions: Mapping[str, str] | None = None,
    ) -> None:
        self._values = values
        self._parse = parse or self._parse_normalized_name
        self._descriptions = descriptions
        self.expected_names = " or ".join(values)
        encoded_by_value = {value: f'"{name}"' for name, value in values.items()}
        self.encode = encoded_by_value.__getitem__  # type: ignore[method-assign, assignment]

    def decode(self, data: Any) -> Any:
        if type(data) is str and data in self._values:
            return self._values[data]
        return self._parse(super().decode(data))

    def _parse_normalized_name(self, text: str) -> Any:
        name = to_snake_case(text)
        if name not in self._values:
            raise DecodeError(f"Expected {self.expected_names}, got {format_key(text)}.")
        return self._values[name]

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        if not self._descriptions:
            return {"type": "string", "enum": list(self._values)}
        return {
            "oneOf": [
                {"const": name, "description": self._descriptions[name]} for name in self._values
            ]
        }


class OptionalCodec(Codec):
    def __init__(self, value_codec: Codec) -> None:
        self._value_codec = value_codec

    def decode(self, data: Any) -> Any:
        return None if data is None else self._value_codec.decode(data)

    def encode(self, value: Any) -> str:
        return "null" if value is None else self._value_codec.encode(value)

    def check_player_count(self, value: Any, player_count: int) -> None:
        if value is not None:
            self._value_codec.check_player_count(value, player_count)

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {"anyOf": [resolve(self._value_codec), {"type": "null"}]}


class ListCodec(Codec):
    """A tuple whose length is within `bounds`, encoded as a list."""

    def __init__(self, item_codec: Codec, bounds: Bounds) -> None:
        self._item_codec = item_codec
        self._bounds = bounds

    def decode(self, data: Any) -> Any:
        length = len(check_json_type(data, list))
        minimum, maximum = self._bounds.minimum, self._bounds.maximum
        if length > maximum:
            raise DecodeError(f"List length {length} exceeds the maximum of {maximum}.")
        if length < minimum:
            raise DecodeError(f"List length {length} is below the minimum of {minimum}.")
        decode_item = self._item_codec.decode
        return tuple(
            [call_with_error_path(index, decode_item, item) for index, item in enumerate(data)]
        )

    def encode(self, value: Any) -> str:
        return f"[{', '.join(map(self._item_codec.encode, value))}]" if value else "[]"

    def check_player_count(self, value: Any, player_count: int) -> None:
        if self._bounds.depends_on_player_count and len(value) != player_count:
            raise DecodeError(f"List length must equal players={player_count}, got {len(value)}.")
        for item in value:
            self._item_codec.check_player_count(item, player_count)

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        # The bounds are omitted, because code generators turn them into unions of tuples.
        return {"type": "array", "items": resolve(self._item_codec)}


class SetCodec(ListCodec):
    """A frozenset, encoded as a sorted list."""

    def decode(self, data: Any) -> Any:
        return frozenset(super().decode(data))

    def encode(self, value: Any) -> str:
        return super().encode(sorted(value))


class IntKeyMapCodec(Codec):
    """A mapping whose keys are in `range(key_count)`, encoded as an object."""

    def __init__(self, key_count: int, item_codec: Codec) -> None:
        self._keys_by_name = {str(key): key for key in range(key_count)}
        self._item_codec = item_codec

    def decode(self, data: Any) -> Any:
        mapping: dict[int, Any] = {}
        for raw_key, item in copy_json_object(data).items():
            is_integer = get_json_type(raw_key) is int  # YAML reads an unquoted key as an integer.
            key = int(raw_key) if is_integer else self._keys_by_name.get(raw_key)
            if key is None or key not in self._keys_by_name.values():
                maximum = len(self._keys_by_name) - 1
                actual = format_number(int(raw_key)) if is_integer else format_key(raw_key)
                raise DecodeError(f"Key must be between 0 and {maximum}, got {actual}.")
            if key in mapping:
                raise DecodeError(f"Duplicate key {key}.")
            mapping[key] = call_with_error_path(key, self._item_codec.decode, item)
        return mapping

    def encode(self, value: Any) -> str:
        entries = [f'"{key}": {self._item_codec.encode(item)}' for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {
            "type": "object",
            "propertyNames": {"enum": list(self._keys_by_name)},
            "additionalProperties": resolve(self._item_codec),
        }
