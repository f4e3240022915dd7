"""The review of a solo game: each mistake, with what the player could see at the time."""

import formatting
import messages

import knockout_whist as kw
from knockout_whist import bots, text
from knockout_whist.serialization import to_dict


def build_review(state, seat, names):
    """Return the review message for the moves of `seat` in `state`. `names` is indexed by seat."""
    mistakes = bots.review(state.view(seat))
    # A resignation or a forced move does not count as a decision.
    has_decision = any(
        move != kw.Resign(seat) and len(state.rewind_to(number).view(seat).legal_actions()) > 1
        for number, move in enumerate(state.history)
    )
    if mistakes:
        count_text = formatting.format_count(len(mistakes), "move")
        summary = f"Going by what you could see at the time, {count_text} could have been better."
    elif has_decision:
        summary = "No clear mistakes, going by what you could see at the time."
    else:
        summary = "You never chose between two moves, so there is nothing to review."
    return {
        "summary": summary,
        "cards": messages.CARD_NAMES,
        "mistakes": [build_mistake_entry(mistake, state, seat, names) for mistake in mistakes],
    }


def build_mistake_entry(mistake, state, seat, names):
    """Return the review entry for `mistake`, built from the view of `seat` before that move."""
    view = state.rewind_to(mistake.move_number).view(seat)
    trump_text = f"{view.trump} were trumps" if view.trump else "naming trumps"
    played_text, better_text = text.describe(mistake.action), text.describe(mistake.better)
    return {
        "title": f"Round {view.round_number}, {trump_text}",
        "trick": [str(play.card) for play in view.trick],
        "hand": messages.list_hand_cards(view),
        "facts": list(describe_position(view, names)),
        "action": to_dict(mistake.action),
        "better": to_dict(mistake.better),
        "verdict": f"Your move: {played_text}. Better: {better_text}.",
        "reason": text.describe(mistake, names),
    }


def describe_position(view, names):
    """Yield sentences that give the public information in `view`, other than the cards."""
    clockwise_seats = [(view.seat + offset) % view.players for offset in range(view.players)]
    seats = [seat for seat in clockwise_seats if view.statuses[seat] is not kw.Status.OUT]
    counts = view.tricks_won if view.trump else view.card_counts
    tags = [" (dog)" if status is kw.Status.DOG else "" for status in view.statuses]
    count_text = ", ".join(f"{names[seat]}{tags[seat]} {counts[seat]}" for seat in seats)
    yield f"{'Tricks won' if view.trump else 'Cards held'}: {count_text}."
    if view.trump is None:
        return
    turns = messages.list_turns(view.events)
    yield from (text.describe(turn, names) for turn in turns)
    acted_seats = {view.seat, *(turn.seat for turn in turns)}
    waiting_names = [
        names[seat] for seat in seats if view.card_counts[seat] and seat not in acted_seats
    ]
    yield f"Still to play after you: {', '.join(waiting_names) or 'nobody'}."
    for seat in seats[1:]:
        if suits := [suit for suit in kw.Suit if suit in view.voids[seat]]:
            yield f"{names[seat]} had run out of {' and '.join(map(str, suits))}."
