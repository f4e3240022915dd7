"""The format as pydantic core schemas. This is imported only when pydantic asks for a schema."""

import enum
from typing import Any

from pydantic import GetJsonSchemaHandler, TypeAdapter
from pydantic_core import PydanticCustomError, PydanticSerializationUnexpectedValue, core_schema

from .._values.errors import ParseError
from .._values.validation import build_type_error
from . import _get_decoding_codec, from_dict, to_dict
from ._codecs import Codec, Schema
from ._records import RecordCodec


def build_core_schema(cls: Any) -> core_schema.CoreSchema:
    """Return a core schema that validates `cls` by `from_dict` and serializes it by `to_dict`."""

    def validate_value(data: object, _: core_schema.ValidatorFunctionWrapHandler) -> object:
        try:
            return data if type(data) is cls else from_dict(data, cls)
        except ParseError as error:
            raise PydanticCustomError("knockout_whist", "{why}", {"why": str(error)}) from None

    def serialize_value(value: Any, handler: core_schema.SerializerFunctionWrapHandler) -> object:
        if type(value) is not cls:
            # In a union, this exception makes pydantic try the next member.
            error = build_type_error("value", f"a {cls.__name__}", value)
            raise PydanticSerializationUnexpectedValue(str(error))
        return handler(to_dict(value))  # The handler applies `include` and `exclude`.

    validate_value.__name__ = cls.__name__  # A union's errors label each member with this name.
    component = _build_component_schema(_get_decoding_codec(cls))
    serializer = core_schema.wrap_serializer_function_ser_schema(
        serialize_value, schema=core_schema.any_schema(), return_schema=component
    )
    # The validator never calls its handler, so `component` only describes the value.
    return core_schema.no_info_wrap_validator_function(
        validate_value, component, serialization=serializer
    )


def _build_component_schema(codec: Codec) -> core_schema.CoreSchema:
    """Return a core schema that defines the JSON Schema of `codec`, and its `type` tag if any."""
    if isinstance(codec.value_type, enum.EnumType):
        # pydantic has its own schema for an enum, and two components must not share a name.
        return TypeAdapter[Any](codec.value_type).core_schema

    name = codec.value_type.__name__ if codec.value_type else codec.name.title()
    component_ref = f"knockout_whist.{name}"

    class Component:
        @classmethod
        def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
            if not (isinstance(codec, RecordCodec) and codec.tag):
                return core_schema.any_schema(ref=component_ref)
            # `Field(discriminator="type")` reads the tag from this field.
            tag_field = core_schema.typed_dict_field(core_schema.literal_schema([codec.tag]))
            return core_schema.typed_dict_schema(
                {"type": tag_field}, extra_behavior="allow", ref=component_ref
            )

        @classmethod
        def __get_pydantic_json_schema__(cls, _: object, handler: GetJsonSchemaHandler) -> Schema:
            return _build_json_schema(codec, handler)

    return TypeAdapter[Any](Component).core_schema


def _build_json_schema(codec: Codec, handler: GetJsonSchemaHandler) -> Schema:
    """Return the definition of `codec`, and register each named codec in it as a component."""

    def resolve_schema(nested_codec: Codec) -> Schema:
        if not nested_codec.name:
            return nested_codec.build_schema(resolve_schema)
        # The handler registers only nested schemas as components, so this one is put in a list.
        list_schema = core_schema.list_schema(_build_component_schema(nested_codec))
        reference: Schema = handler(list_schema)["items"]
        return reference

    return codec.build_definition(resolve_schema)
