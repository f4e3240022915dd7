"""The options that configure a game: `--players`, `--seed` and one for each field of `Rules`."""

import enum
from argparse import ArgumentParser, Namespace
from typing import Any, Final

import attrs

import knockout_whist as kw
from knockout_whist._values import docstrings

DEFAULT_PLAYER_COUNT: Final = 4


def to_kebab_case(text: str) -> str:
    """Return `text` in lower case, with hyphens in place of underscores and spaces."""
    return "-".join(text.lower().replace("_", " ").split())


def add_game_options(parser: ArgumentParser) -> None:
    """Add the game options to `parser`, with help text from the docstring of `Rules`.

    Each defaults to `None`, so that `check_options_match_game` can tell which were given.
    """
    parser.add_argument("--players", type=int, metavar="N", help="2 to 7 (default: 4)")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same deals")
    group = parser.add_argument_group("house rules")
    field_descriptions = docstrings.parse_attributes(kw.Rules)
    for field in attrs.fields(kw.Rules):
        default = field.default
        help_parts = [field_descriptions.get(field.name, "")]
        argument_kwargs: dict[str, Any]
        if isinstance(default, bool):
            argument_kwargs = {"action": "store_const", "const": True}
        elif isinstance(default, enum.Enum):
            enum_type = type(default)
            choices = [to_kebab_case(member.value) for member in enum_type]
            argument_kwargs = {"type": to_kebab_case, "choices": choices}
            for name, description in docstrings.parse_attributes(enum_type).items():
                help_parts.append(f"{to_kebab_case(name)}: {description}")
            help_parts.append(f"(default: {to_kebab_case(default.value)})")
        else:
            argument_kwargs = {"type": int, "metavar": "N"}
            help_parts.append(f"(default: {default})")
        help_text = " ".join(help_parts).replace("%", "%%")  # argparse applies %-formatting.
        group.add_argument(f"--{to_kebab_case(field.name)}", help=help_text, **argument_kwargs)


def create_game(args: Namespace, default_player_count: int = DEFAULT_PLAYER_COUNT) -> kw.GameState:
    """Return a new game configured by `args`, or raise `SetupError` if an option is invalid."""
    player_count = default_player_count if args.players is None else args.players
    return kw.new_game(player_count, rules=kw.Rules(**_get_rule_overrides(args)), seed=args.seed)


def check_options_match_game(args: Namespace, state: kw.GameState) -> None:
    """Raise `SetupError` if an option given in `args` differs from the saved game `state`."""
    saved_values = {"players": state.players, "seed": state.seed, **attrs.asdict(state.rules)}
    given_values = {"players": args.players, "seed": args.seed, **_get_rule_overrides(args)}
    for name, given_value in given_values.items():
        saved_value = saved_values[name]
        # The conversion turns a choice such as "once-each" into its enum member.
        if given_value is not None and type(saved_value)(given_value) != saved_value:
            raise kw.SetupError(  # Neither value is shown, because it may be the seed.
                f"{args.save} contains a game with a different --{to_kebab_case(name)}. "
                "Omit the option to resume it, or save to another file."
            )


def _get_rule_overrides(args: Namespace) -> dict[str, Any]:
    """Return the house rules given in `args`, as keyword arguments for `Rules`."""
    values = {name: getattr(args, name) for name in attrs.fields_dict(kw.Rules)}
    return {name: value for name, value in values.items() if value is not None}
