"""Templates for seats, lists, cards and suits."""

from typing import Final

from ..._values.cards import DECK

TEMPLATES: Final[dict[str, str | tuple[str, str]]] = {
    "name.seat": "seat {number}",
    "name.seats": "seats {numbers}",
    "name.viewer": "you",
    "list.comma": "{first}, {last}",
    "list.and": "{first} and {last}",
    "suit.clubs": "clubs|one=club",
    "suit.diamonds": "diamonds|one=diamond",
    "suit.hearts": "hearts|one=heart",
    "suit.spades": "spades|one=spade",
    **{f"card.{card}": card.name for card in DECK},
}
