"""The codecs of documents, which are the records that state their format version."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from .._values.ranges import Bounds
from ._codecs import NumberCodec, Schema, SchemaResolver
from ._errors import DecodeError, format_number
from ._json_types import get_json_type
from ._records import FieldSpec, RecordCodec

FORMAT_VERSION: Final = 4
"""The version of every document that is written. All earlier versions can be read."""

_VERSION_FIELD: Final = FieldSpec(
    "version",
    NumberCodec(int, Bounds(1, FORMAT_VERSION)),
    "The version of the format that this was written in.",
    lambda document: FORMAT_VERSION,
)


class DocumentCodec(RecordCodec):
    """A tagged record whose first field is `version`."""

    def __init__(self, fields: Sequence[FieldSpec], factory: Callable[..., Any], tag: str) -> None:
        def build_value(version: int, **values: Any) -> Any:
            return factory(**values)

        super().__init__([_VERSION_FIELD, *fields], build_value, tag)

    def decode_fields(self, entries: dict[Any, Any]) -> Any:
        # The version is checked first, because a newer one explains any other error.
        version = int(entries["version"]) if get_json_type(entries.get("version")) is int else 0
        if version < 1:
            raise DecodeError(f'Expected a "version": an integer between 1 and {FORMAT_VERSION}.')
        if version > FORMAT_VERSION:
            raise DecodeError(
                f"The document has a newer version ({format_number(version)}) than this release "
                f"supports ({FORMAT_VERSION}). Upgrade the library to read it."
            )
        return super().decode_fields(entries)


class SaveCodec(DocumentCodec):
    """A saved game or tracker. Only this library reads it, so its schema allows no other keys."""

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        return super().build_schema(resolve) | {"additionalProperties": False}


class ClientDocumentCodec(DocumentCodec):
    """A view or a frame. Its schema also accepts later versions, which only add keys."""

    def build_schema(self, resolve: SchemaResolver) -> Schema:
        schema = super().build_schema(resolve)
        del schema["properties"]["version"]["maximum"]
        return schema


class FrameCodec(ClientDocumentCodec):
    """A frame. It has no history to replay, so it is checked only against its player count."""

    def decode_fields(self, entries: dict[Any, Any]) -> Any:
        frame = super().decode_fields(entries)
        self.check_player_count(frame, frame.players)
        return frame

    def encode(self, value: Any) -> str:
        # A server sends many frames, so they are minified. No string in a frame contains a space.
        return super().encode(value).replace(" ", "")
