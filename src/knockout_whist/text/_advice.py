"""The sentences for a `Hint` or a `Mistake`, from its fields alone.

One that was saved in format 3 lacks some facts. It gets a sentence that states only the others.
"""

from collections.abc import Iterator

from .._values.actions import Action, ChooseTrump, Pass, Play
from .._values.advice import Hint, Mistake
from .._values.cards import Card, Rank
from .._values.messages import Message, build_message
from ._templates import TEMPLATES

type Advice = Hint | Mistake


def list_advice_messages(advice: Advice) -> list[Message]:
    """Return the sentences of the reason for `advice`."""
    better, worse = _get_moves(advice)
    if advice.code in ("survives_more", "chooses_more", "knocks_out_more", "wins_more"):
        return [_build_recommendation(advice, better, worse), _build_statistic(advice)]
    if isinstance(better, Play):
        messages = list(_explain_card(advice, better.card, worse))
    elif isinstance(better, ChooseTrump):
        messages = list(_explain_trump_choice(advice, better, worse))
    else:
        is_known = advice.code in ("dog_cannot_win", "dog_waits")
        messages = [Message(f"hint.{advice.code}")] if is_known else []
    return messages or [_build_recommendation(advice, better, worse)]


def _get_moves(advice: Advice) -> tuple[Action, Action | None]:
    """Return the move that `advice` recommends, and any move that it is compared with."""
    if isinstance(advice, Mistake):
        return advice.better, advice.action
    if advice.worse is None and isinstance(advice.action, Play) and len(advice.cards) == 2:
        return advice.action, Play(advice.cards[1])  # Format 3 has no `worse`.
    return advice.action, advice.worse


def _build_recommendation(advice: Advice, better: Action, worse: Action | None) -> Message:
    """Return a sentence that recommends `better`, without a reason."""
    match better, worse:
        case ChooseTrump(suit), _:
            return build_message("better.name", suit=suit)
        case Play(card), _ if advice.saves_trump:
            return build_message("better.play_and_save_trump", card=card)
        case Play(card), Play(worse_card):
            return build_message("better.play_and_keep", card=card, worse=worse_card)
        case Play(card), _:
            return build_message("better.play", card=card)
    return Message("better.pass")


def _build_statistic(advice: Advice) -> Message:
    """Return the sentence for a code that quotes the search."""
    if len(advice.percentages) != 2:
        return Message(f"reason.{advice.code}_often")
    count, worse_count = advice.percentages
    return build_message(f"reason.{advice.code}", count=count, worse_count=worse_count)


def _explain_trump_choice(
    advice: Advice, better: ChooseTrump, worse: Action | None
) -> Iterator[Message]:
    """Yield the sentences for naming the suit of `better`."""
    suit = better.suit
    match advice.code, worse, advice.counts:
        case "only_card", ChooseTrump(worse_suit), _:
            yield build_message("reason.only_card", suit=suit, worse=worse_suit)
        case "only_card" | "longest_suit", _, _:
            yield build_message(f"hint.{advice.code}", suit=suit)
        case "more_trumps", ChooseTrump(worse_suit), (count, worse_count):
            yield build_message(
                "reason.more_trumps" if worse_count else "reason.more_trumps_than_none",
                suit=suit,
                count=count,
                worse=worse_suit,
                worse_count=worse_count,
            )
        case "more_trumps", _, _:
            yield build_message("reason.more_trumps_uncounted", suit=suit)
        case "wins_anyway", _, _ if advice.high_card:
            yield build_message("reason.wins_anyway", card=advice.high_card, suit=suit)
        case "wins_anyway", _, _:
            yield build_message("reason.helps_weaker_suit", suit=suit)


def _explain_card(advice: Advice, card: Card, worse: Action | None) -> Iterator[Message]:
    """Yield the sentences for playing `card`."""
    code, is_sure = advice.code, advice.is_sure
    match code, worse:
        case "need_trick" | "deny_trick" | "take_trick", _:
            if code != "take_trick":
                yield build_message(f"reason.{code}", player=advice.seat)
            if isinstance(worse, Play):
                message_id = "reason.sure_to_win" if is_sure else "reason.could_win"
                yield build_message(message_id, card=card, worse=worse.card)
            else:
                is_dog = is_sure and isinstance(worse, Pass)
                yield build_message("reason.do_not_pass" if is_dog else "reason.can_win", card=card)
        case "win_cheaply", Play(worse_card):
            message_id = "reason.win_cheaply" if is_sure else "reason.get_ahead_cheaply"
            yield build_message(message_id, card=card, worse=worse_card)
        case "sure_winner", Play(worse_card):
            if advice.void_suits:
                yield build_message("reason.all_void", suits=advice.void_suits)
            yield from _describe_gone_cards(advice, card)
            yield build_message("reason.sure_winner", card=card, worse=worse_card)
        case "harder_to_beat", Play(worse_card):
            yield from _compare_cards(advice, card, worse_card, advice.counts)
        case "keep_stronger", Play(worse_card):
            yield build_message("reason.keep_stronger", card=worse_card)
            yield from _compare_cards(advice, worse_card, card, advice.counts[::-1])
        case "keep_trump", _:
            yield Message("reason.keep_trump")
        case "may_be_trumped", Play(worse_card):
            yield build_message(
                "reason.may_be_trumped", player=advice.seat, suit=worse_card.suit, card=worse_card
            )
        case "force_trump", Play(worse_card) if advice.counts:
            yield build_message(
                "reason.force_trump",
                player=advice.seat,
                suit=card.suit,
                card=card,
                worse=worse_card,
            )
        case "force_trump", Play():
            # Format 3 lacks `counts`, so nothing can be said about what beats the other card.
            yield _build_recommendation(advice, Play(card), worse)
            yield build_message("hint.force_trump", player=advice.seat, suit=card.suit)
        case _ if f"hint.{code}" in TEMPLATES:
            yield from _describe_gone_cards(advice, card)
            yield build_message(f"hint.{code}", player=advice.seat, card=card, suit=card.suit)


def _compare_cards(
    advice: Advice, strong: Card, weak: Card, counts: tuple[int, ...]
) -> Iterator[Message]:
    """Yield the sentences on the `counts` of unseen cards above `strong` and above `weak`."""
    if len(counts) != 2:
        yield build_message("reason.fewer_above", card=strong, weak=weak)
        return
    yield from _describe_gone_cards(advice, strong)
    message_id = "reason.few_above" if counts[0] else "reason.none_above"
    yield build_message(message_id, count=counts[0], suit=strong.suit, card=strong)
    yield build_message("reason.many_above", count=counts[1], suit=weak.suit, card=weak)


def _describe_gone_cards(advice: Advice, card: Card) -> Iterator[Message]:
    """Yield a sentence on the cards above `card` that have gone, if `advice` cites any."""
    count = len(advice.gone_cards)
    if count > 2:
        message_id = "gone.all" if count == Rank.ACE - card.rank else "gone.counted"
        yield build_message(message_id, count=count, suit=card.suit)
    elif count == 2:
        yield build_message("gone.two", card=advice.gone_cards[0], second=advice.gone_cards[1])
    elif count == 1:
        yield build_message("gone.one", card=advice.gone_cards[0])
