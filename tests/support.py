"""Shared helpers that build, play and replay games in tests."""

import contextlib
import pickle
import random
from pathlib import Path

import attrs

import knockout_whist as kw
from knockout_whist import serialization

ROOT = Path(__file__).parent.parent
FORMAT_1_DIRECTORY = ROOT / "tests" / "saved" / "format-1"


def make_deal(hands="", turn_up=None, cut=()):
    """Return a `Deal` from `hands` written in seat order, such as "AS 2C / KS 3C"."""
    return kw.Deal(dict(enumerate(hands.split("/"))), turn_up, cut)


def make_game(hands, turn_up, *later_deals, dealer=None, **options):
    """Return a game with preset deals, in which seat 0's hand sets `first_hand_size`.

    Each of `later_deals` is a `Deal`, or text for `make_deal`. `options` are passed to `Rules`.
    """
    first_deal = make_deal(hands, turn_up)
    rules = kw.Rules(first_hand_size=len(first_deal.hands[0]), **options)
    deals = [first_deal]
    deals += [make_deal(deal) if isinstance(deal, str) else deal for deal in later_deals]
    return kw.new_game(len(first_deal.hands), rules=rules, seed=0, dealer=dealer, deals=deals)


def apply_moves(state, moves):
    """Return `state` after `moves`, such as "AS hearts pass". "x2" means that seat 2 resigns."""
    for move in moves.split():
        action = kw.Resign(int(move[1])) if move.startswith("x") else kw.parse_action(move)
        state = state.apply(action)
    return state


def format_legal_actions(state):
    return " ".join(map(str, state.legal_actions()))


def get_latest_events(state):
    """Return the events that the last move of `state` produced."""
    return state.events[len(state.previous.events) :]


def generate_random_states(state, seed=0, resign_probability=0):
    """Yield `state`, then the state after each random move until the game is over.

    `resign_probability` is the probability that a move is the resignation of a random active seat.
    """
    rng = random.Random(seed)
    yield state
    while not state.is_over:
        if resign_probability and rng.random() < resign_probability:
            state = state.apply(kw.Resign(rng.choice(list_active_seats(state))))
        else:
            state = state.apply(rng.choice(state.legal_actions()))
        yield state


def list_active_seats(state):
    return [seat for seat, status in enumerate(state.statuses) if status is not kw.Status.OUT]


def generate_sample_games(count):
    """Yield `count` random games, each as a list of states.

    The games cycle through every player count and `ALL_RULES`. One in five begins at a later
    round, and half allow resignations.
    """
    for seed in range(count):
        rules = ALL_RULES[seed % len(ALL_RULES)]
        state = kw.new_game(2 + seed % 6, rules=rules, seed=seed)
        if seed % 5 == 4:
            dealt_states = list_dealt_states(generate_random_states(state, seed))
            state = restart_at_round(dealt_states[len(dealt_states) // 2])
        resign_probability = 0.03 if seed % 4 > 1 else 0
        yield list(generate_random_states(state, seed, resign_probability))


def list_dealt_states(states):
    """Return those of `states` in which a round has just been dealt."""
    return [state for state in states if type(state.events[-1]) is kw.RoundDealt]


def restart_at_round(state):
    """Return a new game that begins with the deal of the current round of `state`."""
    start = kw.Start.at(state)
    return kw.new_game(
        state.players, rules=state.rules, seed=state.seed, dealer=state.dealer, start=start
    )


def replay_states(final_state):
    """Yield every state of the game up to `final_state`, rebuilt from its set-up and history."""
    state = kw.new_game(
        final_state.players,
        rules=final_state.rules,
        seed=final_state.seed,
        dealer=final_state.first_dealer,
        deals=final_state.deals,
        start=final_state.start,
    )
    yield state
    for action in final_state.history:
        state = state.apply(action)
        yield state


def list_option_values(field):
    """Return every value of the `Rules` option `field`."""
    option_type = type(field.default)
    return [False, True] if option_type is bool else list(field.metadata.get("range", option_type))


def create_random_game(rng, *, max_players=7, max_hand_size=13, dog_probability=0.3, **options):
    """Return a new game with a random value for each field of `Rules` that is not in `options`.

    It begins at the first round with at most `max_hand_size` cards. If the rules allow dogs, each
    seat but one begins as a dog with probability `dog_probability`.
    """
    while True:
        players = rng.randint(2, max_players)
        random_options = {
            field.name: rng.choice(list_option_values(field)) for field in attrs.fields(kw.Rules)
        }
        dogs = [
            seat
            for seat in rng.sample(range(players), players - 1)
            if rng.random() < dog_probability
        ]
        with contextlib.suppress(kw.SetupError):
            rules = kw.Rules(**random_options | options)
            round_number = max(1, rules.first_hand_size + 1 - max_hand_size)
            start = kw.Start(round_number, dogs=dogs if rules.dogs_life else ())
            seed, dealer = rng.getrandbits(64), rng.randrange(players)
            return kw.new_game(players, rules=rules, seed=seed, dealer=dealer, start=start)


def list_reloaded_copies(value):
    """Return `value` after a round trip through JSON text, through a dict and through a pickle."""
    return [
        serialization.from_json(serialization.to_json(value), type(value)),
        serialization.from_dict(serialization.to_dict(value), type(value)),
        pickle.loads(pickle.dumps(value)),
    ]


def capture_error(function, *arguments):
    """Return the `IllegalActionError` that `function(*arguments)` must raise."""
    try:
        function(*arguments)
    except kw.IllegalActionError as error:
        return error
    raise AssertionError("Expected an IllegalActionError, but the call succeeded.")


def load_format_1_game(name):
    path = FORMAT_1_DIRECTORY / f"{name}.game.json"
    return serialization.from_json(path.read_bytes(), kw.GameState)


def list_views(state):
    """Return the view of each seat in order, followed by the spectator's."""
    return [state.view(seat) for seat in [*range(state.players), None]]


HOUSE_RULES = [
    kw.Rules(),
    kw.Rules(dogs_life=kw.DogsLife.ONCE_EACH, lead=kw.Lead.DEALERS_LEFT),
    kw.Rules(dogs_life=kw.DogsLife.FIRST_ROUND, break_trumps=True, first_hand_size=5),
    kw.Rules(
        dogs_life=kw.DogsLife.FIRST_OUT,
        tie_break=kw.TieBreak.NEAREST_DEALERS_LEFT,
        safe_first_round=True,
    ),
]
ALL_RULES = [
    *HOUSE_RULES,
    kw.Rules(spare_lives=1, dogs_life=kw.DogsLife.ONCE_EACH, first_hand_size=6),
    kw.Rules(turn_up_every_round=True, break_trumps=True, dogs_life=kw.DogsLife.ONCE_EACH),
    kw.Rules(spare_lives=3, turn_up_every_round=True, safe_first_round=True, first_hand_size=5),
]
