"""Earlier states of a game, and the same game with another future."""

from .event_log import MOVED, extract_moves, list_events
from .game import Game, build_game, deal_game
from .history import add_hands, build_public_preset, list_round_states
from .moves import Move, is_resignation
from .seats import Seat
from .shuffle import DealGenerator


def rewind_game(game: Game, move_number: int) -> Game:
    """Return `game` as it was at `move_number`, by replaying only that move's round."""
    state = game.public_state
    while state.round_setup.previous is not None and state.round_setup.moves_before > move_number:
        state = state.round_setup.previous
    moves = extract_moves(state.event_log)[: move_number - state.round_setup.moves_before]
    return deal_game(state.round_setup, game.deal_generator).replay_moves(moves)


def undo_last_move(game: Game, seat: Seat) -> Game | None:
    """Return `game` before the last move of `seat`, or `None` if it has made none.

    Later resignations are applied again, in order, if they are still legal.
    """
    move_number = game.public_state.get_move_number()
    later_resignations: list[Move] = []
    for state in reversed(list_round_states(game.public_state)):
        for kind, acting_seat, move in reversed(list_events(state.event_log)):
            if kind != MOVED:
                continue
            move_number -= 1
            if acting_seat == seat:
                earlier_game = rewind_game(game, move_number)
                for resignation in reversed(later_resignations):
                    earlier_game = earlier_game.try_apply_move(resignation) or earlier_game
                return earlier_game
            if is_resignation(move):
                later_resignations.append(move)
    return None


def reseed_game(game: Game, seed: int) -> Game:
    """Return `game` with its deals so far as presets, and `seed` for all later deals and cuts."""
    generator = game.deal_generator
    presets = [
        add_hands(build_public_preset(state), generator.deal_round(state.round_setup)[0])
        for state in list_round_states(game.public_state)
    ]
    new_generator = DealGenerator(seed, tuple(presets), generator.first_round)
    return build_game(game.public_state, new_generator, game.dealt_hands)
