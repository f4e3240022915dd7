"""The JSON format: each type's codec, derived from its annotations and docstrings.

A new field needs no edit here. Give it a default that is valid for its annotation, and documents
without the key load with that default. A new property of a view needs no edit either.
"""

import enum
import functools
import inspect
import operator
import re
from collections.abc import Mapping
from types import NoneType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from .. import DECK, Card, CardPlayed, Deal, Event, Frame, SetupError, Start, Suit, Tracker
from .._engine.seats import MAX_PLAYERS
from .._game.state import GameState, PlayerView
from .._values import docstrings
from .._values.actions import ACTIONS, Action, Resign
from .._values.advice import Evaluation, Hint, Mistake
from .._values.ranges import MAX_LIST_LENGTH, Bounds, Seed
from .._values.rules import Rules
from ._annotations import expand_aliases
from ._codecs import (
    BigIntCodec,
    BoolCodec,
    Codec,
    EnumCodec,
    IntKeyMapCodec,
    ListCodec,
    NumberCodec,
    OptionalCodec,
    SetCodec,
    StringCodec,
)
from ._documents import ClientDocumentCodec, FrameCodec, SaveCodec
from ._errors import DecodeError, copy_code
from ._game_loading import GAME_KEYS, load_game
from ._records import FieldSpec, MoveListCodec, RecordCodec, TaggedUnionCodec
from ._tracker_loading import (
    TRACKER_KEYS,
    Interruption,
    StatedSeats,
    list_interruptions,
    list_stated_seats,
    load_tracker,
)
from ._view_loading import VIEW_SOURCE_KEYS, load_view

TAGGED_TYPES: Final = get_args(Action | Resign | Event | GameState | PlayerView | Frame | Tracker)
"""The classes whose JSON has a `type` key, and which can therefore be members of a union."""
UNTAGGED_TYPES: Final = (Rules, Deal, Start, Hint, Evaluation, Mistake, Card)
SERIALIZABLE_TYPES: Final = frozenset(TAGGED_TYPES + UNTAGGED_TYPES)

_UNSERIALIZED_VIEW_PROPERTIES: Final = ("is_over", "unseen")
_PROPERTY_DEFAULTS: Final = {"start": None, "discarded": ()}
_ENCODER_CACHE_SIZE: Final = 512

# The name and the description of each union that the schema defines.
_UNION_DEFINITIONS: Final[dict[Any, tuple[str, str]]] = {
    Action: ("action", "What a player can do on their turn."),
    Action | Resign: ("move", "An action, or a resignation."),
    Event: ("event", "Something that happened, which every seat may know."),
}


class _RulesCodec(RecordCodec):
    """The codec of `Rules`, which is what a settings form posts."""

    def decode_fields(self, entries: dict[Any, Any]) -> Any:
        try:
            return super().decode_fields(entries)
        except DecodeError as error:
            # The constructor rejects the same values, with a code and a sentence for the player.
            try:
                Rules(**entries)
            except SetupError as setup_error:
                copy_code(setup_error, error)
            except TypeError:
                pass  # A wrong key or type is the programmer's mistake, and has no code.
            raise


@functools.cache
def get_codec(value_type: Any) -> Codec:
    """Return the codec of `value_type`, which is a class or a union of tagged classes."""
    if members := get_args(value_type):
        # Equal unions share a cache entry, so the order must not depend on how one was written.
        codecs_by_type: dict[type, Any] = {
            member: get_codec(member) for member in TAGGED_TYPES if member in members
        }
        name, description = _UNION_DEFINITIONS.get(value_type, ("", ""))
        return TaggedUnionCodec(codecs_by_type).set_definition(name, description)
    snake_case_name = re.sub(r"\B(?=[A-Z])", "_", value_type.__name__).lower()
    name = {GameState: "game", PlayerView: "view"}.get(value_type, snake_case_name)
    # After its first sentence, a class's docstring is specific to Python.
    description = re.split(r"(?<=\.) ", docstrings.get_summary(value_type))[0]
    return _build_class_codec(value_type, name).set_definition(name, description, value_type)


def _build_class_codec(cls: Any, name: str) -> Codec:
    """Return a new codec for `cls`. If the class is tagged, `name` is its tag."""
    if cls is Card:
        return EnumCodec({str(card): card for card in DECK}, Card.parse)
    if issubclass(cls, enum.Enum):
        return _build_enum_codec(cls)
    if cls is GameState:
        fields = [_build_property_field(GameState, key) for key in GAME_KEYS]
        return SaveCodec(fields, load_game, name)
    if cls is Tracker:
        return SaveCodec(_build_tracker_fields(), load_tracker, name)
    if cls is PlayerView:
        return ClientDocumentCodec(_build_view_fields(), load_view, name)
    fields = [_build_attrs_field(cls, field) for field in attrs.fields(cls) if field.init]
    if cls is Frame:
        return FrameCodec(fields, cls, name)
    tag = name if cls in TAGGED_TYPES else ""
    if cls in (Rules, CardPlayed):
        codec_class = _RulesCodec if cls is Rules else RecordCodec
        return _memoize_encoder(codec_class(fields, functools.lru_cache(cls), tag))
    return RecordCodec(fields, cls, tag)


def _build_enum_codec(cls: type[enum.Enum]) -> Codec:
    descriptions = {
        cls[member_name].value: description
        for member_name, description in docstrings.parse_attributes(cls).items()
    }
    parse = Suit.parse if cls is Suit else None
    return EnumCodec({member.value: member for member in cls}, parse, descriptions)


def _memoize_encoder(codec: Codec) -> Codec:
    """Add an LRU cache to `codec.encode`, for values that recur often, and return `codec`."""
    codec.encode = functools.lru_cache(_ENCODER_CACHE_SIZE)(codec.encode)  # type: ignore[method-assign]
    return codec


def _build_tracker_fields() -> list[FieldSpec]:
    interruptions_field = FieldSpec(
        "interruptions",
        _build_annotation_codec(tuple[Interruption, ...], "Tracker.interruptions"),
        "Each score, and each resignation between rounds.",
        list_interruptions,
        default=(),
    )
    by_field = FieldSpec(
        "by",
        _build_annotation_codec(StatedSeats, "Tracker.by"),
        "For each deal, move and score in order, the `chooser` or `by` that it was entered with, "
        "or `None`. It is empty if no step had one.",
        list_stated_seats,
        default=(),
    )
    property_fields = [_build_property_field(Tracker, key) for key in TRACKER_KEYS]
    return [*property_fields, interruptions_field, by_field]


def _build_view_fields() -> list[FieldSpec]:
    """Return the fields that determine a view, then its derived fields in alphabetical order."""
    source_keys = [*VIEW_SOURCE_KEYS, "events"]
    properties = inspect.getmembers(PlayerView, lambda member: isinstance(member, property))
    all_keys = {"legal_actions", *(name for name, _ in properties)}
    derived_keys = sorted(all_keys.difference(source_keys, _UNSERIALIZED_VIEW_PROPERTIES))
    return [
        _build_property_field(PlayerView, key, is_derived=key in derived_keys)
        for key in source_keys + derived_keys
    ]


def _build_property_field(cls: type, name: str, *, is_derived: bool = False) -> FieldSpec:
    """Return the field for `name`, which is a property of `cls` or a method with no arguments."""
    member = getattr(cls, name)
    getter: Any = member.fget if isinstance(member, property) else member
    annotation = get_type_hints(getter, include_extras=True)["return"]
    codec = _build_annotation_codec(annotation, getter.__qualname__)
    default = _PROPERTY_DEFAULTS.get(name, attrs.NOTHING)
    return FieldSpec(name, codec, _describe_member(getter), getter, default, is_derived)


def _describe_member(member: Any) -> str:
    """Return the docstring summary of a property or method as a noun phrase, for the schema."""
    summary = docstrings.get_summary(member).removeprefix("Return ")
    return summary[:1].upper() + summary[1:]


def _build_attrs_field(cls: Any, attribute: attrs.Attribute[Any]) -> FieldSpec:
    """Return the field for `attribute` of the attrs class `cls`."""
    name = attribute.alias
    if valid_range := attribute.metadata.get("range"):
        codec: Codec = NumberCodec(int, Bounds(valid_range[0], valid_range[-1]))
    else:
        codec = _build_annotation_codec(attribute.type, f"{cls.__name__}.{name}")
    description = docstrings.parse_attributes(cls).get(name, "")
    if cls is Frame and not description and hasattr(PlayerView, name):
        description = _describe_member(getattr(PlayerView, name))
    getter = operator.attrgetter(attribute.name)
    return FieldSpec(name, codec, description, getter, attribute.default)


def _build_annotation_codec(annotation: Any, field_name: str) -> Codec:
    """Return the codec for `annotation`.

    Raises `TypeError`, naming `field_name`, if the annotation has a number without bounds.
    """
    annotation = expand_aliases(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in (int, float):
        raise TypeError(
            f"{field_name} has a number with no range. Use a type from _values/ranges.py."
        )
    if annotation is bool:
        return BoolCodec()
    if annotation is str:
        return StringCodec()
    if annotation == expand_aliases(Seed):
        return BigIntCodec()
    if origin is Annotated:
        base_type, bounds = arguments
        if base_type in (int, float):
            return NumberCodec(base_type, bounds)
        codec = ListCodec(_build_annotation_codec(get_args(base_type)[0], field_name), bounds)
        return _memoize_encoder(codec) if bounds.depends_on_player_count else codec
    if origin is Literal:
        return EnumCodec({literal: literal for literal in arguments})
    if origin is Union and NoneType in arguments:
        members = [member for member in arguments if member is not NoneType]
        value_annotation = functools.reduce(operator.or_, members)
        return OptionalCodec(_build_annotation_codec(value_annotation, field_name))
    if origin is Mapping:
        return IntKeyMapCodec(MAX_PLAYERS, _build_annotation_codec(arguments[1], field_name))
    if origin is frozenset:
        enum_type = arguments[0]
        return SetCodec(get_codec(enum_type), Bounds(0, len(enum_type)))
    if origin is tuple:
        item_type = arguments[0]
        max_length = {Card: len(DECK), Action: len(ACTIONS)}.get(item_type, MAX_LIST_LENGTH)
        codec_class = MoveListCodec if item_type in (Action, Action | Resign) else ListCodec
        return codec_class(_build_annotation_codec(item_type, field_name), Bounds(0, max_length))
    return get_codec(annotation)
