"""The text for a position, in the parts that `render`, `describe` and `svg` share."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple

from .. import (
    Card,
    ChooserDecided,
    Frame,
    Pass,
    Phase,
    Play,
    PlayerView,
    Resign,
    Resigned,
    Status,
    TrickWon,
    arrange_hand,
)
from .._values.validation import check_type
from ._translator import Translator
from ._unicode import get_display_width, isolate_direction, pad_to_width

type ViewOrFrame = PlayerView | Frame
# Returns a card's notation, or the card itself for `Translator` to name.
type CardFormatter = Callable[[Card], str | Card]

_RESIGNATION_TYPES: Final = (Resign, Resigned)


def validate_view(view: ViewOrFrame) -> ViewOrFrame:
    """Return `view`, or raise `TypeError` if it is not a `PlayerView` or a `Frame`."""
    return check_type(
        view, PlayerView | Frame, "view", "a PlayerView, such as state.view(seat), or a Frame"
    )


def render_position(
    view: ViewOrFrame, translator: Translator, format_card: Callable[[Card], str]
) -> str:
    """Return the lines of `text.render`, with each card from `format_card`."""
    labels = [isolate_direction(translator.format_seat_label(seat)) for seat in range(view.players)]
    width = max(map(get_display_width, labels))
    lines = [_format_heading(view, translator, format_card)]
    to_act, hand = view.to_act, view.hand
    for seat, summary in enumerate(_format_seat_summaries(view, translator)):
        marker = ">" if seat == to_act else " "
        lines.append(f"{marker} {pad_to_width(labels[seat], width)}  {summary}")
    displayed = get_displayed_cards(view, includes_last_trick=False)
    if displayed.cards:
        lines.append(displayed.format_line(translator, labels, format_card))
    if hand:
        legal_cards = list_legal_cards(view)
        cards = [
            f"[{format_card(card)}]" if card in legal_cards else format_card(card)
            for card in arrange_hand(hand, view.trump)
        ]
        lines.append(translator.format("position.hand", cards=" ".join(cards)))
    return "\n".join(lines)


def describe_position(view: ViewOrFrame, translator: Translator) -> str:
    """Return `view` as one paragraph, with every card named in words."""

    def format_cards(cards: Sequence[Card]) -> str:
        return translator.format_list([translator.format_term(card) for card in cards])

    labels = [translator.format_seat_label(seat) for seat in range(view.players)]
    lines = [_format_heading(view, translator, lambda card: card)]
    if view.to_act is not None:
        is_choosing = view.phase is Phase.CHOOSING_TRUMP
        message_id = "position.to_choose" if is_choosing else "position.to_play"
        lines.append(translator.format(message_id, player=view.to_act))
    displayed = get_displayed_cards(view)
    if displayed.cards:
        lines.append(displayed.format_line(translator, labels, lambda card: card))
    hand, legal_cards = arrange_hand(view.hand, view.trump), list_legal_cards(view)
    if hand:
        lines.append(translator.format("position.hand", cards=format_cards(hand)))
    if legal_cards and legal_cards == view.hand:
        lines.append(translator.format("position.all_legal"))
    elif legal_cards:
        cards = format_cards([card for card in hand if card in legal_cards])
        lines.append(translator.format("position.legal_cards", cards=cards))
    if Pass() in view.legal_actions():
        lines.append(translator.format("position.can_pass"))
    for label, summary in zip(labels, _format_seat_summaries(view, translator), strict=True):
        lines.append(translator.format("position.labelled", label=label, text=summary))
    return " ".join(translator.format("position.sentence", text=line) for line in lines)


def is_awaiting_trumps(view: ViewOrFrame) -> bool:
    """Return whether trumps are still to be named in the round of `view`.

    A round that a tracker only scored has no trumps, but none are awaited.
    """
    has_ended = view.is_over or any(view.tricks_won)
    return view.trump is None and view.chooser is not None and not has_ended


def format_round(view: ViewOrFrame, translator: Translator) -> str:
    """Return the round number and hand size of `view`."""
    return translator.format("position.round", round=view.round_number, count=view.hand_size)


def _format_heading(view: ViewOrFrame, translator: Translator, format_card: CardFormatter) -> str:
    """Return the round of `view`, and its trump suit if that is known or awaited."""
    round_text = format_round(view, translator)
    if view.turn_up:
        card = format_card(view.turn_up)
        trumps = translator.format("position.trumps_turned_up", suit=view.trump, card=card)
    elif view.trump:
        trumps = translator.format("position.trumps", suit=view.trump)
    elif is_awaiting_trumps(view):
        trumps = translator.format("position.trumps_not_named")
    else:
        return round_text
    return f"{translator.format('position.sentence', text=round_text)} {trumps}"


def format_standings(view: ViewOrFrame, translator: Translator) -> list[str]:
    """Return, for each seat of `view`, its finishing place or else its card and trick counts."""
    places = view.places
    resigned_seats = _list_resigned_seats(view) if any(places) else []
    # A view computes each of these on every access.
    statuses, card_counts, tricks_won = view.statuses, view.card_counts, view.tricks_won
    standings = []
    for seat, place in enumerate(places):
        if place == 1:
            items = [translator.format("seat.winner")]
        elif place:
            outcome_id = "seat.resigned" if seat in resigned_seats else "seat.out"
            items = [translator.format(outcome_id), translator.format(f"seat.place_{place}")]
        else:
            items = [translator.format("seat.dog")] if statuses[seat] is Status.DOG else []
            items.append(translator.format("seat.cards", count=card_counts[seat]))
            items.append(translator.format("seat.tricks", count=tricks_won[seat]))
        standings.append(translator.format_list(items))
    return standings


def _list_resigned_seats(view: ViewOrFrame) -> list[int]:
    """Return the seats that `view` shows to have resigned."""
    # A frame has no history, so it shows a resignation only if that is its own event.
    history = [view.event] if isinstance(view, Frame) else view.history
    return [entry.seat for entry in history if isinstance(entry, _RESIGNATION_TYPES)]


def _format_seat_summaries(view: ViewOrFrame, translator: Translator) -> list[str]:
    """Return, for each seat of `view`, its standing, its spare lives and whether it dealt."""
    summaries = [[standing] for standing in format_standings(view, translator)]
    if not view.is_over:
        for seat, life_count in enumerate(view.spare_lives):
            if life_count:
                summaries[seat].append(translator.format("seat.spare_lives", count=life_count))
        summaries[view.dealer].append(translator.format("seat.dealer"))
    return [translator.format_list(items) for items in summaries]


def list_legal_cards(view: ViewOrFrame) -> tuple[Card, ...]:
    """Return the cards that the seat of `view` can play now."""
    return tuple(action.card for action in view.legal_actions() if isinstance(action, Play))


type DisplayKind = Literal["current_trick", "won_trick", "last_trick", "cut"]


class DisplayedCards(NamedTuple):
    """The face-up cards in the middle of the table: a trick or a cut."""

    kind: DisplayKind
    cards: list[tuple[int, Card]]
    """The `(seat, card)` pairs, in the order played or drawn."""
    winning_seat: int | None
    resigned_seats: tuple[int, ...] = ()
    """The seats that played to this trick and then resigned, so that their cards can't win."""

    def format_line(
        self, translator: Translator, labels: Sequence[str], format_card: CardFormatter
    ) -> str:
        """Return a caption, then each card from `format_card` after its seat's item in `labels`."""
        message_ids: dict[int | None, str] = dict.fromkeys(self.resigned_seats, "play.cannot_win")
        is_in_progress = self.kind == "current_trick"
        message_ids[self.winning_seat] = "play.winning" if is_in_progress else "play.won"
        plays = [
            translator.format(
                message_ids.get(seat, "play.plain"), label=labels[seat], card=format_card(card)
            )
            for seat, card in self.cards
        ]
        caption, text = translator.format(f"caption.{self.kind}"), translator.format_list(plays)
        return translator.format("position.labelled", label=caption, text=text)


def get_displayed_cards(view: ViewOrFrame, includes_last_trick: bool = True) -> DisplayedCards:
    """Return the current trick of `view`, or else a frame's cut.

    Between tricks, a `PlayerView` gives its last trick if `includes_last_trick` is true.
    """
    kind: DisplayKind = "current_trick"
    plays, winning_seat = view.trick, view.winning_seat
    # Nobody is knocked out in the middle of a trick, so a seat that is out has resigned.
    statuses = view.statuses
    resigned_seats = tuple(play.seat for play in plays if statuses[play.seat] is Status.OUT)
    if isinstance(view, Frame):
        if view.cut:
            chooser = view.event.seat if isinstance(view.event, ChooserDecided) else None
            return DisplayedCards("cut", [(draw.seat, draw.card) for draw in view.cut], chooser)
        if isinstance(view.event, TrickWon):
            kind = "won_trick"
    elif includes_last_trick and not plays and any(view.tricks_won) and (trick := view.last_trick):
        kind, plays, winning_seat = "last_trick", trick.plays, trick.seat
    cards = [(play.seat, play.card) for play in plays]
    return DisplayedCards(kind, cards, winning_seat, resigned_seats)
