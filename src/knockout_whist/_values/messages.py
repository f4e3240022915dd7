"""`Message`: what the core produces instead of words. Only `text` turns one into a sentence."""

import functools
from collections.abc import Hashable
from typing import NamedTuple


class Message(NamedTuple):
    """The `id` of a template in `text/_templates/`, and a value for each of its placeholders.

    The parameters `player` and `other` are seats, `players` is a tuple of seats, and `count`
    selects the plural form. Any other value is a `Card`, a `Suit`, a nested `Message`, a tuple of
    those, or a number or string that is inserted unchanged.
    """

    id: str
    parameters: tuple[tuple[str, Hashable], ...] = ()


def build_message(message_id: str, /, **parameters: Hashable) -> Message:
    """Return the message `message_id` with `parameters`."""
    return Message(message_id, tuple(parameters.items()))


# `why_not` is called in loops, and few distinct errors occur.
@functools.lru_cache(maxsize=512)
def format_in_english(messages: tuple[Message, ...], viewer: int | None = None) -> str:
    """Return the English for `messages`, with the seat `viewer` in the second person."""
    from ..text._translator import Translator

    return Translator(viewer=viewer).format_sentences(messages)
