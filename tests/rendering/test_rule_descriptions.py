"""`text.describe(rules)`, checked against what the engine does under those rules."""

import contextlib
import functools
import itertools

import attrs
import pytest
from support import generate_random_states

import knockout_whist as kw
from knockout_whist import text


def generate_rule_combinations(hand_size):
    """Yield every valid combination of the options that affect a seat with no trick."""
    for dogs_life, spare_lives, safe_first_round in itertools.product(
        kw.DogsLife, range(4), [False, True]
    ):
        with contextlib.suppress(kw.SetupError):
            yield kw.Rules(
                first_hand_size=hand_size,
                dogs_life=dogs_life,
                spare_lives=spare_lives,
                safe_first_round=safe_first_round,
            )


@functools.cache
def play_sample_games(rules):
    """Return the events of 20 seeded random games under `rules`."""
    final_states = (
        list(generate_random_states(kw.new_game(7, rules=rules, seed=seed), seed))[-1]
        for seed in range(20)
    )
    return [state.events for state in final_states]


@pytest.mark.parametrize("hand_size", range(1, 5))
def test_lives_and_dogs_are_mentioned_if_and_only_if_they_can_occur(hand_size):
    for rules in generate_rule_combinations(hand_size):
        description = text.describe(rules)
        event_types = {type(event) for events in play_sample_games(rules) for event in events}
        assert ("spare li" in description) == (kw.SpareLifeUsed in event_types), rules
        assert ("dog" in description) == (kw.DogsLifeGranted in event_types), rules
        assert ("may pass" in description) == (kw.Passed in event_types), rules
        assert ("no life can save" in description) == bool(
            {kw.SpareLifeUsed, kw.DogsLifeGranted} & event_types
        )


@pytest.mark.parametrize("hand_size", [1, 2, 4])
@pytest.mark.parametrize("turn_up", [False, True])
def test_an_option_changes_the_text_if_and_only_if_it_changes_the_game(hand_size, turn_up):
    rules = kw.Rules(first_hand_size=hand_size, turn_up_every_round=turn_up)
    changed_values = {
        "tie_break": "nearest_dealers_left",
        "dogs_life": "once_each",
        "lead": "dealers_left",
        "first_hand_size": hand_size + 1,
        "break_trumps": True,
        "safe_first_round": True,
        "spare_lives": 1,
        "turn_up_every_round": not turn_up,
    }
    for option in attrs.fields_dict(kw.Rules):
        changed_rules = attrs.evolve(rules, **{option: changed_values[option]})
        assert (text.describe(changed_rules) == text.describe(rules)) == (
            play_sample_games(changed_rules) == play_sample_games(rules)
        )


def test_combined_house_rules_have_the_expected_description():
    rules = kw.Rules(first_hand_size=5, spare_lives=2, turn_up_every_round=True)
    lines = text.describe(rules).splitlines()
    assert lines[1] == "Everyone starts with 5 cards. Each round has one card fewer."
    assert lines[-4:] == [
        "In every round, a card is turned up to pick trumps, and the player on the dealer's left "
        "leads.",
        "You have 2 spare lives. If you win no trick in a round, you use one to stay in.",
        "If you win no trick and have no life left, you are knocked out.",
        "If the game reaches the one-card round, whoever wins that trick wins the game. There is "
        "no round after it, so no life can save anyone else.",
    ]
