"""A user's program, which must pass mypy --strict and pyright against the installed wheel."""

# pyright: strict

import random
from typing import assert_never, assert_type

import knockout_whist as kw
from knockout_whist import bots, serialization, svg, text


def format_action(action: kw.Action) -> str:
    match action:
        case kw.Play(card):
            return card.name
        case kw.ChooseTrump(suit):
            return suit.symbol
        case kw.Pass():
            return "knock"
        case _:
            assert_never(action)


def get_event_seat(event: kw.Event) -> int | None:
    match event:
        case kw.RoundDealt(dealer=seat) | kw.TrumpChosen(seat, _) | kw.CardPlayed(seat, _):
            return seat
        case kw.TrickWon(seat, _) | kw.CardCut(seat, _) | kw.Passed(seat) | kw.KnockedOut(seat):
            return seat
        case kw.DogBackIn(seat) | kw.DogsLifeGranted(seat) | kw.ChooserDecided(seat):
            return seat
        case kw.GameWon(seat) | kw.SpareLifeUsed(seat) | kw.Resigned(seat):
            return seat
        case kw.RoundEnded():
            return None
        case _:
            assert_never(event)


def get_played_card(message: kw.Action | kw.Resign | kw.Event) -> kw.Card | None:
    if message.type == "play" or message.type == "card_played":
        return assert_type(message, kw.Play | kw.CardPlayed).card
    return None


def choose_first_action(view: kw.PlayerView) -> kw.Action:
    return view.legal_actions()[0]


deal = kw.Deal({0: "AS KS", 1: [kw.Card(kw.Rank.TWO, kw.Suit.CLUBS)]}, turn_up="2D")
state = kw.new_game(3, rules=kw.Rules(dogs_life=kw.DogsLife.ONCE_EACH), deals=[deal])
view = state.view(state.to_act)
assert_type(sorted(deal.hands[0]), list[kw.Card])
assert_type(view.hand[0] >= view.hand[1], bool)
assert_type(view.sample(random.Random()), kw.GameState)
assert_type(serialization.from_json(serialization.to_json(view), kw.PlayerView), kw.PlayerView)
action = serialization.from_dict(serialization.to_dict(bots.hint(view).action), kw.Action)
assert_type(action, kw.Action)
if error := view.why_not(action):
    code: str = error.code
    assert_type(error.suit, kw.Suit | None)

players: list[bots.Bot] = [choose_first_action, bots.AdviceBot(), bots.SearchBot(iterations=10)]
final_state = bots.play_out(state.apply(action, by=0), players)
assert_type(final_state.winner, int | None)
assert_type(svg.table(view), str)
print(
    format_action(action),
    get_event_seat(final_state.events[-1]),
    text.describe(final_state.events[-1]),
)


def format_heading(position: kw.Position) -> str:
    return f"Move {position.move_number}, with {position.led_suit} led"


puzzle = kw.new_game(4, start=kw.Start(5, out=[2])).apply(kw.Resign(3), by=3)
tracker = kw.Tracker(4, seat=None).deal(turn_up="5S").apply(kw.parse_action("AH"))
assert_type(tracker.view.frames(since=0)[-1].legal_actions(), tuple[kw.Action, ...])
print(format_heading(puzzle), format_heading(tracker.view), *kw.arrange_hand(view.hand, view.trump))
