"""Queries that read the event log: earlier rounds, replays and the cards played."""

from collections.abc import Iterator
from typing import Final

from .bits import BIT, popcount
from .cards import CardIndex, CardMask, list_cards
from .event_log import (
    CARD_CUT,
    EVENT_BYTES,
    SCORED,
    EventLog,
    extract_moves,
    get_turn_up,
    list_events,
    list_plays,
)
from .moves import Move
from .public_state import PublicState
from .round_transition import get_chooser_candidates
from .scored_rounds import end_round_by_score
from .seats import NO_SEAT, Seat
from .shuffle import PresetDeal
from .undealt_rounds import is_undealt, reset_to_undealt

SCORE_STEP: Final = 64  # Stands for a tracker's score in a sequence of moves.


def list_round_states(public_state: PublicState) -> list[PublicState]:
    """Return the final state of each earlier round, followed by `public_state`."""
    previous = public_state.round_setup.previous
    return [public_state] if previous is None else [*list_round_states(previous), public_state]


def join_event_logs(public_state: PublicState) -> EventLog:
    """Return the event log of the whole game up to `public_state`."""
    return b"".join([state.event_log for state in list_round_states(public_state)])


def replay_round(source: PublicState, target: PublicState) -> Iterator[Move]:
    """Replay the round of `source` on `target`, from its deal, and yield each move or score.

    Each is yielded just before it is applied, so `target` is then what the acting seat saw.
    """
    if is_undealt(source):
        reset_to_undealt(target, source.round_setup)
    else:
        target.start_round(source.round_setup, get_turn_up(source.event_log))
    for step in extract_steps(source):
        yield step
        if step == SCORE_STEP:
            end_round_by_score(target, source.tricks)
        else:
            target.apply_move(step)


def extract_steps(public_state: PublicState) -> bytes:
    """Return this round's moves, with `SCORE_STEP` among them if a score ended it."""
    before, score, after = public_state.event_log.partition(EVENT_BYTES[SCORED][0])
    if not score:
        return extract_moves(before)
    return extract_moves(before) + bytes([SCORE_STEP]) + extract_moves(after)


def get_played_cards(public_state: PublicState) -> list[CardMask]:
    """Return, by seat, the cards played in this round."""
    played_cards = [0] * public_state.round_setup.config.player_count
    for seat, card in list_plays(public_state.event_log, 0, len(public_state.event_log)):
        played_cards[seat] |= BIT[card]
    return played_cards


def count_unplayed_cards(public_state: PublicState) -> list[int]:
    """Return, by seat, the number of dealt cards not played, even if the seat has resigned."""
    return [
        public_state.round_setup.count_dealt_cards(seat) - popcount(played_cards)
        for seat, played_cards in enumerate(get_played_cards(public_state))
    ]


def count_held_cards(public_state: PublicState) -> list[int]:
    """Return, by seat, the number of cards in hand."""
    return [
        count if public_state.has_hand(seat) else 0
        for seat, count in enumerate(count_unplayed_cards(public_state))
    ]


def list_cut_cards(public_state: PublicState) -> list[tuple[Seat, CardIndex]]:
    """Return the draws of the cut that followed this round, if there was one."""
    if public_state.to_act != NO_SEAT:
        return []
    events = list_events(public_state.event_log)
    return [(seat, card) for kind, seat, card in events if kind == CARD_CUT]


def build_public_preset(public_state: PublicState) -> PresetDeal:
    """Return the public part of this round's deal: its turn-up or its cut, but no hand."""
    turn_up = get_turn_up(public_state.event_log)
    previous = public_state.round_setup.previous
    if previous is None:
        return PresetDeal({}, turn_up, (), NO_SEAT)
    cut = tuple([card for _, card in list_cut_cards(previous)])
    is_cut_unrecorded = not cut and len(get_chooser_candidates(previous)) > 1
    chooser = public_state.round_setup.chooser if is_cut_unrecorded else NO_SEAT
    return PresetDeal({}, turn_up, cut, chooser)


def add_hands(preset: PresetDeal, dealt_hands: list[CardMask]) -> PresetDeal:
    """Return a copy of `preset` that also fixes `dealt_hands`."""
    hands = {seat: tuple(list_cards(hand)) for seat, hand in enumerate(dealt_hands) if hand}
    return PresetDeal(hands, preset.turn_up, preset.cut, preset.chooser)
