"""A small sample of every serializable type, and a traversal of parsed JSON."""

from support import apply_moves, make_game

import knockout_whist as kw
from knockout_whist import bots

SMALL_GAME = apply_moves(make_game("AS 2H 3H / 2S AH 3D", "2C"), "2H AH")
_START = kw.Start(6, chooser=1, out=[2], dogs=[3], spare_lives=[1, 0, 0, 0, 1])
_RULES = kw.Rules(dogs_life="once_each", spare_lives=1)
_DEAL = kw.Deal({0: "KH 7S", 1: "AH 2D", 3: "3C", 4: "4S 5S"})
_MOVES = "hearts AH pass"
_STATE = kw.new_game(5, rules=_RULES, start=_START, dealer=0, seed=0, deals=[_DEAL])
_STATE = apply_moves(apply_moves(_STATE, _MOVES), "4S").apply(kw.Resign(4))
_TRACKER = kw.Tracker(5, seat=0, rules=_RULES, start=_START, dealer=0).deal("KH 7S")
_MISTAKE = bots.Mistake(
    3, kw.Pass(), kw.ACTIONS[0], 1.0, 'Play "2♣".', "need_trick", kw.DECK[:1], kw.Suit.CLUBS, 2
)

SAMPLES = {
    "game": (kw.GameState, _STATE),
    "view": (kw.PlayerView, _STATE.view(4)),
    "plain view": (kw.PlayerView, SMALL_GAME.view(1)),
    "frame": (kw.Frame, SMALL_GAME.view(1).frames()[-1]),
    "tracker": (kw.Tracker, apply_moves(_TRACKER, _MOVES)),
    "rules": (kw.Rules, _RULES),
    "start": (kw.Start, _START),
    "deal": (kw.Deal, kw.Deal({1: "AH 2D"}, "3C", "4D 5D")),
    "deal with chooser": (kw.Deal, kw.Deal(chooser=1)),
    "hint": (bots.Hint, bots.hint(SMALL_GAME.view(1))),
    "evaluation": (bots.Evaluation, bots.Evaluation(kw.ACTIONS[3], 0.25, 1e-05)),
    "mistake": (bots.Mistake, _MISTAKE),
    "card": (kw.Card, kw.DECK[9]),
    "play": (kw.Action, kw.ACTIONS[3]),
    "pass": (kw.Action, kw.Pass()),
    "resign": (kw.Action | kw.Resign, kw.Resign(1)),
    "trick won": (kw.Event, SMALL_GAME.last_trick),
    "round dealt": (kw.Event, SMALL_GAME.events[0]),
    "round ended": (kw.Event, kw.RoundEnded(1, (2, 1))),
}


def walk_json(data):
    """Yield (parent, key) for each node below `data`, visiting only the first item of a list."""
    if type(data) is dict:
        keys = list(data)
    elif type(data) is list and data:
        keys = [0]
    else:
        keys = []
    for key in keys:
        yield data, key
        yield from walk_json(data[key])
