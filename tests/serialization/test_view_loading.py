"""The fast paths for views agree with the general decoder, and skip no validation."""

import json
import random

import pytest
from json_samples import SAMPLES
from support import apply_moves, generate_sample_games, make_game

import knockout_whist as kw
from knockout_whist import serialization
from knockout_whist._engine.bits import build_mask
from knockout_whist._engine.information_state import InformationState
from knockout_whist._engine.public_state import create_public_state
from knockout_whist._engine.seats import NO_SEAT
from knockout_whist._engine.undealt_rounds import build_pending_round
from knockout_whist._game.state import wrap_view
from knockout_whist._values.deal import encode_deal
from knockout_whist.serialization import from_dict, from_json, to_dict, to_json


def generate_sample_views():
    rng = random.Random(0)
    for states in generate_sample_games(40):
        for state in rng.choice(states), states[-1]:
            yield state.view(rng.choice([None, *range(state.players)]))


def test_a_valid_view_does_not_need_the_general_decoder(monkeypatch):
    monkeypatch.setattr(serialization, "_parse_json", None)
    for view in generate_sample_views():
        text = to_json(view)
        assert json.loads(text)["events"] == [to_dict(event) for event in view.events]
        for document in text, text.replace(" ", ""), f"{text}\r\n".encode():
            assert from_json(document, kw.PlayerView) == view


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"first_dealer": 1', '"first_dealer": true'),
        ('"move_number": 2', '"move_number": 2.0'),
        ('"winner": null', '"winner": null, "winner": null'),
        ('"card_played", "seat": 1', '"card_played", "seat": true'),
        ('"round_dealt"', '"round_ dealt"'),
        ('"winner"', '"win ner"'),
        ('"events": [', '"events": [7, '),
        ('"version": 4', '"version": 99'),
    ],
)
def test_nearly_canonical_view_text_is_rejected(old, new):
    text = to_json(SAMPLES["plain view"][1])
    assert old in text
    with pytest.raises(kw.ParseError):
        from_json(text.replace(old, new), kw.PlayerView)


def build_unvalidated_view(state, seat, deals, moves):
    """Return the view that the engine builds from `deals` and `moves`, with no validation."""
    preset, *later_presets = map(encode_deal, deals)
    public_state = create_public_state(state._core.public_state.round_setup, preset.turn_up)
    for move in moves.split():
        public_state.apply_move(kw.action_index(kw.parse_action(move)))
    for preset in later_presets:
        public_state = create_public_state(
            build_pending_round(public_state, preset), preset.turn_up
        )
    hand = build_mask(preset.hands.get(seat, ())) & public_state.hidden_cards
    return wrap_view(InformationState(public_state, seat, hand, 0))


TWO_CARD_GAME = make_game("AS 2H / 2S AH", "2C")
FIRST_DEAL = kw.Deal({0: "AS 2H"}, "2C")
TIED_ROUND_MOVES = "AS 2S 2H AH"
TWELVE_CARD_GAME = kw.new_game(4, rules=kw.Rules(first_hand_size=12))


@pytest.mark.parametrize(
    ("state", "seat", "deals", "moves", "message"),
    [
        (TWO_CARD_GAME, 0, [kw.Deal({0: "AS"}, "2C")], "", "should have 2 cards"),
        (TWO_CARD_GAME, 0, [kw.Deal({0: "AS 2H"})], "", "winner: "),
        (TWO_CARD_GAME, 0, [FIRST_DEAL], "AS 2C", "was turned up"),
        (TWO_CARD_GAME, 0, [FIRST_DEAL], "AS 3H 2H 3S", "didn't follow spades"),
        (TWO_CARD_GAME, 0, [FIRST_DEAL], TIED_ROUND_MOVES, "winner: "),
        (
            TWO_CARD_GAME,
            0,
            [FIRST_DEAL, kw.Deal({0: "3C"}, "4C", chooser=0)],
            TIED_ROUND_MOVES,
            "no card is turned",
        ),
        (
            TWELVE_CARD_GAME,
            NO_SEAT,
            [kw.Deal(turn_up="2C")],
            "2H 2S 3S 4S 2D 5S 6S 7S",
            "can't fill",
        ),
    ],
)
def test_a_view_that_is_consistent_but_illegal_is_rejected(state, seat, deals, moves, message):
    text = to_json(build_unvalidated_view(state, seat, deals, moves))
    for load, document in (from_json, text), (from_dict, json.loads(text)):
        with pytest.raises(kw.ParseError, match=message):
            load(document, kw.PlayerView)


def test_a_view_with_a_deal_that_its_history_never_reaches_is_rejected():
    data = to_dict(apply_moves(TWO_CARD_GAME, TIED_ROUND_MOVES).view(0))
    with pytest.raises(kw.ParseError):
        from_dict(data | {"history": data["history"][:2]}, kw.PlayerView)


def test_a_view_with_one_card_twice_in_a_deal_or_a_cut_is_rejected():
    recut = apply_moves(
        make_game("AS 2H / 2S AH", "2C", kw.Deal({0: "3C"}, cut="KD KH QD 4D")), TIED_ROUND_MOVES
    )
    for state, old, new in (TWO_CARD_GAME, "2C", "2H"), (recut, "KH", "KD"):
        text = to_json(state.view(0)).replace(old, new).replace('"clubs"', '"hearts"')
        with pytest.raises(kw.ParseError, match="twice"):
            from_json(text, kw.PlayerView)
