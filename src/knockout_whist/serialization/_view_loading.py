"""Loading a view by replaying its history, and checking every other key against the result."""

import itertools
import json
import operator
from typing import Any, Final

import attrs

from .. import DECK, Card, ParseError, PlayerView
from .._engine.seats import NO_SEAT, Seat
from .._tracker.steps import MOVE_STEPS, DealStep, ScoreStep, Step
from .._tracker.tracker import wrap_tracker
from .._tracker.transitions import create_initial_state
from .._values.ranges import MAX_HAND_SIZE
from .._values.rules import validate_optional_seat
from .._values.start import build_initial_round
from .._values.validation import check_per_seat_ints
from ._errors import call_with_error_prefix
from ._records import RecordCodec
from ._tracker_loading import load_steps

# Events are passed as dicts, so that the fast path need not construct event objects.
type _EventDicts = list[dict[str, Any]]

# The arguments of `build_initial_round`, in order.
_SETUP_KEYS: Final = ("players", "rules", "first_dealer", "start")
VIEW_SOURCE_KEYS: Final = (*_SETUP_KEYS, "seat", "hand", "discarded", "history")
"""The keys that, with `events`, determine every other key of a view."""

# An event dict holds a `Card` or, on the fast path, its string.
_CARDS: Final = {key: card for card in DECK for key in (card, str(card))}


def load_view(**fields: Any) -> PlayerView:
    """Return the view with these decoded `fields`. Raise `ParseError` if no legal game gives it."""
    events = [attrs.asdict(event, recurse=False) for event in fields["events"]]
    view = _rebuild_view(fields, events)
    for name, stored_value in fields.items():
        member = getattr(view, name)
        replayed_value = member() if callable(member) else member
        if stored_value != replayed_value:
            raise ParseError(f"{name}: the value is inconsistent with the rest of the view.")
    return view


def try_load_canonical_view(text: str, codec: RecordCodec) -> PlayerView | None:
    """Return the view that `codec` encodes as `text`, with or without spaces, or else `None`.

    This is the fast path. It decodes only `VIEW_SOURCE_KEYS`, and validates all the other keys at
    once by encoding the view again.
    """
    if not text.startswith(('{"type": "view"', '{"type":"view"')):
        return None
    try:
        data = json.loads(text)
        fields = {key: codec.field_decoders[key](data[key]) for key in VIEW_SOURCE_KEYS}
        view = _rebuild_view(fields, data["events"])
    except ValueError, TypeError, LookupError, OverflowError:
        return None  # The general decoder reports any error.
    canonical_text = codec.encode(view)
    text = text.rstrip("\r\n")
    return view if text == canonical_text or text == canonical_text.replace(" ", "") else None


def _rebuild_view(fields: dict[str, Any], events: _EventDicts) -> PlayerView:
    """Return the view that `events` and the source keys in `fields` give, or raise `ParseError`."""
    setup = [fields.get(key) for key in _SETUP_KEYS]
    initial_round = call_with_error_prefix("set-up", build_initial_round, *setup)
    seat = call_with_error_prefix(
        "set-up", validate_optional_seat, fields["seat"], fields["players"]
    )
    steps = _list_steps(seat, fields, events)
    tracker = wrap_tracker(load_steps(create_initial_state(initial_round, seat), steps))
    return call_with_error_prefix("events", lambda: tracker.view)


def _list_steps(seat: Seat, fields: dict[str, Any], events: _EventDicts) -> list[Step]:
    """Return the steps that a tracker of `seat` would be given for the game in `events`."""
    move_steps = iter([MOVE_STEPS[action._move] for action in fields["history"]])
    hands = iter(_list_dealt_hands(seat, fields, events))
    steps: list[Step] = []
    cut: list[Card] = []
    chooser = dealt_round_number = None
    for event in events:
        match event["type"]:
            case "card_played" | "trump_chosen" | "passed" | "resigned":
                steps += itertools.islice(move_steps, 1)
            case "card_cut":
                cut.append(_CARDS[event["card"]])
            case "chooser_decided":
                chooser = operator.index(event["seat"])
            case "round_dealt":
                turn_up = _CARDS.get(event["turn_up"])
                steps.append(DealStep(next(hands), turn_up, tuple(cut), chooser))
                cut, dealt_round_number = [], event["round_number"]
                chooser = None
            case "round_ended":
                # This step has no effect if the round's last card already gave the same score.
                tricks_won = check_per_seat_ints(
                    event["tricks_won"], "tricks_won", 0, MAX_HAND_SIZE
                )
                steps.append(ScoreStep(tricks_won, event["round_number"] == dealt_round_number))
                chooser = None
    return [*steps, *move_steps]


def _list_dealt_hands(
    seat: Seat, fields: dict[str, Any], events: _EventDicts
) -> list[tuple[Card, ...]]:
    """Return the hand of `seat` at each deal: the cards that it played, discarded or holds."""
    hands: list[list[Card]] = []
    last_hand: list[Card] = []  # the item of `hands` for the last round that dealt `seat` in
    for event in events:
        if event["type"] == "round_dealt":
            hands.append([])
            if seat != NO_SEAT and any(event["card_counts"][seat : seat + 1]):
                last_hand = hands[-1]
        elif event["type"] == "card_played" and event["seat"] == seat:
            last_hand.append(_CARDS[event["card"]])
    last_hand += (*fields["hand"], *fields.get("discarded", ()))
    return [tuple(hand) for hand in hands]
