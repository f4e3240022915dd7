"""Third-party encoders keep every field, and third-party decoders run the validation."""

import dataclasses
import inspect
from typing import get_args

import attrs
import pytest
from json_samples import SAMPLES
from support import FORMAT_1_DIRECTORY

import knockout_whist as kw
from knockout_whist.serialization import from_json, to_dict

GAMES = [
    from_json(path.read_bytes(), kw.GameState)
    for path in FORMAT_1_DIRECTORY.parent.glob("*/*.game.json")
]
SAMPLES_BY_TYPE = {type(value): value for game in GAMES for value in (*game.history, *game.events)}


@pytest.mark.parametrize("value_type", get_args(kw.Action | kw.Resign | kw.Event))
def test_every_action_and_event_has_its_type_as_a_field(value_type):
    value = SAMPLES_BY_TYPE[value_type]
    encoded = to_dict(value)
    assert value.type == encoded["type"]
    for data in attrs.asdict(value), dataclasses.asdict(value):
        assert (list(data), data["type"]) == (list(encoded), encoded["type"])
    assert (
        value_type.__match_args__
        == tuple(inspect.signature(value_type).parameters)
        == tuple(encoded)[1:]
    )
    assert "type" not in repr(value)
    assert attrs.evolve(value) == dataclasses.replace(value) == value


def test_pandas_tabulates_events_whichever_comes_first():
    pandas = pytest.importorskip("pandas")
    events = list(SAMPLES["game"][1].events)
    for start_index in range(len(events)):
        assert list(pandas.DataFrame(events[start_index:])["type"]) == [
            event.type for event in events[start_index:]
        ]


@pytest.mark.parametrize("name", ["game", "view", "tracker"])
def test_msgspec_passes_a_value_with_no_public_field_to_its_hook(name):
    msgspec, value = pytest.importorskip("msgspec"), SAMPLES[name][1]
    assert msgspec.to_builtins(value, enc_hook=to_dict) == to_dict(value)
    with pytest.raises(TypeError):
        msgspec.json.encode(value)


def test_msgspec_writes_every_field_of_a_frame_and_of_an_event():
    msgspec, frame = pytest.importorskip("msgspec"), SAMPLES["frame"][1]
    encoded = msgspec.json.decode(msgspec.json.encode(frame))
    assert list(encoded) == [field.name for field in attrs.fields(kw.Frame)]
    assert encoded["event"]["type"] == frame.event.type


@pytest.mark.parametrize(
    ("value_type", "valid_data", "invalid_data"),
    [
        (kw.Rules, {"first_hand_size": 2}, {"first_hand_size": 99}),
        (kw.Start, {"round_number": 2, "out": [2, 1]}, {"round_number": 99}),
        (kw.Resign, {"seat": 1}, {"seat": 99}),
    ],
)
def test_a_value_that_msgspec_builds_is_validated(value_type, valid_data, invalid_data):
    msgspec = pytest.importorskip("msgspec")
    assert {msgspec.convert(valid_data, value_type)} == {value_type(**valid_data)}
    with pytest.raises(msgspec.ValidationError, match="must be between"):
        msgspec.convert(invalid_data, value_type)
