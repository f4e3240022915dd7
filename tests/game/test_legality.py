"""Samples and trackers agree with the real game on what is legal, under every option of `Rules`.

The rules are drawn from the fields of `Rules`, and the only oracle is `GameState.apply`. So a new
option is covered without an edit here.
"""

import itertools
import pickle
import random

import attrs
import pytest
from support import (
    apply_moves,
    create_random_game,
    generate_random_states,
    list_option_values,
    make_game,
    replay_states,
)
from tracker_driver import create_tracker, deal_random_cards

import knockout_whist as kw
from knockout_whist._engine.game import IllegalMoveError
from knockout_whist.serialization import from_dict, from_json, to_dict, to_json

parametrize_options = pytest.mark.parametrize(
    "field", attrs.fields(kw.Rules), ids=lambda field: field.name
)


def generate_games(field, count, rng, **limits):
    """Yield `count` games that cycle through the values of `field`, with random other options."""
    for value in itertools.islice(itertools.cycle(list_option_values(field)), count):
        yield create_random_game(rng, **limits, **{field.name: value})


def assert_sample_is_legal(view, rng):
    """Assert that a sample of `view` can be replayed from its deals, and return the replay."""
    sample = view.sample(rng)
    *_, replayed = replay_states(sample)
    assert (replayed.view(view.seat), replayed.hands) == (view, sample.hands)
    return replayed


@parametrize_options
def test_every_sample_replays_legally(field):
    rng = random.Random(field.name)
    for initial_state in generate_games(field, 30, rng, max_hand_size=4, dog_probability=0.5):
        states = list(generate_random_states(initial_state, rng.random(), resign_probability=0.02))
        # Passes are rare, so every state that follows one is sampled.
        after_pass = [state for state in states if state.history[-1:] == (kw.Pass(),)]
        for state in after_pass * 3 + rng.choices(states, k=5):
            view = state.view(rng.choice([*range(state.players), None]))
            replayed = assert_sample_is_legal(view, rng)
        assert from_json(to_json(replayed), kw.GameState) == replayed


def generate_alternative_hands(state, action):
    """Yield the dealt hands of `state`, with other unplayed cards for the seat to act.

    Every combination of suits occurs, since an unplayed card matters only by its suit. If `action`
    plays a card, each hand holds it. `state` must preset its last deal, and have small hands.
    """
    seat, deal = state.to_act, state.deals[-1]
    hands = {holder: list(hand) for holder, hand in deal.hands.items()}
    hands[seat] = list(state.played[seat])
    used_cards = {deal.turn_up, *itertools.chain(*hands.values())}
    required_cards = [action.card] if isinstance(action, kw.Play) else []
    stock = {
        suit: [
            card
            for card in kw.DECK
            if card.suit is suit and card not in {*used_cards, *required_cards}
        ]
        for suit in kw.Suit
    }
    for card in required_cards:
        for hand in hands.values():
            if card in hand:
                hand[hand.index(card)] = stock[card.suit].pop()
    free_count = state.card_counts[seat] - len(required_cards)
    for suits in itertools.combinations_with_replacement(kw.Suit, free_count):
        cards = [card for suit in kw.Suit for card in stock[suit][: suits.count(suit)]]
        yield hands | {seat: [*hands[seat], *required_cards, *cards]}


def is_allowed_by_some_deal(state, viewer, action):
    """Return whether the real game allows `action` after some deal that `viewer` can't rule out."""
    if state.to_act == viewer:
        return state.why_not(action) is None
    if isinstance(action, kw.Play) and action.card not in state.view(viewer).unseen:
        return False
    setup = {"rules": state.rules, "dealer": state.first_dealer, "start": state.start, "seed": 0}
    for hands in generate_alternative_hands(state, action):
        game = kw.new_game(state.players, deals=[kw.Deal(hands, state.turn_up)], **setup)
        try:
            for move in *state.history, action:
                game = game.apply(move)
        except kw.IllegalActionError:
            continue
        return True
    return False


def try_apply(tracker, action):
    """Return `tracker` after `action`, or `None` if it is rejected."""
    try:
        return tracker.apply(action)
    except kw.IllegalActionError:
        return None


def is_in_first_round(tracker):
    return not tracker.needs_deal and not tracker.is_over


@parametrize_options
def test_a_tracker_accepts_exactly_what_some_deal_allows(field):
    rng, outcomes = random.Random(field.name), set()
    limits = {"max_players": 4, "max_hand_size": 3, "dog_probability": 0.5}
    for state in generate_games(field, 30, rng, **limits):
        viewer = rng.choice([*range(state.players), None, None])
        tracker = deal_random_cards(create_tracker(state, viewer), rng)
        while is_in_first_round(tracker):
            state = assert_sample_is_legal(tracker.view, rng)
            cards = [
                rng.choice([card for card in kw.DECK if card.suit is suit]) for suit in kw.Suit
            ]
            cards += state.hands[state.to_act]
            actions = [*map(kw.Play, cards), kw.Pass(), kw.ChooseTrump(rng.choice(list(kw.Suit)))]
            next_trackers = {}
            for action in actions:
                is_allowed = is_allowed_by_some_deal(state, viewer, action)
                next_tracker = try_apply(tracker, action)
                assert (next_tracker is not None) == is_allowed, (to_json(tracker), action)
                outcomes.add((type(action), is_allowed))
                if is_allowed:
                    next_trackers[action] = next_tracker
            if kw.Pass() in next_trackers and rng.random() < 0.6:
                tracker = next_trackers[kw.Pass()]
            else:
                tracker = rng.choice(list(next_trackers.values()))
            if rng.random() < 0.03:
                tracker = try_apply(tracker, kw.Resign(rng.randrange(state.players))) or tracker
    assert outcomes == set(itertools.product([kw.Play, kw.Pass, kw.ChooseTrump], [False, True]))


@parametrize_options
def test_whatever_a_tracker_accepts_with_large_hands_has_a_legal_sample(field):
    # Entering any accepted card makes many voids, until the hidden hands constrain each other.
    rng = random.Random(field.name)
    for state in generate_games(field, 3, rng):
        tracker = deal_random_cards(create_tracker(state, 0), rng)
        while is_in_first_round(tracker):
            assert_sample_is_legal(tracker.view, rng)
            actions = rng.sample(kw.ACTIONS, len(kw.ACTIONS))
            tracker = next(filter(None, (try_apply(tracker, action) for action in actions)))


PLAYED_GAME = apply_moves(make_game("AS 2H / 2S AH", "2C"), "AS 2S 2H")


def test_unpickling_a_game_raises_at_an_illegal_move():
    restore, (*setup, moves) = PLAYED_GAME.__reduce__()
    revoke = kw.action_index(kw.parse_action("AH"))
    assert restore(*setup, moves) == pickle.loads(pickle.dumps(PLAYED_GAME))
    with pytest.raises(IllegalMoveError) as raised:
        restore(*setup, bytes([moves[0], revoke, moves[2]]))
    assert raised.value.index == 1


def test_loading_a_game_raises_at_an_illegal_move():
    data = to_dict(PLAYED_GAME)
    data["history"][1] = to_dict(kw.parse_action("AH"))
    with pytest.raises(kw.ParseError, match=r"action 2 \(AH\)"):
        from_dict(data, kw.GameState)
