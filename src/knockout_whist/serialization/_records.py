"""The codecs of records (objects with fixed keys), of tagged unions, and of lists of moves."""

import functools
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from .._values.actions import ACTIONS
from .._values.ranges import Bounds
from ._codecs import Codec, EnumCodec, ListCodec, Schema, SchemaResolver, build_description
from ._errors import DecodeError, call_with_error_path, format_key
from ._json_types import ObjectPairs, copy_json_object


class FieldSpec(NamedTuple):
    """One field of a record. Every field is always encoded.

    Attributes:
        name: The field's key in the JSON object.
        codec: The codec of the field's value.
        description: The field's description in the schema.
        get_value: Returns the field's value, given the record.
        default: The value that a missing key stands for, or `attrs.NOTHING`.
        is_derived: Whether the other fields determine this one, so that input may omit it.
    """

    name: str
    codec: Codec
    description: str
    get_value: Callable[[Any], Any]
    default: Any = attrs.NOTHING
    is_derived: bool = False

    @property
    def has_default(self) -> bool:
        return self.default is not attrs.NOTHING

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        """Return the field's schema, with its description and default."""
        schema = resolve(self.codec)
        annotations = build_description(self.description)
        if self.has_default:
            annotations["default"] = json.loads(self.codec.encode(self.default))
        if annotations and "$ref" in schema:
            # Given keywords beside a `$ref`, code generators copy the type or lose its name.
            schema = {"anyOf": [schema]}
        return annotations | schema


class RecordCodec(Codec):
    """An object with fixed keys.

    Args:
        fields: The fields, in the order that they are encoded.
        factory: Builds the value, given the decoded fields as keyword arguments.
        tag: The value of the object's `type` key, if it has one.
    """

    def __init__(
        self, fields: Sequence[FieldSpec], factory: Callable[..., Any], tag: str = ""
    ) -> None:
        self.tag = tag
        self.field_decoders = {field.name: field.codec.decode for field in fields}
        self._fields = fields
        self._factory = factory
        self._tag_codec = EnumCodec({tag: self})
        self._required_keys = [
            field.name for field in fields if not field.has_default and not field.is_derived
        ]
        self._field_encoders = [(field.get_value, field.codec.encode) for field in fields]
        entries = [f'"type": "{tag}"'] if tag else []
        entries += [f'"{field.name}": %s' for field in fields]
        self._template = "{" + ", ".join(entries) + "}"

    def decode(self, data: Any) -> Any:
        entries = copy_json_object(data)
        if self.tag:
            _pop_tag(entries, self._tag_codec)
        return self.decode_fields(entries)

    def decode_fields(self, entries: dict[Any, Any]) -> Any:
        """Return the value of `entries`, an object without its tag, which is decoded in place."""
        for key, item in entries.items():
            if key not in self.field_decoders:
                raise DecodeError(f"Unknown key {format_key(key)}.")
            entries[key] = call_with_error_path(key, self.field_decoders[key], item)
        for key in self._required_keys:
            if key not in entries:
                raise DecodeError("Required key is missing.", f".{key}")
        return self._factory(**entries)

    def encode(self, value: Any) -> str:
        return self._template % tuple(
            [encode(get_value(value)) for get_value, encode in self._field_encoders]
        )

    def check_player_count(self, value: Any, player_count: int) -> None:
        for field in self._fields:
            check = functools.partial(field.codec.check_player_count, player_count=player_count)
            call_with_error_path(field.name, check, field.get_value(value))

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        tag_property = {"type": {"type": "string", "const": self.tag}} if self.tag else {}
        properties = {field.name: field.build_schema(resolve) for field in self._fields}
        # Derived fields count as required, so that generated client types can rely on them.
        required_keys = [field.name for field in self._fields if not field.has_default]
        # Other keys are allowed, so that a client accepts the keys that a later release adds.
        return {
            "type": "object",
            "properties": tag_property | properties,
            "required": [*tag_property, *required_keys],
        }


class TaggedUnionCodec(Codec):
    """One of several records, discriminated by the `type` key."""

    def __init__(self, codecs_by_type: dict[type, RecordCodec]) -> None:
        self._codecs_by_type = codecs_by_type
        self._tag_codec = EnumCodec({codec.tag: codec for codec in codecs_by_type.values()})

    def decode(self, data: Any) -> Any:
        entries = copy_json_object(data)
        return _pop_tag(entries, self._tag_codec).decode_fields(entries)

    def encode(self, value: Any) -> str:
        return self._codecs_by_type[type(value)].encode(value)

    def check_player_count(self, value: Any, player_count: int) -> None:
        self._codecs_by_type[type(value)].check_player_count(value, player_count)

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return {"oneOf": [resolve(codec) for codec in self._codecs_by_type.values()]}


def _pop_tag(entries: dict[Any, Any], tag_codec: EnumCodec) -> Any:
    """Remove `type` from `entries`, and return the record codec that `tag_codec` maps it to."""
    if "type" not in entries:
        raise DecodeError(f'Expected a "type": {tag_codec.expected_names}.')
    return call_with_error_path("type", tag_codec.decode, entries.pop("type"))


class MoveListCodec(ListCodec):
    """A list of moves. There are only 57 actions, so both directions use lookup tables."""

    def __init__(self, move_codec: Codec, bounds: Bounds) -> None:
        super().__init__(move_codec, bounds)
        # The tables omit resignations: a lookup would accept a seat of `true` or `1.0` as 1.
        self._encoded_by_move = {action._move: move_codec.encode(action) for action in ACTIONS}
        self._actions_by_pairs = {
            tuple(json.loads(move_codec.encode(action)).items()): action for action in ACTIONS
        }

    def decode(self, data: Any) -> Any:
        is_nonempty_list = type(data) is list and 0 < len(data) <= self._bounds.maximum
        if is_nonempty_list and type(data[0]) in (dict, ObjectPairs):
            with suppress(KeyError, TypeError):  # The general decoder handles every other item.
                pairs = map(tuple, map(dict.items, data)) if type(data[0]) is dict else data
                return tuple(map(self._actions_by_pairs.__getitem__, pairs))
        return super().decode(data)

    def encode(self, value: Any) -> str:
        encoded_moves = [
            self._encoded_by_move.get(move._move) or self._item_codec.encode(move) for move in value
        ]
        return f"[{', '.join(encoded_moves)}]"
