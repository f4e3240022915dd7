"""Printing the coach's review of one seat's moves."""

import knockout_whist as kw
from knockout_whist import bots, text

from . import console
from .save_file import SavedGame


def print_review(game: SavedGame, seat: int | None) -> None:
    """Print each mistake that `seat` made in `game`, with its position and a better action.

    If `seat` is `None`, review seat 0 of a `GameState`, or the own seat of a view or tracker.
    """
    if isinstance(game, kw.GameState):
        game = game.view(seat or 0)
    if game.seat is None:
        raise kw.KnockoutWhistError("That file shows no seat's hand, so it has no moves to review.")
    console.print_plain("Looking back over the game...")
    mistakes = bots.review(game, seat)
    frames = game.frames()
    frames_before_move = {frame.move_number: frame for frame in frames}
    move_events = {frame.move_number - 1: frame.event for frame in reversed(frames)}
    if not mistakes:
        had_choice = any(
            len(frames_before_move[number].legal_actions()) > 1
            for number, action in enumerate(game.history, game.move_number - len(game.history))
            if not isinstance(action, kw.Resign)
        )
        console.print_plain("No clear mistakes." if had_choice else "There was no choice to make.")
    for mistake in mistakes:
        move = text.describe(move_events[mistake.move_number], viewer=game.seat)
        console.print_styled(f"\n{_describe_position(frames_before_move[mistake.move_number])}")
        console.print_styled(
            f"{move} That cut the chance to win by {100 * mistake.cost:.0f} points."
        )
        better = str(mistake.better)
        if isinstance(mistake.better, kw.Play):
            better = console.format_cards([mistake.better.card])
        reason = text.describe(mistake, console.SEAT_NAMES)
        console.print_styled(f"Better: {better}. {reason}")


def _describe_position(frame: kw.Frame) -> str:
    """Return a heading with the round, trump, current trick and hand in `frame`."""
    parts = [f"Round {frame.round_number}"]
    if frame.trump:
        parts.append(f"{frame.trump} trumps")
    if frame.led_suit:  # Without a led suit, `frame.trick` is empty or is the previous trick.
        parts.append(f"on the table {console.format_cards(play.card for play in frame.trick)}")
    parts.append(f"holding {console.format_cards(kw.arrange_hand(frame.hand, frame.trump))}")
    return ", ".join(parts) + ":"
