"""The rules of Knockout Whist: immutable states, a pure `apply`, and legal moves."""

from ._game.frames import Frame
from ._game.position import Phase, Position, Status
from ._game.state import GameState, PlayerView, new_game
from ._tracker.tracker import Tracker
from ._values.actions import (
    ACTIONS,
    Action,
    ChooseTrump,
    Pass,
    Play,
    Resign,
    action_index,
    parse_action,
)
from ._values.cards import (
    DECK,
    Card,
    Rank,
    Suit,
    arrange_hand,
    parse_cards,
    playable_cards,
    winning_card,
)
from ._values.deal import Deal
from ._values.errors import (
    ErrorCode,
    IllegalActionError,
    KnockoutWhistError,
    ParseError,
    SetupError,
)
from ._values.events import (
    CardCut,
    CardPlayed,
    ChooserDecided,
    DogBackIn,
    DogsLifeGranted,
    Event,
    GameWon,
    KnockedOut,
    Passed,
    Resigned,
    RoundDealt,
    RoundEnded,
    SpareLifeUsed,
    TrickWon,
    TrumpChosen,
)
from ._values.rules import DogsLife, Lead, Rules, TieBreak
from ._values.start import Start

__version__ = "0.4.0"

__all__ = [
    "ACTIONS",
    "DECK",
    "Action",
    "Card",
    "CardCut",
    "CardPlayed",
    "ChooseTrump",
    "ChooserDecided",
    "Deal",
    "DogBackIn",
    "DogsLife",
    "DogsLifeGranted",
    "ErrorCode",
    "Event",
    "Frame",
    "GameState",
    "GameWon",
    "IllegalActionError",
    "KnockedOut",
    "KnockoutWhistError",
    "Lead",
    "ParseError",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "PlayerView",
    "Position",
    "Rank",
    "Resign",
    "Resigned",
    "RoundDealt",
    "RoundEnded",
    "Rules",
    "SetupError",
    "SpareLifeUsed",
    "Start",
    "Status",
    "Suit",
    "TieBreak",
    "Tracker",
    "TrickWon",
    "TrumpChosen",
    "action_index",
    "arrange_hand",
    "new_game",
    "parse_action",
    "parse_cards",
    "playable_cards",
    "winning_card",
]
