"""The library's values as pydantic fields, and as FastAPI parameters and results."""

import dataclasses
import json
import pprint
import re
import subprocess
import sys
from typing import Annotated, Any

import jsonschema
import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import FastAPIError, ResponseValidationError
from fastapi.testclient import TestClient
from json_samples import SAMPLES
from pydantic_core import PydanticSerializationError, to_jsonable_python

import knockout_whist as kw
from knockout_whist.serialization import from_dict, to_dict

STATE = SAMPLES["game"][1]
VIEW = SAMPLES["view"][1]
VALUES = {name: sample for name, sample in SAMPLES.items() if name != "game"}
parametrize_values = pytest.mark.parametrize(("value_type", "value"), VALUES.values(), ids=VALUES)


@parametrize_values
def test_a_field_reads_writes_and_describes_the_same_json(value_type, value):
    model = pydantic.create_model(
        "Model", one=(value_type, ...), many=(list[value_type | None], ...)
    )
    instance = model(one=value, many=[to_dict(value), None])
    assert instance.one is value
    assert instance.many == [value, None]
    expected = {"one": to_dict(value), "many": [to_dict(value), None]}
    assert instance.model_dump() == json.loads(instance.model_dump_json()) == expected
    assert model.model_validate_json(instance.model_dump_json()) == instance
    for mode in ("validation", "serialization"):
        validator = jsonschema.Draft202012Validator(model.model_json_schema(mode=mode))
        validator.validate(expected)
        assert not validator.is_valid(expected | {"one": {"type": "nonsense", "lead": "nobody"}})


def make_echo_client(parameter_type, return_type, *defaults):
    def echo_body(body):
        return body

    echo_body.__annotations__ = {"body": parameter_type, "return": return_type}
    echo_body.__defaults__ = defaults
    app = FastAPI()
    app.post("/")(echo_body)
    return TestClient(app)


@parametrize_values
def test_a_value_can_be_a_body_and_a_result(value_type, value):
    client = make_echo_client(Annotated[value_type, Body()], value_type)
    assert client.post("/", json=to_dict(value)).json() == to_dict(value)
    assert client.post("/", json={"type": "nonsense"}).status_code == 422


@parametrize_values
def test_a_bare_parameter_is_the_body_or_is_rejected(value_type, value):
    if value_type in (kw.Card, kw.PlayerView, kw.Tracker):
        assert (
            make_echo_client(value_type, value_type).post("/", json=to_dict(value)).status_code
            == 422
        )
        return
    optional_clients = [
        make_echo_client(cls | None, cls | None, None) for cls in (value_type, type(value))
    ]
    for client in make_echo_client(value_type, value_type), *optional_clients:
        assert client.post("/", json=to_dict(value)).json() == to_dict(value)
        assert client.post("/", json={"type": "nonsense"}).status_code == 422


def test_posted_rules_replace_the_default():
    client, rules = make_echo_client(kw.Rules, kw.Rules, kw.Rules()), kw.Rules(break_trumps=True)
    assert client.post("/", json={"break_trumps": True}).json() == to_dict(rules)
    assert client.post("/").json() == to_dict(kw.Rules())


@pytest.mark.parametrize("encode", [jsonable_encoder, to_jsonable_python])
def test_an_encoder_of_dataclasses_writes_the_right_json_or_none(encode):
    actions_and_events = [(type(value), value) for value in (*kw.ACTIONS[51:], *STATE.events)]
    for value_type, value in [*VALUES.values(), *actions_and_events]:
        try:
            data = encode(value)
        except ValueError:
            assert value_type is not kw.Rules
        else:
            assert from_dict(data, value_type) == value


def test_the_standard_tools_for_dataclasses_work():
    assert dataclasses.replace(kw.Rules(), spare_lives=2) == kw.Rules(spare_lives=2)
    assert dataclasses.fields(kw.Rules)[3].default == 7
    for _, value in VALUES.values():
        assert pprint.pformat(value, width=1) == repr(value)


def test_include_and_exclude_apply_at_any_depth():
    view = SAMPLES["plain view"][1]
    model = pydantic.create_model("Model", views=(list[kw.PlayerView | None], ...))
    instance = model(views=[view])
    include = {"views": {0: {"hand": {0}, "rules": {"lead"}}}}
    expected = {"views": [{"hand": [str(view.hand[0])], "rules": {"lead": "chooser"}}]}
    assert instance.model_dump(include=include) == expected
    assert json.loads(instance.model_dump_json(include=include)) == expected

    app = FastAPI()
    app.get("/", response_model=kw.PlayerView, response_model_exclude={"hand"})(lambda: view)
    assert TestClient(app).get("/").json().keys() == to_dict(view).keys() - {"hand"}


@pytest.fixture
def client():
    app = FastAPI()

    @app.get("/cards/{card}")
    def get_card_name(
        card: kw.Card, trump: kw.Suit | None = None, led: kw.Card | None = None
    ) -> str:
        return f"{card.name}, {trump}, {led}"

    @app.post("/moves")
    def post_move(action: kw.Action) -> kw.Action:
        return action

    @app.post("/games")
    def create_game(rules: kw.Rules = kw.Rules()) -> None: ...

    @app.get("/view")
    def get_view() -> kw.PlayerView:
        return VIEW

    return TestClient(app)


def test_a_path_and_a_query_take_cards_as_people_type_them(client):
    assert client.get("/cards/10h?trump=clubs&led=♠q").json() == "ten of hearts, clubs, QS"


def test_an_invalid_value_is_a_422_with_the_reason(client):
    for response, message in [
        (client.get("/cards/1H"), "'1H' is not a card"),
        (client.get("/cards/AS?trump=stars"), "clubs"),
        (client.post("/moves", json={"type": "play", "card": "1H"}), "'1H' is not a card"),
        (client.post("/games", json={"first_hand_size": True}), "Expected an integer"),
    ]:
        assert response.status_code == 422
        assert message in response.json()["detail"][0]["msg"]


def test_an_error_in_a_union_names_each_member(client):
    errors = client.post("/moves", json={"type": "choose_trump"}).json()["detail"]
    assert [error["msg"] for error in errors if "ChooseTrump" in error["loc"][-1]] == [
        "suit: Required key is missing."
    ]


def discriminate(union):
    return Annotated[union, pydantic.Field(discriminator="type")]


@pytest.mark.parametrize(
    ("union", "values"),
    [(kw.Action, kw.ACTIONS), (kw.Action | kw.Resign, STATE.history), (kw.Event, STATE.events)],
)
def test_a_discriminated_union_reads_writes_and_describes_the_same_json(union, values):
    adapter = pydantic.TypeAdapter(list[discriminate(union)])
    values, expected = list(values), list(map(to_dict, values))
    assert adapter.validate_python(values) == adapter.validate_python(expected) == values
    assert adapter.validate_json(json.dumps(expected)) == values
    assert adapter.dump_python(values) == json.loads(adapter.dump_json(values)) == expected
    for mode in ("validation", "serialization"):
        json_schema = adapter.json_schema(mode=mode)
        jsonschema.validate(expected, json_schema)
        assert json_schema["items"]["discriminator"]["mapping"].keys() >= {v.type for v in values}


def test_a_discriminated_body_gives_one_error_for_one_bad_card():
    client = make_echo_client(discriminate(kw.Event), discriminate(kw.Event))
    event = {"type": "card_played", "seat": 0, "card": "AS"}
    assert client.post("/", json=event).json() == event
    (error,) = client.post("/", json=event | {"card": "1H"}).json()["detail"]
    assert error["msg"].startswith("card: '1H' is not a card")
    assert all(map(str.isalpha, client.get("/openapi.json").json()["components"]["schemas"]))


def test_openapi_names_and_describes_each_type_once(client):
    document = client.get("/openapi.json").json()
    components = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)', json.dumps(document))) == {*components}
    assert {"Card", "Suit", "Status", "Rules", "PlayerView", "Play", "Event"} <= {*components}
    assert all(name.isalpha() for name in components)
    assert len(components["Card"]["enum"]) == 52
    assert components["PlayerView"]["properties"]["hand"]["description"]
    view_schema = document | {"$ref": "#/components/schemas/PlayerView"}
    jsonschema.validate(client.get("/view").json(), view_schema)


def test_a_state_cannot_be_a_response_model():
    with pytest.raises(FastAPIError):
        FastAPI().get("/", response_model=kw.GameState)(lambda: STATE)


class PermissiveModel(pydantic.BaseModel, arbitrary_types_allowed=True):
    anything: Any = None
    state: kw.GameState | None = None


@pytest.mark.parametrize(
    ("response_model", "result"),
    [
        (kw.PlayerView, STATE),
        (kw.PlayerView, to_dict(STATE)),
        (kw.PlayerView | kw.Action | None, STATE),
        (list[kw.PlayerView], [VIEW, STATE]),
        (None, STATE),
        (None, {"games": [STATE]}),
        (None, PermissiveModel(anything=STATE)),
        (Any, STATE),
        (dict[str, Any], {"game": STATE}),
        (PermissiveModel, PermissiveModel(state=STATE)),
    ],
    ids=range(10),
)
def test_a_state_returned_by_mistake_fails(response_model, result):
    app = FastAPI()
    app.get("/", response_model=response_model)(lambda: result)
    with pytest.raises((ResponseValidationError, ValueError, PydanticSerializationError)):
        TestClient(app).get("/")


def test_a_response_model_that_asks_a_state_for_its_seed_gets_it():
    app = FastAPI()
    app.get("/", response_model=pydantic.create_model("Model", seed=(int, ...)))(lambda: STATE)
    assert TestClient(app).get("/").json() == {"seed": STATE.seed}


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
def test_a_state_that_skipped_validation_is_still_not_written():
    model = pydantic.create_model("Model", view=(kw.PlayerView, ...))
    with pytest.raises(PydanticSerializationError):
        model.model_construct(view=STATE).model_dump_json()
    with pytest.warns(UserWarning, match="must be a PlayerView, not GameState"):
        assert model.model_construct(view=STATE).model_dump() == {"view": STATE}


def test_pydantic_is_not_imported_by_the_serialization_module():
    code = (
        "import sys, knockout_whist.serialization as s; s.schema();"
        "assert not any('pydantic' in name for name in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
