"""Display text that tells a beginner what happened and what to do, derived from one frame."""

import house_rules

import knockout_whist as kw
from knockout_whist import text

LAST_ROUND_LIVES_MESSAGE = "Spare lives can't save anyone in the one-card round, as it is the last."


def isolate_bidi(name):
    """Return `name` in Unicode bidirectional isolates, so that it cannot reorder adjacent text."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def format_nameplate(name, is_viewer):
    """Return the label for a seat called `name`, with "(you)" appended if `is_viewer`."""
    return f"{isolate_bidi(name)} (you)" if is_viewer and name != "You" else isolate_bidi(name)


def describe_event(event, names, viewer):
    """Return the sentence for `event`, as told to the seat `viewer`. `names` is indexed by seat."""
    # `text.describe` would replace the isolate characters, so substitute the names afterwards.
    placeholders = [f"{{{seat}}}" for seat in range(len(names))]
    return text.describe(event, placeholders, viewer=viewer).format(*map(isolate_bidi, names))


def format_count(count, singular, plural=None):
    """Return `count` with the `singular` or `plural` noun. The default plural appends "s"."""
    noun = singular if count == 1 else plural or f"{singular}s"
    return f"{count} {noun}"


def format_ordinal(number):
    """Return the finishing place `number` as an ordinal, such as "2nd"."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def format_standing(frame, seat):
    """Return the finishing place of `seat` in `frame`, or its trick count if it is still in."""
    if frame.places[seat]:
        return f"{'' if frame.is_over else 'out, '}{format_ordinal(frame.places[seat])}"
    if frame.statuses[seat] is kw.Status.OUT:
        return "out"
    return format_count(frame.tricks_won[seat], "trick")


def list_tags(frame, seat):
    """Return the tags to display on `seat` in `frame`: dog, spare lives and dealer."""
    if frame.statuses[seat] is kw.Status.OUT:
        return []
    lives = frame.spare_lives[seat]
    tag_conditions = {
        "dog": frame.statuses[seat] is kw.Status.DOG,
        format_count(lives, "life", "lives"): lives and frame.hand_size > 1,
        "dealer": seat == frame.dealer,
    }
    return [tag for tag, applies in tag_conditions.items() if applies]


def is_playing(frame):
    """Return whether the viewer of `frame` is still in an unfinished game."""
    is_active = frame.seat is not None and frame.statuses[frame.seat] is not kw.Status.OUT
    return is_active and not frame.is_over


def format_status(frame, names):
    """Return the headline and the detail line for `frame`. `names` is indexed by seat."""
    event_text = describe_event(frame.event, names, frame.seat)
    seats_in_trick = [play.seat for play in frame.trick]
    if isinstance(frame.event, kw.Resigned) and frame.event.seat in seats_in_trick:
        event_text += " The card left behind can't win."
    if isinstance(frame.event, kw.RoundEnded):
        return "The round is over.", event_text
    if frame.to_act is None:
        return event_text, explain_event(frame) or describe_viewer_status(frame)
    is_choosing_trump = frame.phase is kw.Phase.CHOOSING_TRUMP
    if frame.to_act == frame.seat:
        prompt = "name trumps" if is_choosing_trump else format_prompt(frame)
        headline = f"Your turn: {prompt}."
    else:
        activity = "is naming trumps" if is_choosing_trump else "to play"
        headline = f"{isolate_bidi(names[frame.to_act])} {activity}…"
    # Cards and tricks are visible on the table. Any other event needs a sentence.
    if isinstance(frame.event, kw.CardPlayed | kw.TrickWon | kw.RoundDealt):
        return headline, describe_viewer_status(frame)
    if frame.seat in (frame.to_act, None):
        return headline, f"{event_text} {describe_viewer_status(frame)}"
    return headline, event_text


def format_prompt(frame):
    """Return the instruction for the viewer's turn in `frame`, such as "lead a card"."""
    actions = frame.legal_actions()
    if kw.Pass() in actions:
        return "play or pass"
    if frame.statuses[frame.seat] is kw.Status.DOG:
        return "play your card"
    if frame.led_suit is None:
        return "lead a card"
    if all(action.card.suit is frame.led_suit for action in actions):
        return f"follow {frame.led_suit}"
    return "play any card"


def explain_event(frame):
    """Return the cause of `frame.event`, or an empty string if the table already shows it."""
    if isinstance(frame.event, kw.KnockedOut) and is_last_round_with_lives(frame):
        return LAST_ROUND_LIVES_MESSAGE
    if isinstance(frame.event, kw.CardCut):
        is_repeat_cut = len({cut.seat for cut in frame.cut}) < len(frame.cut)
        tie_text = (
            "Another tie, so they cut again."
            if is_repeat_cut
            else "A tie for most tricks, so they cut."
        )
        return f"{tie_text} The highest card names trumps."
    if isinstance(frame.event, kw.ChooserDecided):
        if frame.cut:
            return "The highest card won the cut."
        trick_count = frame.tricks_won[frame.event.seat]
        seat_results = list(zip(frame.tricks_won, frame.places, strict=True))
        if trick_count and seat_results.count((trick_count, None)) > 1:  # No place means still in.
            tie_break_label = house_rules.format_label(frame.rules.tie_break)
            return f"A tie for most tricks. Tie break: {tie_break_label}."
    return ""


def is_last_round_with_lives(frame):
    """Return whether `frame` is in the one-card round of a game that has spare lives."""
    return frame.hand_size == 1 and frame.rules.spare_lives > 0


def describe_viewer_status(frame):
    """Return the viewer's situation and objective in `frame`, or an empty string."""
    seat = frame.seat
    if seat is None:
        return "You are watching this game."
    if frame.places[seat]:
        place_text = f"You came {format_ordinal(frame.places[seat])} of {frame.players}."
        if frame.places[seat] == 2 and is_last_round_with_lives(frame):
            return f"{place_text} {LAST_ROUND_LIVES_MESSAGE}"
        return place_text if frame.is_over else f"You are out. {place_text}"
    is_mid_round = isinstance(frame.event, kw.CardPlayed | kw.Passed | kw.TrickWon)
    if frame.to_act is None and not is_mid_round:
        return ""  # The round has ended, so its trick counts no longer apply.
    if frame.statuses[seat] is kw.Status.DOG:
        return describe_dog_status(frame)
    if frame.phase is kw.Phase.CHOOSING_TRUMP and frame.to_act == seat:
        return "Trumps beat every other suit. Pick one that you have a lot of."
    if frame.hand_size == 1:
        if frame.spare_lives[seat]:
            return LAST_ROUND_LIVES_MESSAGE
        return "Whoever wins this trick wins the game."
    if frame.tricks_won[seat]:
        return "You have a trick, so you are safe this round."
    if frame.round_number == 1 and not any(frame.tricks_won):
        objective = text.describe(frame.rules).splitlines()[0]
        if frame.rules == kw.Rules():
            return objective
        return f"{objective} See Rules for the house rules."
    return "You have no trick yet. Try to win one." if frame.hand else "You have no trick yet."


def describe_dog_status(frame):
    """Return the situation and objective of a viewer who is a dog in `frame`."""
    if frame.tricks_won[frame.seat]:
        return "Your dog's card won a trick, so you are safe."
    if not frame.hand:
        return "You are a dog. If your card loses this trick, you are out."
    if frame.to_act != frame.seat:
        return "You are a dog, with one card. If it loses, you are out."
    if kw.Pass() in frame.legal_actions():
        return "You are a dog. If your card loses, you are out. Pass to save it for a later trick."
    return "A dog can't pass on the last trick. If your card loses, you are out."
