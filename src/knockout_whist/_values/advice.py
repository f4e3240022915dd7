"""The coach's result types, which users import from `bots`."""

from typing import Annotated, Literal

import attrs

from .actions import Action
from .base import Jsonable
from .cards import Card, Suit
from .ranges import Bounds, Count, MoveNumber, Probability, SeatNumber

type Percentage = Annotated[int, Bounds(0, 100)]
# A value for the better move and one for the worse move, or empty.
type PerMove[T] = Annotated[tuple[T, ...], Bounds(0, 2)]

MistakeCode = Literal[
    # Naming trumps
    "only_card",
    "more_trumps",
    "wins_anyway",
    # Only the better move can win the trick.
    "need_trick",
    "deny_trick",
    "take_trick",
    # Either move can win the trick.
    "win_cheaply",
    "sure_winner",
    "harder_to_beat",
    # Neither move can win the trick.
    "dog_cannot_win",
    "keep_trump",
    "keep_stronger",
    # A seat is void in a suit.
    "may_be_trumped",
    "force_trump",
    # Statistics from the search
    "survives_more",
    "chooses_more",
    "knocks_out_more",
    "wins_more",
]
"""Why one move is better than another."""

HintCode = Literal[
    # A forced move, or naming trumps
    "forced",
    "longest_suit",
    # Leading a trump
    "top_trump",
    "last_trumps",
    "draw_trumps",
    # Leading another suit
    "top_of_suit",
    "best_plain",
    "avoid_trump",
    # Following to a trick
    "cannot_win",
    "cheapest_winner",
    "trump_in",
    "beats_suit",
    "play_high",
    # Playing as a dog
    "dog_sure",
    "dog_waits",
    "dog_tries",
    # The search prefers a move to the heuristic's.
    MistakeCode,
]
"""Why a move is suggested: a heuristic, or why it is better than the heuristic's move."""


@attrs.frozen
class Hint(Jsonable):
    """A suggested action, with the reason for it.

    Attributes:
        action: The suggested action.
        reason: The reason in English, based only on what the seat can see. Its wording may change.
        code: A stable identifier for the reason. The other fields hold every fact that it states.
        cards: The cards that the reason refers to: the card to play and any that it is compared
            with, a dog's one card, or the cards held in the suit to name (the whole hand, if it
            holds none of that suit).
        suit: The suit to name, or the suit of the card to play. It is `None` for a pass.
        seat: The opponent that the reason refers to, or `None`.
        worse: The move that the reason compares the suggested action with, or `None`.
        is_sure: Whether the reason states that the recommended card is sure to win the trick.
        counts: A number of cards for the recommended move, and one for the other move: the trumps
            held after naming a suit, or else the unseen cards above each card in its suit.
        percentages: How often the outcome in `code` follows the recommended move, and how often it
            follows the other move.
        gone_cards: The played or turned-up cards that the reason cites, highest first. They
            outrank the recommended card in its suit or, for `keep_stronger`, the card to keep.
        void_suits: For `sure_winner`, the suits that every seat yet to play has run out of.
        high_card: For `wins_anyway`, the card that can often win without being a trump.
        saves_trump: Whether the reason states that the recommended card saves a trump.
    """

    action: Action
    reason: str
    code: HintCode
    cards: tuple[Card, ...]
    suit: Suit | None
    seat: SeatNumber | None = None
    worse: Action | None = None
    is_sure: bool = False
    counts: PerMove[Count] = ()
    percentages: PerMove[Percentage] = ()
    gone_cards: tuple[Card, ...] = ()
    void_suits: Annotated[tuple[Suit, ...], Bounds(0, len(Suit))] = ()
    high_card: Card | None = None
    saves_trump: bool = False


@attrs.frozen
class Evaluation(Jsonable):
    """The estimated value of one legal action.

    Attributes:
        action: The evaluated action.
        win_chance: The probability, from 0 to 1, that the seat wins the whole game if it takes
            this action and then follows the heuristics.
        margin: Half the width of a 95% confidence interval for `win_chance`.
    """

    action: Action
    win_chance: Probability
    margin: Probability


@attrs.frozen
class Mistake(Jsonable):
    """A move that was clearly worse than another, given what the seat could see at the time.

    Attributes:
        move_number: The position's `move_number` before the move.
        action: The move that was made.
        better: The move that the coach recommends instead.
        cost: The estimated gain in the probability of winning the game with `better`, from 0.03
            to 1.
        reason: The reason in English, which is true of the position. Its wording may change.
        code: A stable identifier for the reason. The other fields hold every fact that it states.
        cards: The cards that the reason refers to, as in a `Hint` for `better`. The card that was
            played comes after the better one.
        suit: The suit that `better` names or plays, or `None` if it is a pass.
        seat: The opponent that the reason refers to, or `None`.
        is_sure: Whether the reason states that the recommended card is sure to win the trick.
        counts: A number of cards for the recommended move, and one for the other move: the trumps
            held after naming a suit, or else the unseen cards above each card in its suit.
        percentages: How often the outcome in `code` follows the recommended move, and how often it
            follows the other move.
        gone_cards: The played or turned-up cards that the reason cites, highest first. They
            outrank the recommended card in its suit or, for `keep_stronger`, the card to keep.
        void_suits: For `sure_winner`, the suits that every seat yet to play has run out of.
        high_card: For `wins_anyway`, the card that can often win without being a trump.
        saves_trump: Whether the reason states that the recommended card saves a trump.
    """

    move_number: MoveNumber
    action: Action
    better: Action
    cost: Probability
    reason: str
    code: MistakeCode
    cards: tuple[Card, ...]
    suit: Suit | None
    seat: SeatNumber | None
    is_sure: bool = False
    counts: PerMove[Count] = ()
    percentages: PerMove[Percentage] = ()
    gone_cards: tuple[Card, ...] = ()
    void_suits: Annotated[tuple[Suit, ...], Bounds(0, len(Suit))] = ()
    high_card: Card | None = None
    saves_trump: bool = False
