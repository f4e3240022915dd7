"""The game in words, in English, French, Polish or a language of your own.

`names` gives a name for each seat, and defaults to "Seat 0", "Seat 1" and so on. Control
characters in a name are replaced, so the result is safe to print. It is plain text: escape it
before putting it in HTML.

`language` is `"en"`, `"fr"` or `"pl"`, with or without a region as in `"fr-CA"`, or any
`gettext.NullTranslations`. `viewer` is the seat to word in the second person. A seat whose name is
"You" is worded in the same way.

Each function raises `TypeError` for an argument of the wrong type. It raises `SetupError` if
`names` lacks a seat that it needs, `language` is not available, or `viewer` is out of range.
"""

# This package may import only the core.
from collections.abc import Callable, Sequence
from typing import SupportsIndex

from .. import (
    Action,
    Card,
    ChooseTrump,
    Event,
    Frame,
    KnockoutWhistError,
    Pass,
    Play,
    PlayerView,
    Resign,
    Rules,
    Suit,
    Tracker,
)
from .._engine.seats import MAX_PLAYERS
from .._values.advice import Hint, Mistake
from .._values.validation import check_type
from ._advice import list_advice_messages
from ._catalogs import Language
from ._events import describe_event
from ._position import describe_position, render_position, validate_view
from ._record import format_record
from ._rules import generate_rule_paragraphs
from ._translator import Translator

__all__ = ["describe", "record", "render"]


def describe(
    event: Event
    | KnockoutWhistError
    | Hint
    | Mistake
    | Rules
    | Card
    | Suit
    | Action
    | Resign
    | PlayerView
    | Frame,
    names: Sequence[str] | None = None,
    *,
    language: Language = "en",
    viewer: SupportsIndex | None = None,
) -> str:
    """Return the words for an event, an error, a coach's reason, a position or another value.

    Args:
        event: What to describe. A card or a suit gets its name, and an action gets a label for a
            button. `Rules` get one line for each rule. A view or a frame gets a paragraph that
            spells out the position. An error without a `code` gets its own text.
        names: A name for each seat.
        language: The language of the result.
        viewer: The seat to word in the second person. A `Hint` or a `Mistake` always addresses
            the seat that it advises. So does an error, if `names` and `viewer` are both `None`.
    """
    if isinstance(event, KnockoutWhistError) and names is None and viewer is None:
        viewer = event._reader
    player_count = event.players if isinstance(event, PlayerView | Frame) else MAX_PLAYERS
    translator = Translator(names, language, viewer, player_count)
    match event:
        case KnockoutWhistError():
            return translator.format_sentences(event._messages) or str(event)
        case Hint() | Mistake():
            return translator.format_sentences(list_advice_messages(event))
        case Rules():
            return "\n".join(generate_rule_paragraphs(event, translator))
        case Card() | Suit():
            return translator.format_term(event)
        case Play(card):
            return translator.format("action.play", card=card)
        case ChooseTrump(suit):
            return translator.format("action.choose_trump", suit=suit)
        case Pass() | Resign():
            return translator.format(f"action.{event.type}")
        case PlayerView() | Frame():
            return describe_position(event, translator)
    expected = (
        "an event, a KnockoutWhistError, a Hint, a Mistake, Rules, a Card, a Suit, an action, "
        "a PlayerView or a Frame"
    )
    return describe_event(check_type(event, Event, "event", expected), translator)


def render(
    view: PlayerView | Frame,
    names: Sequence[str] | None = None,
    *,
    language: Language = "en",
    viewer: SupportsIndex | None = None,
    symbols: bool = False,
) -> str:
    """Return the table as lines of text. On the seat's turn, legal cards are in [brackets].

    Args:
        view: The position to render.
        names: A name for each seat.
        language: The language of the result.
        viewer: The seat to label "You".
        symbols: Whether cards are written like `10♥` instead of `TH`.
    """
    translator = Translator(names, language, viewer, validate_view(view).players)
    return render_position(view, translator, _get_card_formatter(symbols))


def record(
    view: PlayerView | Tracker,
    names: Sequence[str] | None = None,
    *,
    language: Language = "en",
    viewer: SupportsIndex | None = None,
    symbols: bool = False,
) -> str:
    """Return the game so far as a table, with a line for each trick and a column for each seat.

    `>` marks the card led and `*` the winner. Lines wrap at 80 columns. It holds only what every
    seat has seen, so it is safe to share during a game.

    Args:
        view: Any seat's view of the game, or a tracker.
        names: A name for each seat.
        language: The language of the result.
        viewer: The seat to word in the second person.
        symbols: Whether cards are written like `10♥` instead of `TH`.
    """
    check_type(
        view, PlayerView | Tracker, "view", "a PlayerView, such as state.view(0), or a Tracker"
    )
    translator = Translator(names, language, viewer, view.players)
    return format_record(view.events, view.players, translator, _get_card_formatter(symbols))


def _get_card_formatter(symbols: bool) -> Callable[[Card], str]:
    """Return the function that writes a card in the style that `symbols` selects."""
    if check_type(symbols, bool, "symbols"):
        return lambda card: card.rank.symbol + card.suit.symbol
    return str
