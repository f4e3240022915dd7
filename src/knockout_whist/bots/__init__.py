"""Opponents, coaching and tournaments. A bot is any function from a `PlayerView` to an action."""

# This package may import only the core, though the coach also uses `text`.
from .._values.advice import Evaluation, Hint, HintCode, Mistake, MistakeCode
from ._advice import AdviceBot
from ._coach.hints import hint
from ._coach.review import evaluate, judge, review
from ._coach.win_probabilities import estimate_win_probabilities
from ._levels.bot import LevelBot
from ._playing import Bot, play_out, random_winner
from ._random import RandomBot
from ._search.bot import SearchBot
from ._tournament.running import tournament
from ._tournament.standings import Difference, Standing

__all__ = [
    "AdviceBot",
    "Bot",
    "Difference",
    "Evaluation",
    "Hint",
    "HintCode",
    "LevelBot",
    "Mistake",
    "MistakeCode",
    "RandomBot",
    "SearchBot",
    "Standing",
    "estimate_win_probabilities",
    "evaluate",
    "hint",
    "judge",
    "play_out",
    "random_winner",
    "review",
    "tournament",
]
