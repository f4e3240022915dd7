"""The library's exceptions and error codes."""

from typing import TYPE_CHECKING, Any, Literal

from .lazy_module import LazyModule
from .messages import Message, build_message, format_in_english

if TYPE_CHECKING:
    import knockout_whist
else:
    knockout_whist = LazyModule("knockout_whist")

ErrorCode = Literal[
    # The wrong seat, or the wrong time
    "game_over",
    "not_your_turn",
    "not_your_seat",
    "already_out",
    # The wrong kind of move
    "must_choose_trump",
    "trump_already_set",
    "cannot_pass",
    # An illegal card
    "card_not_held",
    "must_follow_suit",
    "trumps_not_broken",
    # An invalid step in a tracker
    "needs_deal",
    "already_dealt",
    "wrong_score",
    # An invalid deal in a tracker
    "wrong_card_count",
    "wrong_turn_up",
    "wrong_cut",
    # An impossible card in a tracker
    "card_already_seen",
    "revoke",
    "no_deal_fits",
]
"""Every `code` that an `IllegalActionError` can have."""

SetupErrorCode = Literal[
    # The players and the rules
    "wrong_player_count",
    "wrong_hand_size",
    "wrong_spare_lives",
    "unknown_option",
    "dog_with_safe_round",
    "dog_with_spare_lives",
    "not_enough_cards",
    # The start
    "no_such_round",
    "too_few_players_in",
    "dog_is_out",
    "dogs_not_allowed",
    "dealer_is_out",
    "chooser_is_out",
    "chooser_not_allowed",
    "chooser_required",
    "wrong_place",
    # A preset deal
    "duplicate_card",
    "hand_too_long",
    # A bot's level, or a tracker's score
    "wrong_level",
    "wrong_trick_count",
]
"""Every `code` that a `SetupError` can have."""

ParseErrorCode = Literal["not_a_card", "not_a_suit", "not_a_move", "not_a_hand", "ambiguous_cards"]
"""Every `code` that a `ParseError` can have."""


class KnockoutWhistError(ValueError):
    """The base class of every error that the library raises, apart from `TypeError`."""

    code: str | None = None
    """A stable identifier for an error that a player can cause, or else `None`."""
    # The sentences for `text.describe`. Without any, it returns `str(error)`.
    _messages: tuple[Message, ...] = ()
    # The seat that the sentences call "you" if `text.describe` gets no `names` and no `viewer`.
    _reader: int | None = None


class SetupError(KnockoutWhistError):
    """A value is out of range, or the players, rules, start or deals cannot make a game.

    `str(error)` names the parameter and its value. `text.describe` gives a sentence for a player.
    """

    code: SetupErrorCode | None = None
    """A stable identifier such as `"not_enough_cards"`, if a settings form can cause the error."""


class ParseError(KnockoutWhistError):
    """Text or JSON could not be parsed."""

    code: ParseErrorCode | SetupErrorCode | None = None
    """A stable identifier such as `"not_a_card"`, if a player's typing or settings can cause it."""


class IllegalActionError(KnockoutWhistError):
    """The rules forbid an action. `str(error)` is an English sentence to show the player."""

    code: ErrorCode
    """A stable identifier for the reason, such as `"must_follow_suit"`."""
    suit: knockout_whist.Suit | None
    """The suit that the error refers to, or `None`."""
    seat: int | None
    """The seat that the error refers to, or `None`. For a rejected move, it is the seat to act."""
    card: knockout_whist.Card | None
    """The rejected card, or `None`."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        suit: knockout_whist.Suit | None = None,
        seat: int | None = None,
        card: knockout_whist.Card | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.suit = suit
        self.seat = seat
        self.card = card

    def __str__(self) -> str:
        return str(self.args[1])


def build_illegal_action_error(
    code: ErrorCode,
    *messages: Message,
    suit: knockout_whist.Suit | None = None,
    seat: int | None = None,
    card: knockout_whist.Card | None = None,
    reader: int | None = None,
) -> IllegalActionError:
    """Return the error whose sentences are `messages`. Its `str` calls the seat `reader` "you"."""
    error = IllegalActionError(code, format_in_english(messages, reader), suit, seat, card)
    error._messages, error._reader = messages, reader
    return error


def build_parse_error(code: ParseErrorCode, *messages: Message) -> ParseError:
    """Return the error with this `code`, whose sentences are `messages`."""
    error = ParseError(format_in_english(messages))
    error.code, error._messages = code, messages
    return error


def build_setup_error(code: SetupErrorCode, technical_text: str, **parameters: Any) -> SetupError:
    """Return the error whose `str` is `technical_text`.

    A player's sentence comes from the template for `code`, which `parameters` fill.
    """
    error = SetupError(technical_text)
    error.code, error._messages = code, (build_message(f"setup.{code}", **parameters),)
    return error
