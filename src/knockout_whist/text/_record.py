"""The layout of `text.record`."""

import itertools
from collections.abc import Callable, Sequence
from typing import Final

from .._values import events
from .._values.cards import DECK, Card
from ._events import describe_event
from ._translator import Translator
from ._unicode import get_display_width, isolate_direction, pad_to_width, wrap_to_width

_MAX_LINE_WIDTH: Final = 80
_MAX_NUMBER_WIDTH: Final = 8
_COLUMN_GAP: Final = "  "


def format_record(
    game_events: Sequence[events.Event],
    player_count: int,
    translator: Translator,
    format_card: Callable[[Card], str],
) -> str:
    """Return the table of `game_events`, with each card from `format_card`."""
    header = [
        translator.format("record.trick_number"),
        *map(translator.format_seat_label, range(player_count)),
    ]
    number_width = min(max(2, get_display_width(header[0])), _MAX_NUMBER_WIDTH)
    max_width = (_MAX_LINE_WIDTH - number_width) // player_count - len(_COLUMN_GAP)
    min_width = max(
        max(len(f">{format_card(card)}*") for card in DECK),
        get_display_width(translator.format("record.pass")),
    )
    widths = [number_width]
    widths += [min(max(min_width, get_display_width(name)), max_width) for name in header[1:]]

    events_before_deal, *rounds = _split_events_by_round(game_events)
    lines = _format_paragraph(events_before_deal, translator)
    has_header = False
    for round_events in rounds:
        rows, other_events = _tabulate_round(round_events, player_count, translator, format_card)
        if rows and not has_header:
            lines += _format_row(header, widths)
            has_header = True
        # A round that was only scored needs no title, since its first sentence gives its number.
        if isinstance(round_events[0], events.RoundDealt):
            title = _format_round_title(round_events, translator, format_card)
            lines += wrap_to_width(title, _MAX_LINE_WIDTH)
        for number, cells in enumerate(rows, start=1):
            lines += _format_row([str(number), *cells], widths)
        lines += _format_paragraph(other_events, translator)
    return "\n".join(lines)


def _format_row(cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    """Return the lines of one row. Each of `cells` wraps at its item in `widths`."""
    columns = map(wrap_to_width, cells, widths, strict=True)
    lines = []
    for line_cells in itertools.zip_longest(*columns, fillvalue=""):
        padded_cells = map(pad_to_width, map(isolate_direction, line_cells), widths, strict=True)
        lines.append(_COLUMN_GAP.join(padded_cells).rstrip())
    return lines


def _format_paragraph(game_events: Sequence[events.Event], translator: Translator) -> list[str]:
    """Return the sentences for `game_events` as wrapped lines."""
    paragraph = " ".join(describe_event(event, translator) for event in game_events)
    return wrap_to_width(paragraph, _MAX_LINE_WIDTH) if paragraph else []


def _split_events_by_round(game_events: Sequence[events.Event]) -> list[list[events.Event]]:
    """Return `game_events` split by round. The first list precedes every round.

    A round begins with its `RoundDealt`, or with its `RoundEnded` if a tracker only scored it.
    """
    rounds: list[list[events.Event]] = [[]]
    round_number = 0
    for event in game_events:
        if (
            isinstance(event, events.RoundDealt | events.RoundEnded)
            and event.round_number != round_number
        ):
            round_number = event.round_number
            rounds.append([])
        rounds[-1].append(event)
    return rounds


def _format_round_title(
    round_events: Sequence[events.Event], translator: Translator, format_card: Callable[[Card], str]
) -> str:
    """Return the round's number, and its trump suit if that is known or awaited."""
    for event in round_events:
        match event:
            case events.RoundDealt(number, turn_up=Card() as card):
                return translator.format(
                    "record.turned_up", round=number, suit=card.suit, card=format_card(card)
                )
            case events.RoundDealt(number):
                pass
            case events.TrumpChosen(seat, suit):
                return translator.format("record.chosen", round=number, suit=suit, player=seat)
            case events.RoundEnded(number):
                return translator.format("record.scored", round=number)
    return translator.format("record.not_named", round=number)


def _tabulate_round(
    round_events: Sequence[events.Event],
    player_count: int,
    translator: Translator,
    format_card: Callable[[Card], str],
) -> tuple[list[list[str]], list[events.Event]]:
    """Return a row of cells for each trick, and the `round_events` that need a sentence."""
    empty_row = [" -"] * player_count
    trick_rows = [empty_row.copy()]
    trick_counts = [0] * player_count
    card_prefix = ">"
    other_events: list[events.Event] = []
    for event in round_events:
        match event:
            case events.Passed(seat):
                trick_rows[-1][seat] = translator.format("record.pass")
            case events.CardPlayed(seat, card):
                trick_rows[-1][seat] = f"{card_prefix}{format_card(card)}"
                card_prefix = " "
            case events.TrickWon(seat):
                trick_rows[-1][seat] += "*"
                trick_rows.append(empty_row.copy())
                trick_counts[seat] += 1
                card_prefix = ">"
            case events.RoundEnded(_, score) if list(score) == trick_counts:
                pass  # Only a score entered in a tracker can differ from the tricks played.
            case (
                events.RoundDealt()
                | events.TrumpChosen()
                | events.CardCut()
                | events.ChooserDecided()
            ):
                pass
            case _:
                other_events.append(event)
    return [row for row in trick_rows if row != empty_row], other_events
