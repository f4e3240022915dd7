"""JSON for the library's values, and its schema.

A state's JSON holds the seed, so keep it on the server. The JSON of a view or a frame is safe to
send to its player.
"""

# This package may import only the core.
import json
from types import UnionType
from typing import TYPE_CHECKING, Any, Final, cast, get_args, get_origin, overload

from .. import Action, Card, Event, Frame, GameState, PlayerView, Resign, Rules, Start, Tracker
from .._values.base import Jsonable
from .._values.errors import KnockoutWhistError, ParseError
from .._values.validation import build_type_error, check_type
from ._annotations import expand_aliases, strip_metadata
from ._codecs import Codec, Schema
from ._documents import FORMAT_VERSION
from ._errors import copy_code
from ._format import SERIALIZABLE_TYPES, TAGGED_TYPES, UNTAGGED_TYPES, get_codec
from ._json_types import ObjectPairs
from ._records import RecordCodec
from ._view_loading import try_load_canonical_view

if TYPE_CHECKING:
    from typing_extensions import TypeForm
else:
    # Python 3.14 has no `typing.TypeForm`, and `get_type_hints` needs the name at run time.
    type TypeForm[T] = type[T] | UnionType

__all__ = ["MAX_BYTES", "from_dict", "from_json", "schema", "to_dict", "to_json"]

MAX_BYTES: Final = 1_000_000
"""The maximum size of the input to `from_json`, in bytes."""

# The longest game's view has about 1,500 lists and objects. A megabyte of them is slow to parse.
_MAX_CONTAINERS: Final = 10_000
_SERIALIZABLE_TYPE_NAMES: Final = (
    "GameState, PlayerView, Frame, Tracker, Action, Resign, Event, Rules, Deal, Start, Hint, "
    "Evaluation, Mistake or Card"
)
_parse_json: Final = json.JSONDecoder(object_pairs_hook=ObjectPairs).decode


@overload
def to_dict(value: Card) -> str: ...  # type: ignore[overload-overlap]
@overload
def to_dict(value: GameState | Jsonable) -> dict[str, Any]: ...
def to_dict(value: GameState | Jsonable) -> Any:
    """Return `value` as plain dicts, lists, strings, numbers, booleans and `None`.

    Raises:
        TypeError: If `value` has no JSON representation.
    """
    return json.loads(to_json(value))


def to_json(value: GameState | Jsonable) -> str:
    """Return `value` as one line of ASCII JSON, in the current version of the format.

    Raises:
        TypeError: If `value` has no JSON representation.
    """
    value_type: type = type(value)
    if value_type not in SERIALIZABLE_TYPES:
        raise build_type_error("value", f"a {_SERIALIZABLE_TYPE_NAMES}", value)
    return get_codec(value_type).encode(value)


def from_dict[T](data: object, type: TypeForm[T]) -> T:
    """Return the value that `data` represents.

    Args:
        data: The output of `to_dict`, from this or an earlier release. Any mapping can stand for
            a dict, and any sequence except text and bytes for a list.
        type: The value's class, or a union such as `Action`, `Event` or `Action | Resign`.

    Raises:
        ParseError: If `data` is invalid. The message gives the location and the reason.
        TypeError: If `type` has no JSON representation.
    """
    try:
        value: T = _get_decoding_codec(type).decode(data)
    except KnockoutWhistError as error:
        raise copy_code(error, ParseError(str(error))) from None
    return value


def from_json[T](text_or_bytes: str | bytes, type: TypeForm[T]) -> T:
    """Return the value that the JSON `text_or_bytes` represents.

    Args:
        text_or_bytes: The output of `to_json`, from this or an earlier release. Bytes may be UTF-8,
            UTF-16 or UTF-32.
        type: The value's class, or a union such as `Action`, `Event` or `Action | Resign`.

    Raises:
        ParseError: If the input is invalid or too large. The message gives the reason.
        TypeError: If the input is not `str` or `bytes`, or `type` has no JSON representation.
    """
    text = check_type(text_or_bytes, (str, bytes, bytearray), "text_or_bytes", "str or bytes")
    _check_input_size(text)
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
        if type is PlayerView:
            view_codec = cast(RecordCodec, get_codec(PlayerView))
            if view := try_load_canonical_view(text, view_codec):
                return cast(T, view)
        data = _parse_json(text.removeprefix("\ufeff"))
    except RecursionError:
        raise ParseError("The JSON is nested too deeply.") from None
    except ValueError as error:
        raise ParseError(f"The input is not valid JSON: {error}.") from None
    return from_dict(data, type)


def schema() -> dict[str, Any]:
    """Return a JSON Schema, draft 2020-12, of everything that `to_json` writes."""
    definitions: dict[str, Schema] = {}

    def resolve_schema(codec: Codec) -> Schema:
        if not codec.name:
            return codec.build_schema(resolve_schema)
        if codec.name not in definitions:
            definitions[codec.name] = codec.build_definition(resolve_schema)
        return {"$ref": f"#/$defs/{codec.name}"}

    def build_root_schema(root_type: Any) -> Schema:
        reference = resolve_schema(get_codec(root_type))
        if root_type not in (Rules, Start):
            return reference
        # These have no `type` and at most one required key, so they would match an invalid view.
        return {"allOf": [reference], "unevaluatedProperties": False}

    root_types = (GameState, PlayerView, Frame, Tracker, Action, Resign, Event, *UNTAGGED_TYPES)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Knockout Whist",
        "description": f"Any value in version {FORMAT_VERSION} of the knockout-whist format.",
        "anyOf": [build_root_schema(root_type) for root_type in root_types],
        "$defs": dict(sorted(definitions.items())),
    }


def _check_input_size(text: str | bytes) -> None:
    """Raise `ParseError` if `text` exceeds `MAX_BYTES` or `_MAX_CONTAINERS`."""
    encoded = text[: MAX_BYTES + 1].encode(errors="replace") if isinstance(text, str) else text
    if len(encoded) > MAX_BYTES:
        raise ParseError("The JSON is over the limit of 1 MB.")
    if len(encoded) > _MAX_CONTAINERS:
        container_count = encoded.count(b"[") + encoded.count(b"{")
        if container_count > _MAX_CONTAINERS:
            raise ParseError(
                f"The JSON has {container_count} lists and objects, "
                f"which exceeds the maximum of {_MAX_CONTAINERS}."
            )


def _get_decoding_codec(value_type: Any) -> Codec:
    """Return the codec for the `type` argument of `from_dict`, or raise `TypeError`."""
    if not _is_decodable(value_type):  # Aliases are rare, so expansion is off the usual path.
        value_type = strip_metadata(expand_aliases(value_type))
        if not _is_decodable(value_type):
            raise _build_unsupported_type_error(value_type)
    return get_codec(value_type)


def _build_unsupported_type_error(value_type: Any) -> TypeError:
    """Return the error for a `type` argument that `_is_decodable` rejects."""
    if isinstance(value_type, UnionType):
        member = next(each for each in get_args(value_type) if each not in TAGGED_TYPES)
        return TypeError(
            'Each member of a union must be a class whose JSON has a "type" key, such as an action '
            f"or an event, got {getattr(member, '__name__', member)}."
        )
    # With the arguments swapped, anything but a type could be a document with a seed.
    is_type = isinstance(get_origin(value_type) or value_type, type)
    actual = repr(value_type) if is_type else f"an instance of {type(value_type).__name__}"
    return TypeError(f"type must be {_SERIALIZABLE_TYPE_NAMES}, got {actual}.")


def _is_decodable(value_type: Any) -> bool:
    """Return whether `value_type` is a serializable class or a union of tagged classes."""
    if isinstance(value_type, type):
        return value_type in SERIALIZABLE_TYPES
    return isinstance(value_type, UnionType) and set(get_args(value_type)).issubset(TAGGED_TYPES)
