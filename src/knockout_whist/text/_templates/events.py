"""Templates for events and actions."""

from typing import Final

TEMPLATES: Final[dict[str, str | tuple[str, str]]] = {
    "event.round_dealt": (
        "Round {round}: {Player} dealt {count} card each.",
        "Round {round}: {Player} dealt {count} cards each.",
    ),
    "event.round_dealt.you": (
        "Round {round}: You dealt {count} card each.",
        "Round {round}: You dealt {count} cards each.",
    ),
    "event.round_dealt_with_turn_up": (
        (
            "Round {round}: {Player} dealt {count} card each and turned up the {card}, so {suit} "
            "are trumps."
        ),
        (
            "Round {round}: {Player} dealt {count} cards each and turned up the {card}, so {suit} "
            "are trumps."
        ),
    ),
    "event.round_dealt_with_turn_up.you": (
        (
            "Round {round}: You dealt {count} card each and turned up the {card}, so {suit} are "
            "trumps."
        ),
        (
            "Round {round}: You dealt {count} cards each and turned up the {card}, so {suit} are "
            "trumps."
        ),
    ),
    "event.round_ended": "Round {round} ended: {scores}.",
    "event.round_ended_without_tricks": "Round {round} ended: no trick was taken.",
    "event.score": ("{Player} took {count}", "{Player} took {count}"),
    "event.score.you": ("you took {count}", "you took {count}"),
    "event.trump_chosen": "{Player} named {suit} as trumps.",
    "event.trump_chosen.you": "You named {suit} as trumps.",
    "event.card_played": "{Player} played the {card}.",
    "event.card_played.you": "You played the {card}.",
    "event.passed": "{Player} passed.",
    "event.passed.you": "You passed.",
    "event.trick_won": "{Player} won the trick.",
    "event.trick_won.you": "You won the trick.",
    "event.knocked_out": "{Player} got knocked out.",
    "event.knocked_out.you": "You got knocked out.",
    "event.dog_back_in": "{Player} got back in.",
    "event.dog_back_in.you": "You got back in.",
    "event.dogs_life_granted": "{Player} got a dog's life, with one card next round.",
    "event.dogs_life_granted.you": "You got a dog's life, with one card next round.",
    "event.spare_life_used": "{Player} used a spare life.",
    "event.spare_life_used.you": "You used a spare life.",
    "event.resigned": "{Player} resigned.",
    "event.resigned.you": "You resigned.",
    "event.card_cut": "{Player} cut the {card}.",
    "event.card_cut.you": "You cut the {card}.",
    "event.chooser_decided": "{Player} got the right to name trumps.",
    "event.chooser_decided.you": "You got the right to name trumps.",
    "event.game_won": "{Player} won the game.",
    "event.game_won.you": "You won the game.",
    "action.play": "Play the {card}",
    "action.choose_trump": "Name {suit} as trumps",
    "action.pass": "Pass",
    "action.resign": "Resign",
}
