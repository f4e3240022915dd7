"""The state just after each event, recorded by replaying a round. Frames are read from these."""

from ._native import i64
from .cards import CardIndex, CardMask
from .event_log import EVENT_SIZE, EventKind
from .history import SCORE_STEP, replay_round
from .information_state import InformationState
from .moves import Move
from .public_state import PublicState
from .round_setup import RoundSetup
from .seats import NO_SEAT, Seat

# A seat's view just after the last event in its log, and the move number at that point.
type Snapshot = tuple[InformationState, int]


class _RecordingState(PublicState):
    """A public state that records a snapshot at each event after the move number `since`."""

    def __init__(self, seat: Seat, dealt_hand: CardMask, move_number: int, since: int) -> None:
        self.seat = seat
        self.dealt_hand = dealt_hand
        self.move_number = move_number
        self.since = since
        self.pending: list[PublicState] = []  # recorded during the current deal, move or score
        self.snapshots: list[Snapshot] = []

    def start_round(
        self, round_setup: RoundSetup, turn_up: CardIndex | None, is_logged: bool = True
    ) -> None:
        PublicState.start_round(self, round_setup, turn_up)
        self.record_snapshot()

    def append_event(self, kind: EventKind, seat: Seat, value: i64 = 0) -> None:
        PublicState.append_event(self, kind, seat, value)
        self.record_snapshot()

    def apply_move(self, move: Move) -> None:
        PublicState.apply_move(self, move)
        if not self.pending:  # A card or a pass is logged without `append_event`.
            self.record_snapshot()

    def end_trick(self) -> None:
        if not self.pending:
            self.record_snapshot()
        PublicState.end_trick(self)

    def record_snapshot(self) -> None:
        if self.move_number > self.since:
            self.pending.append(self.copy())

    def flush_pending(self) -> None:
        """Complete the pending snapshots with what only the end of a step decides.

        That is the places of the seats that went out and, in the last one, the seat to act.
        """
        for state in self.pending:
            state.to_act = NO_SEAT
            state.statuses = state.statuses.copy()
            state.statuses.places = self.statuses.places
            has_hand = self.seat != NO_SEAT and state.has_hand(self.seat)
            hand = self.dealt_hand & state.hidden_cards if has_hand else 0
            view = InformationState(state, self.seat, hand, 0)
            if state is self.pending[-1]:
                state.to_act = self.to_act
                view.legal_moves = InformationState(self, self.seat, hand, 0).legal_moves
            self.snapshots.append((view, self.move_number))
        self.pending = []


def list_snapshots(view: InformationState, since: int) -> list[Snapshot]:
    """Return a snapshot for each event of `view` after the move number `since`."""
    snapshots: list[Snapshot] = []
    source: PublicState | None = view.public_state
    while source is not None:
        move_number = source.round_setup.moves_before
        recorder = _RecordingState(view.seat, view.get_dealt_hand(source), move_number, since)
        snapshots = _record_round(recorder, source) + snapshots
        source = source.round_setup.previous if move_number > since else None
    return snapshots


def _record_round(recorder: _RecordingState, source: PublicState) -> list[Snapshot]:
    """Replay the round of `source` on `recorder`, and return the snapshots."""
    for step in replay_round(source, recorder):
        recorder.flush_pending()
        if step != SCORE_STEP:
            recorder.move_number += 1
    # The cut follows the round, and changes nothing but the log.
    while len(recorder.event_log) < len(source.event_log):
        recorder.event_log = source.event_log[: len(recorder.event_log) + EVENT_SIZE]
        recorder.record_snapshot()
    recorder.flush_pending()
    # The replay also produces events that a score overrode, and a deal for an undealt round.
    return [
        (view, move_number)
        for view, move_number in recorder.snapshots
        if source.event_log.startswith(view.public_state.event_log)
    ]
