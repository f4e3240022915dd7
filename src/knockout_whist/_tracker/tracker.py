"""The public `Tracker` class."""

import itertools
from collections.abc import Iterable
from types import EllipsisType
from typing import Any, Self, SupportsIndex, final

from .._engine.information_state import InformationState
from .._engine.public_state import create_public_state
from .._engine.seats import NO_SEAT, Seat
from .._engine.shuffle import NO_PRESET
from .._engine.undealt_rounds import build_pending_round, is_between_rounds
from .._game.frames import Frame, build_frames, validate_since
from .._game.position import Position, Status, decode_seat
from .._game.state import PlayerView, wrap_view
from .._values import ranges
from .._values.actions import Action, Resign
from .._values.base import Jsonable
from .._values.cards import Card
from .._values.deal import CardsLike, Deal, convert_cards, convert_optional_card
from .._values.errors import SetupError
from .._values.events import Event, RoundEnded, decode_game_events
from .._values.ranges import BySeat, Count, MoveNumber, RoundNumber, SeatNumber
from .._values.rules import Rules, validate_optional_seat, validate_seat
from .._values.start import Start, build_initial_round
from .._values.validation import check_int_range, check_per_seat_ints
from . import replay
from .errors import build_no_round_error
from .steps import DealStep, MoveStep, PackedStep, ScoreStep, TrackerState, unpack_steps
from .transitions import apply_step, create_initial_state, list_tied_seats


@final
class Tracker(Jsonable):
    """A game that is played with real cards or on another server, as one seat sees it.

    Enter each deal and each seat's action, or only each round's score. A tracker is immutable:
    every step returns a new one, or raises `IllegalActionError` if no game could have that step.
    Between rounds, its properties describe the round to come. Two trackers are equal when they
    record the same game, with or without `by`.

    Args:
        players: The number of seats, from 2 to 7.
        seat: The seat whose cards you can see, or `None` if you see no hand.
        rules: The house rules.
        dealer: The seat that deals first. The default is the last seat still in.
        start: The round to begin with and the seats that are still in.

    Raises:
        SetupError: If an argument is out of range, or the arguments cannot make a playable game.
    """

    __slots__ = ("__weakref__", "_state")

    def __init__(
        self,
        players: SupportsIndex,
        *,
        seat: SupportsIndex | None,
        rules: Rules = Rules(),
        dealer: SupportsIndex | None = None,
        start: Start | None = None,
    ) -> None:
        first_round = build_initial_round(players, rules, dealer, start)
        viewer = validate_optional_seat(seat, first_round.config.player_count)
        self._state = create_initial_state(first_round, viewer)

    def deal(
        self,
        hand: CardsLike = (),
        *,
        turn_up: Card | str | None = None,
        cut: CardsLike = (),
        chooser: SupportsIndex | None = None,
    ) -> Tracker:
        """Return the tracker after the next round is dealt.

        Args:
            hand: Your seat's cards, as many as `cards_expected`.
            turn_up: The card turned up for trumps, in a round that has one.
            cut: If seats were `tied`, every card that they drew, in order.
            chooser: The seat that won that cut, if its cards weren't recorded.

        Raises:
            IllegalActionError: If no deal is due, or the arguments don't fit the round.
        """
        step = DealStep(
            tuple(sorted(convert_cards(hand))),
            convert_optional_card(turn_up),
            convert_cards(cut),
            None if chooser is None else validate_seat(chooser, self.players, "chooser"),
        )
        return wrap_tracker(apply_step(self._state, step))

    def apply(self, action: Action | Resign, by: SupportsIndex | EllipsisType = ...) -> Tracker:
        """Return the tracker after the next action, whichever seat makes it.

        Args:
            action: The action of the seat to act, or a resignation, which can be between rounds.
            by: The seat that made `action`. If it is given, the action must be that seat's to
                make, now and after any later correction.

        Raises:
            IllegalActionError: If no deal could explain `action`, or `by` may not make it.
        """
        seat = None if by is ... else validate_optional_seat(by, self.players)
        return wrap_tracker(apply_step(self._state, MoveStep(action, seat)))

    def end_round(self, tricks_won: Iterable[SupportsIndex]) -> Tracker:
        """Return the tracker after the round that was dealt ends with this score.

        Args:
            tricks_won: By seat, the tricks it took. They override the tricks tracked in the round,
                even if its last card has been entered.

        Raises:
            IllegalActionError: If there is no round to end, or it can't have had this score.
        """
        step = ScoreStep(_validate_tricks(tricks_won), is_dealt=True)
        return wrap_tracker(apply_step(self._state, step))

    def score_round(self, tricks_won: Iterable[SupportsIndex]) -> Tracker:
        """Return the tracker after a whole round of which only the score is known.

        Call it instead of `deal`. The round has no hand, turn-up, cut or chooser, and its events
        begin with `RoundEnded`.

        Args:
            tricks_won: By seat, the tricks it took.

        Raises:
            IllegalActionError: Unless `needs_deal`, or if the round can't have had this score.
        """
        step = ScoreStep(_validate_tricks(tricks_won), is_dealt=False)
        return wrap_tracker(apply_step(self._state, step))

    def replace(self, move_number: SupportsIndex, action: Action | Resign) -> Tracker:
        """Return the tracker with an earlier move corrected, and the later steps replayed.

        Args:
            move_number: The tracker's `move_number` just before that move.
            action: The move that was really made.

        Raises:
            IllegalActionError: If `action` or a later step doesn't fit. The error names that step.
                A later move that was entered with `by` must remain that seat's.
            SetupError: If there is no such move.
        """
        first_number = self._get_first_view()._get_first_move_number()
        if self.move_number == first_number:
            raise SetupError("move_number must identify a move, but none has been entered.")
        number = check_int_range(move_number, "move_number", first_number, self.move_number - 1)
        return wrap_tracker(replay.replace_move(self._state, number - first_number, action))

    def replace_score(
        self, round_number: SupportsIndex, tricks_won: Iterable[SupportsIndex]
    ) -> Tracker:
        """Return the tracker with an earlier round's score corrected, and the later steps replayed.

        Args:
            round_number: A round that has ended, by its score or by its last card.
            tricks_won: By seat, the tricks it really took.

        Raises:
            IllegalActionError: If the score or a later step doesn't fit. The error names that step.
            SetupError: If that round hasn't ended.
        """
        number = check_int_range(round_number, "round_number", 1, ranges.MAX_HAND_SIZE)
        return wrap_tracker(replay.replace_score(self._state, number, _validate_tricks(tricks_won)))

    def frames(self, since: SupportsIndex | Tracker | None = None) -> tuple[Frame, ...]:
        """Return a `Frame` for each event of the whole game, as your seat saw it.

        Args:
            since: A move number, or an earlier tracker of this game. Only later frames are
                returned. A deal or a score has the number of the move before it, so only a tracker
                can mark the point just before one.

        Raises:
            SetupError: If `since` is a number out of range.
        """
        if isinstance(since, Tracker):
            last_shared_number = min(since.move_number, self.move_number) - 1
            known_frames = since.frames(last_shared_number)
            frames = self.frames(last_shared_number)
            return tuple(itertools.dropwhile(known_frames.__contains__, frames))
        move_number = validate_since(since, self.move_number)
        return tuple(
            frame
            for view in self._state.list_views()
            if view.public_state.get_move_number() > move_number
            for frame in build_frames(view, move_number)
        )

    @property
    def view(self) -> PlayerView:
        """Your seat's view. While `needs_deal` there is none, and this raises an error.

        After a score, or a resignation between rounds, its `history` and `events` begin with the
        next deal. Its move numbers are always the tracker's.
        """
        if self.needs_deal:
            raise build_no_round_error(self._state.view.public_state)
        return wrap_view(self._state.view)

    @property
    def previous(self) -> Tracker | None:
        """The tracker before the last action, deal or score, or `None` if there is none."""
        previous = self._state.previous
        return None if previous is None else wrap_tracker(previous)

    @property
    def needs_deal(self) -> bool:
        """Whether the next round is waiting for `deal` or `score_round`."""
        return is_between_rounds(self._state.view.public_state)

    @property
    def is_over(self) -> bool:
        """Whether the game has a winner."""
        return self.winner is not None

    @property
    def winner(self) -> SeatNumber | None:
        """The seat that won the game, or `None` until it is over."""
        return decode_seat(self._state.view.public_state.statuses.get_winner())

    @property
    def round_number(self) -> RoundNumber:
        """The round being played, or about to be dealt."""
        return self._get_position().round_number

    @property
    def hand_size(self) -> ranges.HandSize:
        """The number of cards in a full hand in that round."""
        return self._get_position().hand_size

    @property
    def dealer(self) -> SeatNumber:
        """The seat that dealt this round, or is about to deal."""
        return self._get_position().dealer

    @property
    def chooser(self) -> SeatNumber | None:
        """The seat that names that round's trumps, or `None` for a turn-up or an undecided cut."""
        return None if self.tied else self._get_position().chooser

    @property
    def tied(self) -> tuple[SeatNumber, ...]:
        """The seats that must cut before the next deal, in the order in which they draw."""
        return list_tied_seats(self._state.view.public_state)

    @property
    def statuses(self) -> BySeat[Status]:
        """By seat, whether it is in, a dog or out."""
        return self._get_position().statuses

    @property
    def out(self) -> tuple[SeatNumber, ...]:
        """The seats that are out."""
        return tuple([seat for seat, status in enumerate(self.statuses) if status is Status.OUT])

    @property
    def places(self) -> BySeat[ranges.Place | None]:
        """By seat, its finishing place from 1, or `None` while it is still playing."""
        return self._get_position().places

    @property
    def spare_lives(self) -> BySeat[ranges.Lives]:
        """By seat, the spare lives it has left."""
        return self._get_position().spare_lives

    @property
    def scores(self) -> ranges.ByRound[BySeat[Count]]:
        """For each finished round, the tricks by seat.

        A last round that stopped before its final trick is included only if it was given a score.
        """
        scores = {e.round_number: e.tricks_won for e in self.events if isinstance(e, RoundEnded)}
        step = self._state.step
        if isinstance(step, ScoreStep):  # A score that only confirms such a round has no event.
            scores[self._state.view.public_state.round_setup.number] = step.tricks_won
        return tuple(scores.values())

    @property
    def card_counts(self) -> BySeat[Count]:
        """By seat, the number of cards it holds, or is about to be dealt."""
        return self._get_position().card_counts

    @property
    def needs_turn_up(self) -> bool:
        """Whether `deal` is waiting for a `turn_up`."""
        return self.needs_deal and self._get_position().chooser is None

    @property
    def cards_expected(self) -> int:
        """How many of your cards `deal` is waiting for: a full hand, a dog's one, or none."""
        return self.card_counts[self.seat] if self.needs_deal and self.seat is not None else 0

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event of the whole game so far."""
        views = self._state.list_views()
        return tuple([event for view in views for event in decode_game_events(view.public_state)])

    @property
    def history(self) -> tuple[Action | Resign, ...]:
        """Every action and resignation so far, in order."""
        steps = self._state.list_steps()
        return tuple([step.action for step in steps if isinstance(step, MoveStep)])

    @property
    def move_number(self) -> MoveNumber:
        """The number of moves entered so far."""
        return self._state.view.public_state.get_move_number()

    @property
    def deals(self) -> ranges.ByRound[Deal]:
        """What your seat saw of each deal that was entered."""
        return tuple([entry for entry in self._list_entries() if isinstance(entry, Deal)])

    @property
    def players(self) -> ranges.Players:
        """The number of seats."""
        return self._state.view.public_state.round_setup.config.player_count

    @property
    def seat(self) -> SeatNumber | None:
        """The seat whose cards are known, or `None`."""
        return decode_seat(self._state.view.seat)

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._get_first_view().rules

    @property
    def first_dealer(self) -> SeatNumber:
        """The seat that was to deal the first round played."""
        return self._get_first_view().first_dealer

    @property
    def start(self) -> Start | None:
        """Where the game began, with the defaults filled in, or `None` for the usual round one."""
        return self._get_first_view().start

    def _get_first_view(self) -> PlayerView:
        return wrap_view(self._state.list_views()[0])

    def _get_position(self) -> Position:
        """Return the round being played, or the round to come as it will be just after its deal."""
        view = self._state.view
        if not self.needs_deal:
            return wrap_view(view)
        pending_state = create_public_state(build_pending_round(view.public_state, NO_PRESET), None)
        return _PendingPosition(InformationState(pending_state, NO_SEAT, 0, 0))

    def _list_entries(self) -> list[Deal | Action | Resign | ScoreStep]:
        """Return the steps without the arguments that only double-check them, such as `by`."""
        entries: list[Deal | Action | Resign | ScoreStep] = []
        for state, step in self._state.list_transitions():
            if isinstance(step, DealStep):
                settles_tie = list_tied_seats(state.view.public_state) and not step.cut
                chooser = step.chooser if settles_tie else None
                hands = {state.view.seat: step.hand} if step.hand else {}
                entries.append(Deal(hands, step.turn_up, step.cut, chooser))
            else:
                entries.append(step.action if isinstance(step, MoveStep) else step)
        return entries

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tracker):
            return NotImplemented
        return (
            self.seat == other.seat
            and self._get_first_view()._get_setup() == other._get_first_view()._get_setup()
            and self._list_entries() == other._list_entries()
        )

    def __hash__(self) -> int:
        return hash(self._state.view.build_key())

    def __reduce__(self) -> tuple[Any, ...]:
        setup, state = self._get_first_view()._get_setup(), self._state
        return restore_tracker, (setup, state.view.seat, state.list_steps())

    def __repr__(self) -> str:
        owner = "a spectator" if self.seat is None else f"seat {self.seat}"
        stage = "to be dealt" if self.needs_deal else f"move {self.move_number}"
        return f"<Tracker for {owner}: {self.players} players, round {self.round_number}, {stage}>"

    # Trackers are immutable, so a copy can be the same object.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _PendingPosition(Position):
    """A round that is about to be dealt. After a tie, its `chooser` is arbitrary."""

    __slots__ = ("_core",)

    def __init__(self, view: InformationState) -> None:
        self._core = view

    @property
    def is_over(self) -> bool:
        return False  # It can have no seat to act, which would otherwise mean a finished game.


def _validate_tricks(tricks_won: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return check_per_seat_ints(
        tricks_won, "tricks_won", 0, ranges.MAX_HAND_SIZE, code="wrong_trick_count"
    )


def wrap_tracker(state: TrackerState) -> Tracker:
    """Return the `Tracker` that wraps `state`."""
    tracker = object.__new__(Tracker)
    tracker._state = state
    return tracker


def restore_tracker(setup: tuple[Any, ...], seat: Seat, steps: Iterable[PackedStep]) -> Tracker:
    """Return the tracker of `seat` after `steps`. `setup` is for `build_initial_round`."""
    initial_state = create_initial_state(build_initial_round(*setup), seat)
    return wrap_tracker(replay.replay_steps(initial_state, unpack_steps(steps)))
