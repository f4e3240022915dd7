"""`Translator`, which is the one place where a message becomes words.

docs/how-to/languages.md describes the syntax of a template.
"""

import functools
import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, SupportsIndex

from .._engine.seats import MAX_PLAYERS
from .._values.cards import Card, Suit
from .._values.errors import SetupError
from .._values.messages import Message
from .._values.rules import validate_seat
from .._values.validation import build_type_error, check_type
from ._catalogs import Language, get_translations
from ._templates import TEMPLATES
from ._unicode import sanitize_name

_SECOND_PERSON_NAME: Final = "You"


class Translator:
    """Formats messages for one call of a public function, whose arguments it validates.

    Args:
        names: A name for each seat, or `None` to number the seats.
        language: The code of a shipped catalog, or a catalog.
        viewer: The seat to word in the second person.
        player_count: The exclusive upper bound of `viewer`.
    """

    def __init__(
        self,
        names: Sequence[str] | None = None,
        language: Language = "en",
        viewer: SupportsIndex | None = None,
        player_count: int = MAX_PLAYERS,
    ) -> None:
        if isinstance(names, str) or not (names is None or hasattr(names, "__getitem__")):
            raise build_type_error("names", "a sequence with a name for each seat", names)
        self._names = names
        self._translations = get_translations(language)
        self._viewer = None if viewer is None else validate_seat(viewer, player_count, "viewer")

    def format(self, message_id: str, /, **parameters: Any) -> str:
        """Return the text of the message `message_id`. `Message` describes the `parameters`."""
        if "player" in parameters:
            message_id = self._select_variant(message_id, parameters)
        template = self._translate(message_id, parameters)
        text = ""
        for literal, name, form, is_capitalized in _parse_template(template):
            text += literal
            if name is None:
                continue
            if name not in parameters:
                raise SetupError(
                    f"language has the unknown placeholder {{{name}}} in {template!r}, "
                    f"its translation of the message {message_id}."
                )
            text += self._format_parameter(name, parameters[name], form, is_capitalized)
        return text

    def format_sentences(self, messages: Iterable[Message]) -> str:
        """Return `messages`, which are whole sentences, as one paragraph."""
        return " ".join(map(self.format_message, messages))

    def format_message(self, message: Message) -> str:
        """Return the text of `message`."""
        return self.format(message.id, **dict(message.parameters))

    def format_term(self, term: Card | Suit, form: str = "") -> str:
        """Return the name of `term` in the grammatical `form`, or else in its first form."""
        message_id = f"card.{term}" if isinstance(term, Card) else f"suit.{term}"
        first_form, *named_forms = self._translate(message_id, {}).split("|")
        for named_form in named_forms:
            name, _, text = named_form.partition("=")
            if name.strip() == form:
                return text.strip()
        return first_form.strip()

    def format_list(self, items: Sequence[str], last_joiner_id: str = "list.comma") -> str:
        """Return `items` joined by commas. The message `last_joiner_id` joins the last one."""
        text = items[0] if items else ""
        for index, item in enumerate(items[1:], start=2):
            joiner_id = last_joiner_id if index == len(items) else "list.comma"
            text = self.format(joiner_id, first=text, last=item)
        return text

    def format_seat_label(self, seat: int) -> str:
        """Return the name of `seat` as it stands alone, such as in a column."""
        return self._format_seat(seat, is_capitalized=True)

    def _translate(self, message_id: str, parameters: Mapping[str, Any]) -> str:
        """Return the catalog's template for `message_id`, in the plural form for its `count`."""
        english = TEMPLATES[message_id]
        if isinstance(english, str):
            template = self._translations.gettext(english)
        else:
            template = self._translations.ngettext(english[0], english[1], parameters["count"])
        if not isinstance(template, str):
            raise build_type_error(f"language's translation of {english!r}", "a str", template)
        return template

    def _select_variant(self, message_id: str, parameters: Mapping[str, Any]) -> str:
        """Return the id of the variant of `message_id` that suits the seats in `parameters`."""
        seat, other_seat = parameters["player"], parameters.get("other")
        if seat is None:
            suffixes = ["unnamed", "you"]
        elif self._is_viewer(seat):
            suffixes = ["you", "unnamed"]
        elif other_seat is not None and self._is_viewer(other_seat):
            suffixes = ["other_you"]
        else:
            suffixes = ["unnamed"] if self._names is None else []
        variant_ids = (f"{message_id}.{suffix}" for suffix in suffixes)
        return next((variant for variant in variant_ids if variant in TEMPLATES), message_id)

    def _format_parameter(self, name: str, value: Any, form: str, is_capitalized: bool) -> str:
        """Return the text for the `value` of the parameter `name`. A user's text is unchanged."""
        if name in ("player", "other"):
            return self._format_seat(value, is_capitalized)
        if type(value) in (str, int):  # The most frequent case. A `Suit` is a subclass of `str`.
            return str(value)
        if name == "players" and self._names is None and self._viewer not in value:
            numbers = self.format_list([str(seat) for seat in value], "list.and")
            text = self.format("name.seats", numbers=numbers)
        elif isinstance(value, Message):
            text = self.format_message(value)
        elif isinstance(value, tuple):
            item_name = "player" if name == "players" else name
            items = [
                self._format_parameter(item_name, item, form, is_capitalized and index == 0)
                for index, item in enumerate(value)
            ]
            return self.format_list(items, "list.and")
        elif isinstance(value, Card | Suit):
            text = self.format_term(value, form)
        else:
            return str(value)
        return _capitalize(text) if is_capitalized else text

    def _format_seat(self, seat: int, is_capitalized: bool) -> str:
        if self._is_viewer(seat):
            text = self.format("name.viewer")
        elif (name := self._get_name(seat)) is not None:
            return name
        else:
            text = self.format("name.seat", number=seat)
        return _capitalize(text) if is_capitalized else text

    def _is_viewer(self, seat: int) -> bool:
        return seat == self._viewer or self._get_name(seat) == _SECOND_PERSON_NAME

    def _get_name(self, seat: int) -> str | None:
        """Return the sanitized item of `names` for `seat`, or `None` if there are no names."""
        if self._names is None:
            return None
        try:
            return sanitize_name(check_type(self._names[seat], str, f"names[{seat}]"))
        except LookupError:
            raise SetupError(f"names has no name for seat {seat}.") from None


@functools.lru_cache(maxsize=2048)
def _parse_template(template: str) -> list[tuple[str, str | None, str, bool]]:
    """Return each run of literal text in `template`, with the placeholder that follows it.

    A placeholder is a parameter name (`None` at the end), a form, and whether to capitalize it.
    """
    try:
        fields = list(string.Formatter().parse(template))
    except ValueError:
        raise SetupError(f"language has an unmatched brace in {template!r}.") from None
    return [
        (literal, name and name.lower(), form or "", bool(name and name != name.lower()))
        for literal, name, form, _ in fields
    ]


def _capitalize(text: str) -> str:
    """Return `text` with a capital first letter. Unlike `str.capitalize`, keep the rest."""
    return text[:1].upper() + text[1:]
