"""Regenerate the manual's SVG tables and its plot: `python docs/pictures.py`.

tests/project/test_manual_pictures.py fails when a table differs from the library's output.
"""

import contextlib
import re
from pathlib import Path

import knockout_whist as kw
from knockout_whist import bots, svg

IMAGE_DIRECTORY = Path(__file__).parent / "images"
PLAYER_NAMES = ["You", "Ada", "Ben", "Cleo"]


def render_first_matching_state(seed, rules, predicate):
    """Play a game until `predicate(state)` is true, and return the SVG of seat 0's view."""
    state = kw.new_game(4, rules=rules, seed=seed)
    while not predicate(state):
        state = state.apply(bots.AdviceBot()(state.view(state.to_act)))
    return svg.table(state.view(0), PLAYER_NAMES)


def is_seat_0_last_to_play(state):
    return state.to_act == 0 and len(state.trick) == 3


def can_seat_0_pass(state):
    return kw.Pass() in state.view(0).legal_actions()


def render_images():
    """Return the SVG source of each image, by file name without the extension."""
    dog_rules = kw.Rules(dogs_life=kw.DogsLife.FIRST_ROUND)
    return {
        "start": render_first_matching_state(7, kw.Rules(), lambda state: True),
        "trick": render_first_matching_state(7, kw.Rules(), is_seat_0_last_to_play),
        "dog": render_first_matching_state(26, dog_rules, can_seat_0_pass),
    }


def run_plot_snippet():
    """Run the first snippet of the analysis page, which saves its plot in the image directory."""
    page = (IMAGE_DIRECTORY.parent / "how-to/analysis.md").read_text("utf-8")
    with contextlib.chdir(IMAGE_DIRECTORY):
        exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})


if __name__ == "__main__":
    run_plot_snippet()
    for name, svg_source in render_images().items():
        (IMAGE_DIRECTORY / f"{name}.svg").write_text(svg_source, "utf-8", newline="\n")
