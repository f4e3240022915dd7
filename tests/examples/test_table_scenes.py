"""The browser table's scenes and display text, checked at every move of many games."""

import json
import random
import re

import attrs
import pytest
from server_fixtures import assert_no_leak, import_example
from support import FORMAT_1_DIRECTORY, HOUSE_RULES, apply_moves, load_format_1_game, make_game

import knockout_whist as kw
from knockout_whist import text

messages, house_rules = import_example("messages"), import_example("house_rules")
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
RULE_VARIANTS = [
    *HOUSE_RULES,
    kw.Rules(spare_lives=1, turn_up_every_round=True, dogs_life="once_each"),
]


def build_scenes(state, seat=0):
    return messages.build_move_message(state.view(seat), NAMES[: state.players])["scenes"]


def get_status_text(state, seat=0):
    scene = build_scenes(state, seat)[-1]
    return f"{scene['headline']} {scene['detail']}"


@pytest.mark.parametrize("seed", range(len(RULE_VARIANTS)))
def test_every_event_is_logged_once_and_a_seat_reported_safe_survives(seed):
    rng, seat = random.Random(seed), seed % 5
    state = kw.new_game(
        5, rules=attrs.evolve(RULE_VARIANTS[seed], first_hand_size=4), seed=2**99 + seed
    )
    sent_messages = [messages.build_initial_message(state.view(seat), NAMES)]
    while not state.is_over:
        should_resign = rng.random() < 0.03 and state.to_act != seat
        state = state.apply(
            kw.Resign(state.to_act) if should_resign else rng.choice(state.legal_actions())
        )
        sent_messages.append(messages.build_move_message(state.view(seat), NAMES))
        [initial_scene] = messages.build_initial_message(state.view(seat), NAMES)["scenes"]
        assert initial_scene | {"log": None} == sent_messages[-1]["scenes"][-1] | {"log": None}
        if state.to_act == seat:
            assert ("lead" in initial_scene["headline"]) <= (not state.trick)
            assert ("follow" in initial_scene["headline"]) <= bool(state.trick)
            assert len(initial_scene["frame"]["trick"]) == len(state.trick)
    scenes = [scene for message in sent_messages for scene in message["scenes"]]
    names = [*NAMES[:seat], "You", *NAMES[seat + 1 :]]
    expected_log = [text.describe(event, names) for event in state.events]
    assert [line["said"] for scene in scenes for line in scene["log"]] == expected_log
    assert [line["said"] for line in initial_scene["log"]] == expected_log
    for scene in scenes:
        frame = scene["frame"]
        for line in scene["log"]:
            if line["type"] not in ("card_played", "round_dealt"):
                assert line["said"] in scene["headline"] + scene["detail"]
        if "you are safe" in scene["detail"]:
            assert state.winner == seat or any(
                later_scene["frame"]["round_number"] > frame["round_number"]
                and later_scene["frame"]["statuses"][seat] == "in"
                for later_scene in scenes
            )
    assert_no_leak(map(json.dumps, sent_messages), state, seat)


def test_dog_status_text_tracks_each_move():
    initial_state = make_game(
        "2S 3S 4S / AS KS QS / 5S 6S 7S", "2C", "AH / 2H 3H / 4D", dogs_life="first_out"
    )
    state = apply_moves(initial_state, "2S AS 5S KS 6S 3S QS 7S 4S hearts 2H pass")
    assert get_status_text(state).startswith("Your turn: play or pass. Cy passed. You are a dog")
    assert [seat["passed"] for seat in build_scenes(state)[-1]["seats"]] == [False, False, True]
    assert "you are safe" in get_status_text(apply_moves(state, "AH"))
    state = apply_moves(state, "pass")
    passes = [[seat["passed"] for seat in scene["seats"]] for scene in build_scenes(state)]
    assert passes == [[True, False, True], [True, False, True], [False, False, False]]
    state = apply_moves(state, "3H")
    assert "can't pass on the last trick" in get_status_text(state, 2)
    assert "If your card loses this trick, you are out" in get_status_text(
        apply_moves(state, "4D"), 2
    )


def test_a_tie_with_no_cut_is_explained():
    state = apply_moves(
        make_game("AS 2H / 2S AH", "2C", tie_break="nearest_dealers_left"), "AS 2S 2H AH"
    )
    assert "A tie for most tricks" in build_scenes(state)[-2]["detail"]


def test_status_explains_that_spare_lives_do_not_apply_in_the_last_round():
    initial_state = make_game("AS KS / 2S 3S / 4S 5S", "2C", "AH / 2H / 3H", spare_lives=2)
    state = apply_moves(initial_state, "AS 2S 4S KS 3S 5S")
    assert "1 life" in build_scenes(state)[-3]["seats"][1]["tags"]
    state = apply_moves(state, "hearts AH")
    assert not any("li" in tag for seat in build_scenes(state)[-1]["seats"] for tag in seat["tags"])
    assert "lives can't save anyone" in get_status_text(state, 1)
    state = apply_moves(state, "2H 3H")
    assert "lives can't save anyone" in get_status_text(state, 1)
    for scene in build_scenes(state, None):
        assert ("knocked out" in scene["headline"]) == ("can't save" in scene["detail"])


def send_solo_request(state, **request):
    saved = import_example("solo").build_save_fields(7, state)["saved"]
    return json.loads(import_example("solo").handle_request(json.dumps({"saved": saved} | request)))


def test_solo_request_for_another_game_is_rejected():
    state = kw.new_game(2, seed=1)
    assert "saved" in send_solo_request(state, game="1", move=0, resign=True)
    assert list(send_solo_request(state, game="2", move=0, resign=True)) == ["error"]


def test_review_distinguishes_no_decisions_from_no_mistakes():
    forced_state = apply_moves(make_game("2H 3C / AH AC", "2C", dealer=0), "AH 2H AC 3C")
    for state in [forced_state, apply_moves(kw.new_game(2, seed=1), "x0")]:
        assert "nothing to review" in send_solo_request(state, review=True)["summary"]
    decision_state = apply_moves(make_game("2H 3H / AH KH", "2C", dealer=0), "AH 2H KH 3H")
    assert "No clear mistakes" in send_solo_request(decision_state, review=True)["summary"]


def test_review_entry_describes_the_public_information():
    initial_state = make_game("2S 3H 4H / AS 5H 6H / 7H 8H 9H / 3S 4S 5S", "2C")
    sentences = import_example("review").describe_position(
        apply_moves(initial_state, "2S AS 7H 3S 5H 8H 4S").view(0), NAMES
    )
    assert list(sentences) == [
        "Tricks won: Ann 0, Bo 1, Cy 0, Di 0.",
        "Bo played the five of hearts.",
        "Cy played the eight of hearts.",
        "Di played the four of spades.",
        "Still to play after you: nobody.",
        "Cy had run out of spades.",
        "Di had run out of hearts.",
    ]
    sentences = import_example("review").describe_position(
        apply_moves(initial_state, "2S AS").view(2), NAMES
    )
    assert "Still to play after you: Di." in sentences


def test_review_entry_names_each_dog_and_each_seat_that_passed():
    initial_state = make_game(
        "2S 3S 4S / AS KS QS / 5S 6S 7S", "2C", "AH / 2H 3H / 4D", dogs_life="first_out"
    )
    state = apply_moves(initial_state, "2S AS 5S KS 6S 3S QS 7S 4S hearts 2H pass")
    sentences = list(import_example("review").describe_position(state.view(0), NAMES))
    assert {"Tricks won: Ann (dog) 0, Bo 0, Cy (dog) 0.", "Cy passed."} <= set(sentences)


def test_form_has_every_option_with_no_raw_identifiers():
    fields = house_rules.build_fields(kw.Rules())
    assert [field["name"] for field in fields] == [option.name for option in attrs.fields(kw.Rules)]
    assert "single card instead of being knocked out" in fields[1]["about"]
    for field in fields:
        assert field["about"]
        assert len(field["choices"]) > 1
        for choice in field["choices"]:
            kw.Rules(**{field["name"]: choice["value"]})
            assert not {"`", "_"} & set(field["about"] + choice["label"] + choice.get("about", ""))


@pytest.mark.parametrize(
    "rules",
    [
        {"dogs_life": "first_round", "spare_lives": 2},
        {"dogs_life": "first_round", "safe_first_round": True},
        {"first_hand_size": 13},
    ],
)
def test_form_error_is_the_plain_sentence_of_the_setup_error(rules):
    with pytest.raises(kw.SetupError) as raised:
        kw.new_game(4, rules=kw.Rules(**rules))
    message = send_solo_request(kw.new_game(2), check={"players": 4, "level": 1} | rules)["error"]
    assert message == text.describe(raised.value)
    assert not re.search("[_=]|Start", message)


@pytest.mark.parametrize(
    ("prefix", "expected_level"), [("random", 2), ("advice", 7), ("search", 8)]
)
def test_a_solo_game_saved_by_the_first_release_resumes(prefix, expected_level):
    state = load_format_1_game("presets-unfinished")
    state_json = (FORMAT_1_DIRECTORY / "presets-unfinished.game.json").read_text("utf-8")
    reply = send_solo_request(state, resume=True, saved=f"{prefix} {state_json}")
    assert import_example("solo").load_game(reply["saved"]) == (expected_level, state)
    assert reply["scenes"][0]["hand"]


@pytest.mark.parametrize(("level", "expected_card"), [(1, "2H"), (7, "AH")])
def test_solo_bots_play_at_the_selected_level(level, expected_card):
    solo = import_example("solo")
    state = apply_moves(make_game("KH 3S / AH 2H", "2C"), "KH")
    saved = send_solo_request(state, start={"level": level})["saved"]
    assert solo.load_game(saved)[0] == level
    reply = send_solo_request(state, bot=True, saved=solo.build_save_fields(level, state)["saved"])
    assert solo.load_game(reply["saved"]) == (level, apply_moves(state, expected_card))
