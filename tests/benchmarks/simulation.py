"""Random set-ups and whole games between AdviceBots, to train and calibrate the value network."""

import attrs

import knockout_whist as kw
from knockout_whist._engine.buffered_random import BufferedRandom
from knockout_whist._engine.public_state import create_public_state
from knockout_whist._engine.round_transition import build_next_round
from knockout_whist._engine.seats import NO_SEAT
from knockout_whist._engine.shuffle import DealGenerator
from knockout_whist.bots._search.opponent_model import HEURISTIC_POLICY
from knockout_whist.bots._search.rollouts import finish_round

POLICIES = [HEURISTIC_POLICY] * 7
UNUSED_RNG = BufferedRandom(int)  # The heuristic policy is deterministic.


def generate_random_game(rng):
    """Return a new game under random rules. About two in five have a random `Start`."""
    player_count = rng.randint(2, 7)
    max_hand_size = min(13, 52 // player_count)
    while True:
        try:
            first_hand_size = rng.choice([7, rng.randint(2, max_hand_size), max_hand_size])
            rules = generate_random_rules(rng, first_hand_size)
            start = generate_random_start(rng, player_count, rules) if rng.random() < 0.4 else None
            return kw.new_game(player_count, rules=rules, start=start, seed=rng.getrandbits(64))
        except kw.SetupError:
            continue


def generate_random_rules(rng, first_hand_size):
    """Return random `Rules`. Raise `SetupError` if the options drawn are incompatible."""
    options = {
        "tie_break": rng.choice(list(kw.TieBreak)),
        "dogs_life": rng.choice([kw.DogsLife.OFF, *kw.DogsLife]),
        "lead": rng.choice(list(kw.Lead)),
        "first_hand_size": first_hand_size,
        "break_trumps": rng.random() < 0.3,
        "safe_first_round": rng.random() < 0.25,
        "spare_lives": rng.choice([0, 0, 1, 2, 3]),
        "turn_up_every_round": rng.random() < 0.3,
    }
    assert set(options) == set(attrs.fields_dict(kw.Rules)), "Add the new rule here."
    return kw.Rules(**options)


def generate_random_start(rng, player_count, rules):
    """Return a random `Start`, which `new_game` may reject."""
    seats = range(player_count)
    out = [seat for seat in seats if rng.random() < 0.15]
    had_dogs_life = [seat for seat in seats if rules.dogs_life and rng.random() < 0.25]
    return kw.Start(
        rng.randint(1, rules.first_hand_size),
        chooser=rng.choice([None, rng.randrange(player_count)]),
        out=out,
        dogs=[seat for seat in had_dogs_life if seat not in out and rng.random() < 0.5],
        had_dogs_life=had_dogs_life,
        spare_lives=[rng.randint(0, rules.spare_lives) for _ in seats],
    )


def simulate_game(round_setup, rng):
    """Deal `round_setup` with a seed from `rng`, and return the result of `finish_game`."""
    deal_generator = DealGenerator(rng.getrandbits(64), (), 1)
    hands, turn_up = deal_generator.deal_round(round_setup)
    public_state = create_public_state(round_setup, turn_up, is_logged=False)
    return finish_game(public_state, hands, deal_generator)


def finish_game(public_state, hands, deal_generator):
    """Play on from `public_state`, and return the later rounds' set-ups and the winner."""
    later_rounds = []
    finish_round(public_state, hands, POLICIES, UNUSED_RNG)
    while public_state.statuses.get_winner() == NO_SEAT:
        round_setup = build_next_round(public_state, deal_generator)
        later_rounds.append(round_setup)
        hands, turn_up = deal_generator.deal_round(round_setup)
        public_state = create_public_state(round_setup, turn_up, is_logged=False)
        finish_round(public_state, hands, POLICIES, UNUSED_RNG)
    return later_rounds, public_state.statuses.get_winner()
