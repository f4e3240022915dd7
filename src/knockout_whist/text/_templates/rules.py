"""Templates that explain the rules."""

from typing import Final

TEMPLATES: Final[dict[str, str | tuple[str, str]]] = {
    "rules.goal": "Try to win a trick in every round. The last player left in wins the game.",
    "rules.one_trick": (
        "Everyone gets one card, so there is one trick. Whoever wins it wins the game."
    ),
    "rules.hand_size": (
        "Everyone starts with {count} card. Each round has one card fewer.",
        "Everyone starts with {count} cards. Each round has one card fewer.",
    ),
    "rules.follow": (
        "In a trick, each player in turn plays a card. The first card is the lead. You must "
        "follow it with a card of the same suit if you have one. If you don't, play any card."
    ),
    "rules.trumps": (
        "One suit is trumps, and the highest trump wins the trick. If nobody plays a trump, the "
        "highest card of the suit that was led wins. Aces are high."
    ),
    "rules.winner_leads": "Whoever wins a trick leads the next one.",
    "rules.break_trumps": (
        "You can't lead a trump until one is played that round, unless you have only trumps."
    ),
    "rules.turn_up_only_round": (
        "After the deal, a card is turned up to pick trumps, and the player on the dealer's left "
        "leads."
    ),
    "rules.turn_up_first_round": (
        "In round one, a card is turned up to pick trumps, and the player on the dealer's left "
        "leads."
    ),
    "rules.turn_up_every_round": (
        "In every round, a card is turned up to pick trumps, and the player on the dealer's left "
        "leads."
    ),
    "rules.lead_chooser": (
        "After that, whoever won the most tricks names trumps, and that player leads."
    ),
    "rules.lead_dealers_left": (
        "After that, whoever won the most tricks names trumps, and the player on the dealer's "
        "left leads."
    ),
    "rules.tie_break_cut": (
        "If players tie for the most tricks, they each draw a card, and the one with the highest "
        "names trumps."
    ),
    "rules.tie_break_nearest_dealers_left": (
        "If players tie for the most tricks, the first of them to the left of the last dealer "
        "names trumps."
    ),
    "rules.safe_first_round": "Round one is safe: you lose nothing if you win no trick in it.",
    "rules.spare_lives_any_round": (
        "You have {count} spare life. If you win no trick in a round, you use one to stay in.",
        "You have {count} spare lives. If you win no trick in a round, you use one to stay in.",
    ),
    "rules.spare_lives_later_round": (
        (
            "You have {count} spare life. If you win no trick in a later round, you use one to "
            "stay in."
        ),
        (
            "You have {count} spare lives. If you win no trick in a later round, you use one to "
            "stay in."
        ),
    ),
    "rules.out_any_round": "If you win no trick in a round, you are knocked out.",
    "rules.out_later_round": "If you win no trick in a later round, you are knocked out.",
    "rules.out_no_life": "If you win no trick and have no life left, you are knocked out.",
    "rules.out_or_dog_any_round": (
        "If you win no trick in a round, you are knocked out, unless you become a dog."
    ),
    "rules.out_or_dog_later_round": (
        "If you win no trick in a later round, you are knocked out, unless you become a dog."
    ),
    "rules.out_or_dog_no_life": (
        "If you win no trick and have no life left, you are knocked out, unless you become a dog."
    ),
    "rules.dogs_life_first_round": (
        "Anyone who wins no trick in round one becomes a dog, and stays in with just one card."
    ),
    "rules.dogs_life_once_each": (
        "Once in the game, each player who would be knocked out becomes a dog, and stays in with "
        "just one card."
    ),
    "rules.dogs_life_first_out": (
        "Whoever would go out first, or each of them if there are several, becomes a dog, and "
        "stays in with just one card."
    ),
    "rules.dog_play": (
        "A dog may pass on any trick but the last. If its card loses, it is out. If it wins, the "
        "next player leads, and the dog gets a full hand next round."
    ),
    "rules.last_round": (
        "If the game reaches the one-card round, whoever wins that trick wins the game."
    ),
    "rules.last_round_with_lives": (
        "If the game reaches the one-card round, whoever wins that trick wins the game. There is "
        "no round after it, so no life can save anyone else."
    ),
}
