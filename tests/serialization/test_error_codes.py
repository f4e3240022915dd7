"""An error that a player causes keeps its code and its sentence when it comes from JSON."""

import pytest

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.serialization import from_dict, to_dict

GAME = to_dict(kw.new_game(4, seed=0))


@pytest.mark.parametrize(
    "options",
    [
        {"first_hand_size": 20},
        {"spare_lives": -1},
        {"lead": "chooser", "dogs_life": "always"},
        {"dogs_life": "first_round", "spare_lives": 1},
        {"first_hand_size": 13},
    ],
)
def test_invalid_settings_are_described_as_the_constructor_describes_them(options):
    with pytest.raises(kw.SetupError) as expected:
        kw.new_game(4, rules=kw.Rules(**options))
    with pytest.raises(kw.ParseError) as raised:
        from_dict(GAME | {"rules": options}, kw.GameState)
    assert raised.value.code == expected.value.code is not None
    assert text.describe(raised.value, language="fr") == text.describe(
        expected.value, language="fr"
    )


@pytest.mark.parametrize(
    ("data", "value_type", "expected_code"),
    [
        ({"type": "play", "card": "1S"}, kw.Action, "not_a_card"),
        ({"first_hand_size": "7"}, kw.Rules, None),
        ({"colour": "red"}, kw.Rules, None),
        (GAME | {"history": [{"type": "pass"}]}, kw.GameState, None),
    ],
)
def test_only_a_players_mistake_has_a_code(data, value_type, expected_code):
    with pytest.raises(kw.ParseError) as raised:
        from_dict(data, value_type)
    assert raised.value.code == expected_code
