"""The JSON Schema is up to date, has descriptions, and matches the classes."""

import json
import subprocess
import sys
from importlib import resources

import attrs
import jsonschema
import pytest
from json_samples import SAMPLES
from support import FORMAT_1_DIRECTORY

import knockout_whist as kw
from knockout_whist.serialization import from_dict, schema, to_dict
from knockout_whist.serialization._documents import FORMAT_VERSION
from knockout_whist.serialization._format import get_codec

FORMAT_1_SCHEMA = json.loads((FORMAT_1_DIRECTORY.parent / "format-1.schema.json").read_bytes())


def run_schema_command(*options):
    command = [sys.executable, *options, "-m", "knockout_whist.serialization"]
    return json.loads(subprocess.check_output(command))


def test_the_packaged_file_is_up_to_date():
    packaged = (resources.files("knockout_whist.serialization") / "schema.json").read_bytes()
    assert json.loads(packaged) == schema(), (
        "Run: python -m knockout_whist.serialization > src/knockout_whist/serialization/schema.json"
    )


def test_the_schema_is_a_valid_schema_with_every_name_that_version_1_had():
    jsonschema.Draft202012Validator.check_schema(schema())
    assert schema()["$defs"].keys() >= FORMAT_1_SCHEMA["$defs"].keys()


def test_every_definition_and_every_key_has_a_description_or_refers_to_one():
    for name, definition in schema()["$defs"].items():
        assert definition["description"], name
        for key, field_schema in definition.get("properties", {}).items():
            assert key == "type" or field_schema.get("description") or "$ref" in field_schema, (
                name,
                key,
            )


def test_the_schema_matches_the_classes():
    definitions = schema()["$defs"]
    options = definitions["rules"]["properties"]
    assert {name: option["default"] for name, option in options.items()} == attrs.asdict(kw.Rules())
    assert (options["spare_lives"]["minimum"], options["spare_lives"]["maximum"]) == (0, 3)
    assert [choice["const"] for choice in definitions["lead"]["oneOf"]] == list(kw.Lead)
    assert definitions["card"]["enum"] == [str(card) for card in kw.DECK]
    assert len(definitions["event"]["oneOf"]) == len(kw.Event.__args__)


def test_the_schema_rejects_invalid_json():
    validator = jsonschema.Draft202012Validator(schema())
    game = to_dict(kw.new_game(2))
    assert validator.is_valid(game)
    for change in [{"seed": 7}, {"version": 0}, {"players": 8}, {"first_dealer": -1}, {"new": 1}]:
        assert not validator.is_valid(game | change)


def add_key_to_every_object(data):
    if type(data) is list:
        return list(map(add_key_to_every_object, data))
    if type(data) is dict:
        return {key: add_key_to_every_object(item) for key, item in data.items()} | {"new": 1}
    return data


@pytest.mark.parametrize(
    "name", ["view", "plain view", "frame", "hint", "evaluation", "mistake", "play", "trick won"]
)
def test_what_a_client_receives_may_gain_keys_at_any_depth(name):
    value_type, value = SAMPLES[name]
    data = add_key_to_every_object(to_dict(value))
    with pytest.raises(kw.ParseError, match="Unknown key 'new'"):
        from_dict(data, value_type)
    if "version" in data:
        data["version"] += 1
    jsonschema.Draft202012Validator(schema()).validate(data)


@pytest.mark.parametrize(
    "name", ["game", "tracker", "view", "frame", "play", "round dealt", "round ended"]
)
def test_an_invalid_tagged_value_matches_no_other_definition(name):
    data, validator = to_dict(SAMPLES[name][1]), jsonschema.Draft202012Validator(schema())
    for key in data:
        assert not validator.is_valid(data | {key: "nonsense"}), key


def test_each_object_in_a_document_has_the_keys_of_the_stored_schema():
    """If this fails, the last release cannot read the new key: increase the format version."""
    path = FORMAT_1_DIRECTORY.parent / f"format-{FORMAT_VERSION}.schema.json"
    stored_definitions = json.loads(path.read_bytes())["$defs"]
    for name, definition in schema()["$defs"].items():
        if name not in ("hint", "evaluation", "mistake"):  # No versioned document holds these.
            stored_keys = stored_definitions[name].get("properties", {}).keys()
            assert definition.get("properties", {}).keys() == stored_keys, name


def test_a_stored_view_of_version_1_fits_once_it_has_the_newer_keys():
    stored = json.loads((FORMAT_1_DIRECTORY / "presets-unfinished.view.json").read_bytes())
    jsonschema.validate(to_dict(from_dict(stored, kw.PlayerView)) | stored, schema())


def test_the_schema_requires_the_derived_keys_of_a_view():
    definition = schema()["$defs"]["view"]
    assert definition["properties"].keys() - definition["required"] == {"start", "discarded"}


def test_the_schema_does_not_depend_on_what_was_loaded_before():
    get_codec.cache_clear()
    from_dict({"type": "pass"}, kw.Pass | kw.ChooseTrump | kw.Play)
    assert schema()["$defs"]["action"]["oneOf"] == FORMAT_1_SCHEMA["$defs"]["action"]["oneOf"]


def test_changing_the_result_changes_no_later_one():
    before = json.dumps(schema())
    schema()["$defs"]["play"]["properties"]["type"].clear()
    assert json.dumps(schema()) == before


def test_the_schema_can_be_printed_even_without_docstrings():
    play = run_schema_command("-OO")["$defs"]["play"]
    assert play["required"] == ["type", "card"]
    assert "description" not in play
