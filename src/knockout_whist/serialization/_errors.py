"""Decoding errors, and the helpers that add their location in the document."""

import reprlib
from collections.abc import Callable
from typing import Any, Final

from .._values.errors import IllegalActionError, KnockoutWhistError, ParseError

_MAX_DISPLAYED_BITS: Final = 16


class DecodeError(KnockoutWhistError):
    """Data that a codec rejects. `path` locates it, as in `.history[0].card`."""

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(f"{path.lstrip('.')}: {reason}" if path else reason)
        self.reason = reason
        self.path = path


def copy_code[E: KnockoutWhistError](cause: KnockoutWhistError, error: E) -> E:
    """Return `error`, with the code and the player's sentence of an invalid setting or card.

    An illegal move in a document is corrupt data, so its code is not copied.
    """
    if not isinstance(cause, IllegalActionError):
        error.code, error._messages = cause.code, cause._messages
    return error


def call_with_error_path(key_or_index: str | int, function: Callable[[Any], Any], item: Any) -> Any:
    """Return `function(item)`, or raise a `DecodeError` whose path starts with `key_or_index`."""
    try:
        return function(item)
    except KnockoutWhistError as error:
        inner = error if isinstance(error, DecodeError) else DecodeError(str(error))
        segment = f"[{key_or_index}]" if isinstance(key_or_index, int) else f".{key_or_index}"
        raise copy_code(error, DecodeError(inner.reason, segment + inner.path)) from None


def call_with_error_prefix[T](
    prefix: str, function: Callable[..., T], /, *args: Any, **kwargs: Any
) -> T:
    """Return `function(*args, **kwargs)`, or raise a `ParseError` that starts with `prefix`."""
    try:
        return function(*args, **kwargs)
    except KnockoutWhistError as error:
        raise build_prefixed_error(prefix, error) from None


def build_prefixed_error(prefix: str, error: KnockoutWhistError) -> ParseError:
    """Return a `ParseError` whose message is `prefix`, followed by that of `error`."""
    reason = str(error)
    starts_with_card = reason[1].isupper()  # such as "AS", which must keep its case
    if not starts_with_card:
        reason = reason[0].lower() + reason[1:]
    return copy_code(error, ParseError(f"{prefix}: {reason}"))


def format_key(key: object) -> str:
    """Return `key` for an error message: a truncated repr of a string, or else its type."""
    return reprlib.repr(key) if isinstance(key, str) else f"of type {type(key).__name__}"


def format_number(number: float) -> str:
    """Return `number` for an error message. A large integer may be a seed, so it is not shown."""
    if isinstance(number, int) and number.bit_length() > _MAX_DISPLAYED_BITS:
        return f"an integer of {number.bit_length()} bits"
    return repr(number)
