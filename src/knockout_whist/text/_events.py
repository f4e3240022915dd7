"""The sentence for each event."""

from .._values import events
from ._translator import Translator


def describe_event(event: events.Event, translator: Translator) -> str:
    """Return the sentence for `event`."""
    match event:
        case events.RoundDealt(number, dealer, hand_size, turn_up=card):
            return translator.format(
                "event.round_dealt_with_turn_up" if card else "event.round_dealt",
                round=number,
                player=dealer,
                count=hand_size,
                card=card,
                suit=card and card.suit,
            )
        case events.RoundEnded(number, tricks_won):
            scores = [
                translator.format("event.score", player=seat, count=trick_count)
                for seat, trick_count in enumerate(tricks_won)
                if trick_count
            ]
            message_id = "event.round_ended" if scores else "event.round_ended_without_tricks"
            return translator.format(
                message_id, round=number, scores=translator.format_list(scores)
            )
        case events.TrumpChosen(seat, suit):
            return translator.format("event.trump_chosen", player=seat, suit=suit)
        case events.CardPlayed(seat, card) | events.CardCut(seat, card):
            return translator.format(f"event.{event.type}", player=seat, card=card)
    return translator.format(f"event.{event.type}", player=event.seat)
