"""The example functions in the how-to guides."""

import re
from types import SimpleNamespace

import attrs
import pytest
from support import ROOT, apply_moves, generate_random_states, make_game

import knockout_whist as kw
from knockout_whist.serialization import from_dict, to_dict


def load_recipe(page, name):
    """Return the function called `name`, compiled from the how-to guide `page`."""
    markdown = (ROOT / "docs" / "how-to" / page).read_text("utf-8")
    namespace = {"attrs": attrs, "kw": kw, "from_dict": from_dict}
    # After its first line, a function's lines are indented or close its parameter list.
    source = re.search(rf"^def {name}\(.*\n([ )].*\n)+", markdown, re.MULTILINE)[0]
    exec(source, namespace)
    return namespace[name]


accept_move = load_recipe("server.md", "accept_move")
INITIAL_STATE = make_game("AS 2H 3H / 2S AH 3D / 3S 4H 4D / 4S 5H 5D", "2C")


def test_server_accepts_a_stale_resignation_but_rejects_a_stale_play():
    state = apply_moves(INITIAL_STATE, "AS")
    assert accept_move(state, 2, 0, to_dict(kw.Resign(2))) == state.apply(kw.Resign(2))
    with pytest.raises(kw.KnockoutWhistError, match="moved on"):
        accept_move(state, 1, 0, {"type": "play", "card": "2S"})
    with pytest.raises(kw.IllegalActionError, match="another seat"):
        accept_move(state, 1, 0, to_dict(kw.Resign(2)))


@pytest.fixture(scope="module")
def server_guide():
    """Return the names that the server guide's snippets define."""
    markdown = (ROOT / "docs" / "how-to" / "server.md").read_text("utf-8")
    namespace = {}
    exec("".join(re.findall(r"```python\n(.*?)```", markdown, re.DOTALL)), namespace)
    return SimpleNamespace(**namespace)


def test_server_rejects_a_reply_to_a_card_that_was_taken_back(server_guide):
    def play_card(game, seat, revision, card):
        return server_guide.accept_revised_move(
            game, seat, revision, {"type": "play", "card": card}
        )

    game = play_card(server_guide.Game(INITIAL_STATE), 0, 0, "2H")
    game = play_card(server_guide.accept_takeback(game, 0, 1), 0, 2, "3H")
    with pytest.raises(kw.KnockoutWhistError, match="moved on"):
        play_card(game, 1, 1, "AH")
    with pytest.raises(kw.KnockoutWhistError, match="moved on"):
        server_guide.accept_takeback(game, 0, 1)
    with pytest.raises(kw.KnockoutWhistError, match="no move"):
        server_guide.accept_takeback(game, 1, 3)
    assert play_card(game, 1, 3, "AH").state.view(0) == apply_moves(INITIAL_STATE, "3H AH").view(0)
    assert server_guide.accept_revised_move(game, 2, 0, to_dict(kw.Resign(2))).revision == 4


def test_server_takeback_does_not_repeat_the_next_deal(server_guide):
    states = generate_random_states(kw.new_game(4, seed=1))
    dealt_state = next(state for state in states if state.round_number == 2)
    seat = dealt_state.previous.to_act
    game = server_guide.accept_takeback(server_guide.Game(dealt_state), seat, 0)
    assert game.state.hands == dealt_state.previous.hands
    assert game.state.apply(dealt_state.history[-1]).hands != dealt_state.hands


def test_custom_rule_is_skipped_if_the_last_trick_winner_has_resigned():
    apply = load_recipe("own-rules.md", "apply")
    state = kw.new_game(
        3,
        rules=kw.Rules(dogs_life="once_each"),
        start=kw.Start(4, chooser=0, dogs=[1, 2]),
        deals=[kw.Deal({0: "2H 3H 4H 5H", 1: "AS", 2: "KS"})],
    )
    for move in "spades", "2H", "AS", "pass", "KS", "3H", "4H":
        state = apply(state, kw.parse_action(move))
    assert state.last_trick.seat == 0
    assert apply(state, kw.Resign(0)) == state.apply(kw.Resign(0))
