"""Messages for the page. Each is built from one seat's view, so it cannot leak a hidden card.

A scene is a view model: one frame's JSON together with all of the text displayed for it.
"""

import itertools

import attrs
import formatting

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.serialization import to_dict

CARD_NAMES = {str(card): text.describe(card) for card in kw.DECK}
WRONG_GAME_MESSAGE = "That was meant for the last game, so nothing was done."
STALE_MOVE_MESSAGE = "The table changed first, so that move was not played."


def build_initial_message(view, names):
    """Return the message that initializes a page from `view`. `names` is indexed by seat."""
    current_frame = clear_finished_trick(view.frames(since=view.move_number - 1)[-1])
    rule_lines = [
        *text.describe(view.rules).splitlines(),
        "The card that is winning has a gold edge.",
    ]
    return {
        "setting": {"cards": CARD_NAMES, "rules": rule_lines},
        "scenes": [build_scene(current_frame, names, view.events, new_events=view.events)],
    }


def build_move_message(view, names):
    """Return a message with a scene for each event of the last move in `view`."""
    frames = view.frames(since=view.move_number - 1)
    events = list(view.events[: -len(frames)])
    scenes = []
    for frame in frames:
        events.append(frame.event)
        if isinstance(frame.event, kw.TrickWon):
            # Show the finished trick and its passes before prompting for the next lead.
            paused_frame = attrs.evolve(frame, to_act=None, legal_actions=())
            scenes.append(build_scene(paused_frame, names, events[:-1], new_events=[frame.event]))
            if frame.to_act is not None:
                cleared_frame = clear_finished_trick(frame)
                scenes.append(build_scene(cleared_frame, names, events, new_events=[]))
        else:
            scenes.append(build_scene(frame, names, events, new_events=[frame.event]))
    return {"scenes": scenes}


def clear_finished_trick(frame):
    """Return `frame` without its trick if that trick is finished, or else unchanged."""
    if not isinstance(frame.event, kw.TrickWon):
        return frame
    return attrs.evolve(frame, trick=(), winning_seat=None)


def build_scene(frame, names, events, new_events):
    """Return the scene for `frame`.

    `names` is indexed by seat. `events` is the history that determines which seats have passed or
    resigned, and `new_events` are appended to the page's log.
    """
    passed_seats = {event.seat for event in list_turns(events) if isinstance(event, kw.Passed)}
    resigned_seats = {event.seat for event in events if isinstance(event, kw.Resigned)}
    headline, detail = formatting.format_status(frame, names)
    return {
        "frame": to_dict(frame),
        "hand": list_hand_cards(frame),
        "playing": formatting.is_playing(frame),
        "log": [
            {"type": event.type, "said": formatting.describe_event(event, names, frame.seat)}
            for event in new_events
        ],
        "headline": headline,
        "detail": detail,
        "round": f"Round {frame.round_number} · {formatting.format_count(frame.hand_size, 'card')}",
        "trumps": f"Trumps: {frame.trump}" if frame.trump else "No trumps yet",
        "seats": [
            {
                "name": formatting.format_nameplate(name, seat == frame.seat),
                "standing": formatting.format_standing(frame, seat),
                "tags": (
                    ["resigned"] if seat in resigned_seats else formatting.list_tags(frame, seat)
                ),
                "passed": seat in passed_seats,
            }
            for seat, name in enumerate(names[: frame.players])
        ],
    }


def list_hand_cards(frame):
    """Return the notation of each card in `frame.hand`, in display order."""
    return [str(card) for card in kw.arrange_hand(frame.hand, frame.trump)]


def list_turns(events):
    """Return the plays and passes of the trick in progress after `events`, in order."""
    trick_boundary = kw.TrickWon | kw.RoundEnded | kw.RoundDealt
    trick_events = itertools.takewhile(
        lambda event: not isinstance(event, trick_boundary), reversed(events)
    )
    return [event for event in trick_events if isinstance(event, kw.CardPlayed | kw.Passed)][::-1]
