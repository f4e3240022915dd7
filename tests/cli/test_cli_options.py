"""Argument parsing, option errors, and the manual's list of options."""

import argparse
import enum
import re

import attrs
import pytest
from cli_fixtures import load_saved_game
from support import FORMAT_1_DIRECTORY, ROOT

import knockout_whist as kw
from knockout_whist._cli import main
from knockout_whist._cli.arguments import build_parser

STANDARD_GAME_PATH = FORMAT_1_DIRECTORY / "standard.game.json"
LONGEST_GAME_PATH = FORMAT_1_DIRECTORY / "longest.game.json"


@pytest.mark.parametrize(
    ("args", "expected_message"),
    [
        (["play", "--players", "8"], "players must be between 2 and 7"),
        (["play", "--players", "5", "--save", STANDARD_GAME_PATH], "different --players"),
        (["replay", FORMAT_1_DIRECTORY / "absent.json"], "absent.json: No such file"),
        (["tournament", "knockout_whist:Absent"], "Cannot load"),
        (["tournament", "knockout_whist:DECK"], "must be a function or a class, got tuple"),
        (["tournament", "--workers", "0"], "--workers must be at least 1, got 0"),
        (["tournament", "--players", "9999999999"], "players must be between 2 and 7"),
        (["play", "--save", FORMAT_1_DIRECTORY], "not a regular file"),
        (["play", "--save", FORMAT_1_DIRECTORY / "absent" / "game.json"], "Cannot save"),
        (["play", "--seed", "0", "--save", LONGEST_GAME_PATH], "different --seed"),
        (["play", "--break-trumps", "--save", STANDARD_GAME_PATH], "--break-trumps"),
        (["tournament", "unknown"], "or module:name, got 'unknown'"),
        (["tournament", "absent:bot"], "Cannot load"),
        (["tournament", "absent/custom.py:bot"], "No such file"),
        (["tournament", "custom.py"], "file.py:name"),
        (["tournament", "advice", "advice", "advice", "--players", "2"], "bots (3), got 2"),
    ],
)
def test_invalid_option_prints_a_one_line_error(run_cli, args, expected_message):
    (line,) = run_cli(args, expected_status=2).splitlines()
    assert expected_message in line


def test_subcommand_is_required(capsys):
    with pytest.raises(SystemExit):
        main([])
    assert "COMMAND" in capsys.readouterr().err


def iterate_parser_keywords(parser):
    """Yield every subcommand, long option and choice that `parser` accepts."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield name
                yield from iterate_parser_keywords(subparser)
        else:
            yield from (flag for flag in action.option_strings if flag.startswith("--"))
            yield from action.choices or ()


def test_manual_lists_every_command_option_and_choice():
    page = (ROOT / "docs" / "reference" / "cli.md").read_text("utf-8")
    documented_keywords = set(re.findall(r"`([a-z-]+)[` ]", page))
    parser_keywords = set(iterate_parser_keywords(build_parser()))
    assert parser_keywords - documented_keywords == set()
    assert {word for word in documented_keywords if word.startswith("--")} <= parser_keywords


@pytest.mark.parametrize("field", attrs.fields(kw.Rules), ids=lambda field: field.name)
def test_every_house_rule_is_an_option_with_its_docstring_as_help(run_cli, capsys, tmp_path, field):
    flag = "--" + field.name.replace("_", "-")
    if isinstance(field.default, bool):
        value = True
        option_args = [flag]
    elif isinstance(field.default, enum.Enum):
        value = list(type(field.default))[-1]
        option_args = [flag, value.value]
    else:
        value = field.metadata["range"][1]
        option_args = [flag, value]
    path = tmp_path / "game.json"
    run_cli(["play", *option_args, "--save", path])
    assert load_saved_game(path).rules == kw.Rules(**{field.name: value})
    assert "Resuming" in run_cli(["play", *option_args, "--save", path])
    with pytest.raises(SystemExit):
        main(["demo", "--help"])
    description = re.search(rf"{field.name}: (.*)", kw.Rules.__doc__)[1]
    assert "".join(description.split()) in "".join(capsys.readouterr().out.split())
