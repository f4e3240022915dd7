"""The options of a new game. The house rules are generated from the library's JSON Schema."""

from knockout_whist import serialization

DEFINITIONS = serialization.schema()["$defs"]
PLAYERS_SCHEMA = DEFINITIONS["game"]["properties"]["players"]
OPTION_SCHEMAS = DEFINITIONS["rules"]["properties"]
LEVEL_LABELS = dict(enumerate(["Easy"] * 2 + ["Steady"] * 3 + ["Strong"] * 3, start=1))
DEFAULT_LEVEL = 2


def format_label(name):
    """Return the display label for the identifier `name`, such as `dogs_life`."""
    words = name.replace("_", " ").replace("dogs", "dog's").replace("dealers", "dealer's")
    return words.capitalize()


def get_description(schema):
    """Return the description in `schema`, with "player" substituted for "seat"."""
    return schema.get("description", "").replace("seat", "player")


def list_choices(schema):
    """Return the value and label of each choice that `schema` allows."""
    if schema.get("type") == "boolean":
        return [{"value": False, "label": "No"}, {"value": True, "label": "Yes"}]
    if schema.get("type") == "integer":
        return [
            {"value": n, "label": str(n)} for n in range(schema["minimum"], schema["maximum"] + 1)
        ]
    return [
        {
            "value": variant["const"],
            "label": format_label(variant["const"]),
            "about": get_description(variant),
        }
        for variant in schema["oneOf"]
    ]


def build_field(name, schema, value):
    """Return the form field for the option `name`, with `value` selected."""
    if "anyOf" in schema:  # An enum's descriptions are in the definition that it references.
        schema = DEFINITIONS[schema["anyOf"][0]["$ref"].rpartition("/")[2]]
    return {
        "name": name,
        "label": format_label(name),
        "about": get_description(schema),
        "choices": list_choices(schema),
        "value": value,
    }


def build_fields(rules):
    """Return a form field for each option, with its value in `rules` selected."""
    return [
        build_field(name, schema, getattr(rules, name)) for name, schema in OPTION_SCHEMAS.items()
    ]
