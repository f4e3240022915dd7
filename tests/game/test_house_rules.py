"""Spare lives, turning a card up in every round, and the parsing of options."""

import attrs
import pytest
from support import ROOT, apply_moves, get_latest_events, make_deal, make_game

import knockout_whist as kw
from knockout_whist import DogsLife, Status

IN, DOG, OUT = Status.IN, Status.DOG, Status.OUT
# Arguments for `make_game`: the first hands, the turn-up and the later hands.
ONE_SIDED_DEALS = (
    "AS KS QS JS / 2S 3S 4S 5S",
    "2C",
    "AS KS QS / 2S 3S 4S",
    "AS KS / 2S 3S",
    "AS / 2S",
)
MOVES_BY_ROUND = [
    "AS 2S KS 3S QS 4S JS 5S",
    "spades AS 2S KS 3S QS 4S",
    "spades AS 2S KS 3S",
    "spades AS 2S",
]


def play_one_sided_rounds(round_count, **options):
    """Return the state after `round_count` rounds in which seat 0 takes every trick."""
    return apply_moves(
        make_game(*ONE_SIDED_DEALS, **options), " ".join(MOVES_BY_ROUND[:round_count])
    )


def test_spare_life_keeps_a_full_hand():
    state = play_one_sided_rounds(1, spare_lives=2)
    assert (state.statuses, state.card_counts, state.spare_lives) == ((IN, IN), (3, 3), (2, 1))
    assert get_latest_events(state)[2:5] == (
        kw.RoundEnded(1, (4, 0)),
        kw.SpareLifeUsed(1),
        kw.ChooserDecided(0),
    )


@pytest.mark.parametrize("lives", range(3))
def test_spare_lives_run_out(lives):
    assert not play_one_sided_rounds(lives, spare_lives=lives).is_over
    assert play_one_sided_rounds(lives + 1, spare_lives=lives).winner == 0


@pytest.mark.parametrize("dogs_life", [DogsLife.ONCE_EACH, DogsLife.FIRST_OUT])
def test_spare_lives_are_used_before_the_dogs_life(dogs_life):
    states = [
        play_one_sided_rounds(round_count, spare_lives=1, dogs_life=dogs_life)
        for round_count in (1, 2)
    ]
    outcomes = [(state.statuses[1], state.had_dogs_life[1]) for state in states]
    assert outcomes == [(IN, False), (DOG, True)]


def test_no_spare_life_is_used_in_a_safe_round_or_after_the_last():
    assert play_one_sided_rounds(1, spare_lives=3, safe_first_round=True).spare_lives == (3, 3)
    assert play_one_sided_rounds(3, spare_lives=3, safe_first_round=True).spare_lives == (3, 1)
    final_state = play_one_sided_rounds(4, spare_lives=3, safe_first_round=True)
    assert (final_state.statuses, final_state.spare_lives) == ((IN, OUT), (3, 0))


def test_turning_up_every_round_needs_no_chooser_and_no_cut():
    second_deal = make_deal("KD / 3H", "4H")
    state = apply_moves(
        make_game("AS 2H / 2S AH", "2C", second_deal, turn_up_every_round=True), "AS 2S 2H AH"
    )
    assert [type(event) for event in get_latest_events(state)[2:]] == [kw.RoundEnded, kw.RoundDealt]
    assert (state.phase, state.trump, state.chooser) == (kw.Phase.PLAYING, kw.Suit.HEARTS, None)
    assert (state.dealer, state.to_act, str(state.turn_up)) == (0, 1, "4H")
    assert state.turn_up not in state.view(0).unseen


def test_a_later_turn_up_does_not_break_trumps():
    options = {"turn_up_every_round": True, "break_trumps": True, "safe_first_round": True}
    state = make_game("AS KS QS / 2S 3S 4S", "2C", make_deal("2D 3D / AH 4D", "4H"), **options)
    state = apply_moves(state, "AS 2S KS 3S QS 4S")
    assert state.why_not(kw.parse_action("AH")).code == "trumps_not_broken"


@pytest.mark.parametrize("text", ["once_each", "Once each", " ONCE-EACH\n", "\ufeffonce_each"])
def test_options_can_be_given_as_text(text):
    rules = kw.Rules(dogs_life=text)
    assert rules.dogs_life is DogsLife.ONCE_EACH
    assert hash(rules) == hash(kw.Rules(dogs_life=DogsLife.ONCE_EACH))


def test_only_the_option_that_is_off_is_false():
    assert [option for option in DogsLife if not option] == [DogsLife.OFF]


def test_the_manual_lists_every_option_and_value():
    rules_page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    for field in attrs.fields(kw.Rules):
        assert f"| `{field.name}` | `{field.default!r}` |" in rules_page
        for member in getattr(type(field.default), "__members__", {}).values():
            assert f"| `{member!r}` |" in rules_page
