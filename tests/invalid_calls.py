"""Invalid public calls whose arguments would overflow, or fail a type check, in compiled code."""

import random

import knockout_whist as kw
from knockout_whist import bots

TOO_LARGE = 2**64
STATE = kw.new_game(4, seed=1)
VIEW = STATE.view(0)
ACTION = STATE.legal_actions()[0]
TRACKER = kw.Tracker(4, seat=None)

# By name, the expected error type and a function that raises it.
INVALID_CALLS = {
    "players": (kw.SetupError, lambda: kw.new_game(TOO_LARGE)),
    "dealer": (kw.SetupError, lambda: kw.new_game(4, dealer=TOO_LARGE)),
    "round_number": (kw.SetupError, lambda: kw.new_game(4, start=kw.Start(TOO_LARGE))),
    "chooser": (kw.SetupError, lambda: kw.new_game(4, start=kw.Start(2, chooser=TOO_LARGE))),
    "view": (kw.SetupError, lambda: STATE.view(TOO_LARGE)),
    "by": (kw.SetupError, lambda: STATE.apply(ACTION, by=TOO_LARGE)),
    "rewind_to": (kw.SetupError, lambda: STATE.rewind_to(TOO_LARGE)),
    "undo_move": (kw.SetupError, lambda: STATE.undo_move(-TOO_LARGE)),
    "frames": (kw.SetupError, lambda: VIEW.frames(TOO_LARGE)),
    "score": (kw.KnockoutWhistError, lambda: TRACKER.score_round([TOO_LARGE, 0, 0, 0])),
    "absent seat resigns": (kw.SetupError, lambda: STATE.apply(kw.Resign(6))),
    "illegal action": (kw.IllegalActionError, lambda: STATE.apply(kw.Pass())),
    "integer action": (TypeError, lambda: STATE.apply(3)),
    "card as action": (TypeError, lambda: STATE.apply(ACTION.card)),
    "missing action": (TypeError, lambda: STATE.apply()),
    "state constructor": (TypeError, kw.GameState),
    "view constructor": (TypeError, kw.PlayerView),
    "rng": (TypeError, lambda: VIEW.sample(1)),
    "view as state": (TypeError, lambda: bots.random_winner(VIEW, random.Random(0))),
}
