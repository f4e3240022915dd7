"""Executors and simple bots for the tournament tests."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest

import knockout_whist as kw
from knockout_whist import bots

SHORT_GAME_RULES = kw.Rules(first_hand_size=3)


@pytest.fixture(scope="module")
def process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(params=["sequential", "threads", "processes"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    elif request.param == "processes":
        yield request.getfixturevalue("process_pool")
    else:
        yield None


def choose_first_action(view):
    return view.legal_actions()[0]


def choose_action_by_index(view, index):
    """Return the legal action of `view` at `index`, modulo the number of legal actions."""
    actions = view.legal_actions()
    return actions[int(index) % len(actions)]


def run_tournament(bot, games=12, **kwargs):
    """Play `bot` against a fixed opponent, and return each standing's fields except its name."""
    standings = bots.tournament([bot, choose_first_action], games=games, **kwargs)
    return [attrs.astuple(standing)[1:] for standing in standings]
