"""The interactive game loop: a human in seat 0, and a bot in every other seat."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import knockout_whist as kw
from knockout_whist import bots, text

from . import console
from .review import print_review

_HUMAN_SEAT: Final = 0
_SEAT_NAMES: Final = ("You", *console.SEAT_NAMES[1:])
_AFFIRMATIVE_RESPONSES: Final = ("y", "yes")
_HELP_TEXT: Final = (
    "Type a card (QS, 10h, queen of spades), a suit to name trumps, or pass. Legal\n"
    "cards are in [brackets]. Also: hand, hint, undo, resign, quit, or help."
)


def play_game(
    state: kw.GameState,
    opponent: bots.Bot,
    save_game: Callable[[kw.GameState], None],
    *,
    is_seeded: bool,
) -> None:
    """Play from `state` against `opponent`, calling `save_game` after each move or undo.

    `is_seeded` is whether the player chose the seed, which an undo then keeps.
    """
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it enables line editing in `input`)
    console.print_styled(_HELP_TEXT)
    # For a resumed game, print only the events since the latest deal.
    next_event_index = max(
        index for index, event in enumerate(state.events) if isinstance(event, kw.RoundDealt)
    )
    while True:
        console.print_events(state.events[next_event_index:], _SEAT_NAMES)
        next_event_index = len(state.events)
        if state.to_act in (_HUMAN_SEAT, None):
            console.print_table(state.view(_HUMAN_SEAT), _SEAT_NAMES)
            prompt = _prompt_for_review if state.is_over else _prompt_for_move
            next_state = prompt(state, is_seeded)
            if next_state is None:
                return
            state = next_state
        else:
            state = state.apply(opponent(state.view(state.to_act)), by=state.to_act)
        save_game(state)


def _normalize_input(line: str | None) -> str:
    """Return `line` in lower case, without whitespace, byte-order marks or a final period."""
    return re.sub(r"[\s\ufeff]", "", line or "").lower().removesuffix(".")


def _prompt_for_review(state: kw.GameState, is_seeded: bool) -> kw.GameState | None:
    """Offer a review of the finished game `state`. Return the state after an undo, or `None`."""
    if state.undo_move(_HUMAN_SEAT) is not state:
        response = _normalize_input(console.read_line("Review your moves? [y/N, or undo] "))
        if response == "undo":
            return _undo_human_move(state, is_seeded)
        if response in _AFFIRMATIVE_RESPONSES:
            print_review(state, _HUMAN_SEAT)
    return None


def _prompt_for_move(state: kw.GameState, is_seeded: bool) -> kw.GameState | None:
    """Return `state` after the human's move or undo, or `None` if they quit or input ends."""
    prompt = "Your card"
    if state.phase is kw.Phase.CHOOSING_TRUMP:
        prompt = "Name trumps"
    elif kw.Pass() in state.legal_actions():
        prompt = "Your card, or pass"
    while (line := console.read_line(f"{prompt}: ")) is not None:
        match _normalize_input(line):
            case "quit" | "q" | "exit":
                break
            case "":
                console.print_styled(_HELP_TEXT)
            case "help" | "?" | "rules":
                for rule in text.describe(state.rules).splitlines():
                    console.print_styled(f"- {rule}")
                console.print_styled(f"\n{_HELP_TEXT}")
            case "hand":
                view = state.view(_HUMAN_SEAT)
                console.print_styled(text.describe(view, _SEAT_NAMES))
            case "hint":
                hint = bots.hint(state.view(_HUMAN_SEAT))
                console.print_styled(
                    f"Hint: {text.describe(hint.action)}. {text.describe(hint, _SEAT_NAMES)}"
                )
            case "resign":
                response = _normalize_input(console.read_line("Give up this game? [y/N] "))
                if response in _AFFIRMATIVE_RESPONSES:
                    return state.apply(kw.Resign(_HUMAN_SEAT), by=_HUMAN_SEAT)
                console.print_styled("You are still in.")
            case "undo":
                if previous_state := _undo_human_move(state, is_seeded):
                    return previous_state
            case _:
                try:
                    return state.apply(kw.parse_action(line), by=_HUMAN_SEAT)
                except kw.ParseError as error:
                    console.print_plain(f"{text.describe(error)} Type help for more.")
                except kw.IllegalActionError as error:
                    console.print_plain(text.describe(error, _SEAT_NAMES))
    return None


def _undo_human_move(state: kw.GameState, is_seeded: bool) -> kw.GameState | None:
    """Return `state` before the human's last move, or `None`, and print which it was."""
    earlier_state = state.undo_move(_HUMAN_SEAT)
    if earlier_state is state:
        console.print_styled("You have no move to take back.")
        return None
    console.print_styled("Your last move is taken back.")
    # The player has seen a later deal. Replace it, unless --seed asked for repeatable deals.
    if earlier_state.round_number != state.round_number and not is_seeded:
        return earlier_state.reseed()
    return earlier_state
