"""Templates for errors: illegal moves, a tracker's steps, settings and typed input."""

from typing import Final

TEMPLATES: Final[dict[str, str | tuple[str, str]]] = {
    "error.game_over": "The game is over.",
    "error.not_your_turn": "It is {player}'s turn.",
    "error.not_your_turn.you": "It is your turn.",
    "error.not_your_turn.unnamed": "It isn't your turn.",
    "error.not_your_seat": "You can't resign for another seat.",
    "error.already_out": "{Player} is already out.",
    "error.already_out.you": "You are already out.",
    "error.must_choose_trump": "{Player} must name trumps first.",
    "error.must_choose_trump.you": "You must name trumps first.",
    "error.trump_already_set": "Trumps are already {suit} for this round.",
    "error.card_not_held": "{Player} doesn't have that card.",
    "error.card_not_held.you": "You don't have that card.",
    "error.must_follow_suit": "{Player} must follow {suit}.",
    "error.must_follow_suit.you": "You must follow {suit}.",
    "error.trumps_not_broken": "{Player} can't lead a trump until one has been played.",
    "error.trumps_not_broken.you": "You can't lead a trump until one has been played.",
    "error.cannot_pass": (
        "{Player} must play a card: only a dog can pass, and never on the last trick."
    ),
    "error.cannot_pass.you": (
        "You must play a card: only a dog can pass, and never on the last trick."
    ),
    "tracker.needs_deal": "Round {round} isn't dealt yet.",
    "tracker.already_dealt": "This round hasn't finished yet.",
    "tracker.wrong_seat": "It is {player}'s turn.",
    "tracker.wrong_seat.you": "It is your turn.",
    "tracker.no_deal_fits_card": (
        "If {player} plays the {card}, the unseen cards can't fill the hands of those who have "
        "failed to follow suit."
    ),
    "tracker.no_deal_fits_card.you": (
        "If you play the {card}, the unseen cards can't fill the hands of those who have failed "
        "to follow suit."
    ),
    "tracker.no_deal_fits_pass": (
        "If {player} passes, the unseen cards can't fill the hands of those who have failed to "
        "follow suit."
    ),
    "tracker.no_deal_fits_pass.you": (
        "If you pass, the unseen cards can't fill the hands of those who have failed to follow "
        "suit."
    ),
    "tracker.look_for_revoke": "Look for a revoke or a mistyped card.",
    "tracker.card_not_held": "{Player} is to play, and doesn't hold the {card}.",
    "tracker.card_not_held.you": "It is your turn, and you don't hold the {card}.",
    "tracker.card_turned_up": "The {card} was turned up.",
    "tracker.card_played": "The {card} has already been played, by {player}.",
    "tracker.card_played.you": "You have already played the {card}.",
    "tracker.card_dealt": "The {card} was dealt to {player}.",
    "tracker.card_dealt.you": "The {card} was dealt to you.",
    "tracker.did_not_follow": (
        "{Player} didn't follow {suit} in trick {trick}, so can't hold the {card}."
    ),
    "tracker.did_not_follow.you": (
        "You didn't follow {suit} in trick {trick}, so you can't hold the {card}."
    ),
    "tracker.led_trump": (
        "{Player} led a trump in trick {trick}, as only a hand of trumps could, so can't hold the "
        "{card}."
    ),
    "tracker.led_trump.you": (
        "You led a trump in trick {trick}, as only a hand of trumps could, so you can't hold the "
        "{card}."
    ),
    "tracker.correct_the_score": (
        "To change the last round's score, correct it instead of entering another."
    ),
    "score.trick_after_going_out": "{Player} can't take a trick after going out.",
    "score.trick_after_going_out.you": "You can't take a trick after going out.",
    "score.dog_with_several_tricks": (
        "{Player} had a dog's one card, which can't take {count} trick.",
        "{Player} had a dog's one card, which can't take {count} tricks.",
    ),
    "score.dog_with_several_tricks.you": (
        "You had a dog's one card, which can't take {count} trick.",
        "You had a dog's one card, which can't take {count} tricks.",
    ),
    "score.wrong_total": "The tricks of round {round} must add up to {expected}, not {actual}.",
    "score.ended_by_resignation": "A resignation ended it before the round's last trick.",
    "score.no_trick_for_active_seat": "Somebody who is still in must have taken the last trick.",
    "score.winning_dog_unknown": (
        "That score doesn't show which dog was left. Take back the resignation, and first enter "
        "the trick that the other dogs lost, or a resignation for each of them."
    ),
    "deal.duplicate_card": "The {card} is in the deal twice.",
    "deal.wrong_card_count": (
        "{Player} should have {count} card in round {round}, not {actual}.",
        "{Player} should have {count} cards in round {round}, not {actual}.",
    ),
    "deal.wrong_card_count.you": (
        "You should have {count} card in round {round}, not {actual}.",
        "You should have {count} cards in round {round}, not {actual}.",
    ),
    "deal.no_cards_expected": "{Player} should have no cards in round {round}, not {actual}.",
    "deal.no_cards_expected.you": "You should have no cards in round {round}, not {actual}.",
    "deal.unexpected_turn_up": "Round {round} has a chooser, so no card is turned up for trumps.",
    "deal.missing_turn_up": "Round {round} needs the card that was turned up for trumps.",
    "cut.duplicate_card": "The {card} is in the cut twice.",
    "cut.unsettled": "The cut isn't settled: {player} draws next.",
    "cut.unsettled.you": "The cut isn't settled: you draw next.",
    "cut.chooser_not_tied": "{Players} are tied, so {player} can't be the chooser.",
    "cut.chooser_not_tied.you": "{Players} are tied, so you can't be the chooser.",
    "cut.missing": "{Players} are tied. Give the cards they cut, or which of them is the chooser.",
    "cut.no_tie": "Nobody is tied, so there is no cut.",
    "cut.too_long": (
        "The cut was settled by its first {count} card.",
        "The cut was settled by its first {count} cards.",
    ),
    "cut.no_chooser": "This round has no chooser.",
    "cut.wrong_chooser": "{Player} is the chooser, not {other}.",
    "cut.wrong_chooser.you": "You are the chooser, not {other}.",
    "cut.wrong_chooser.other_you": "{Player} is the chooser, not you.",
    "correction.move": "With that change, move {number} ({move}) no longer fits.",
    "correction.deal": "With that change, round {round}'s deal no longer fits.",
    "correction.score": "With that change, round {round}'s score no longer fits.",
    "correction.resignation": "{player} resigns",
    "correction.resignation.you": "you resign",
    "setup.wrong_player_count": "The number of players must be from {minimum} to {maximum}.",
    "setup.wrong_hand_size": (
        "The number of cards each in round one must be from {minimum} to {maximum}."
    ),
    "setup.wrong_spare_lives": "The number of spare lives must be from {minimum} to {maximum}.",
    "setup.wrong_level": "The level must be from {minimum} to {maximum}.",
    "setup.wrong_trick_count": "Each number of tricks must be from {minimum} to {maximum}.",
    "setup.unknown_option": "{text} is not one of the choices for that rule.",
    "setup.dog_with_safe_round": (
        "Nobody goes out in a safe first round, so nobody could get a dog's life for it. Choose "
        "one of those rules."
    ),
    "setup.dog_with_spare_lives": (
        "With spare lives, nobody goes out in round one, so nobody could get a dog's life for it. "
        "Choose one of those rules."
    ),
    "setup.not_enough_cards": (
        (
            "There aren't enough cards. With {count} player, choose at most {maximum} each for "
            "round one."
        ),
        (
            "There aren't enough cards. With {count} players, choose at most {maximum} each for "
            "round one."
        ),
    ),
    "setup.no_such_round": "The game must start at a round from 1 to {maximum}.",
    "setup.too_few_players_in": "At least two players must still be in.",
    "setup.dog_is_out": "A player who is out can't be a dog.",
    "setup.dogs_not_allowed": (
        "Nobody can be a dog, or have been one, in a game without the dog's life."
    ),
    "setup.dealer_is_out": "The dealer must be a player who is still in.",
    "setup.chooser_is_out": "The player who names trumps must still be in.",
    "setup.chooser_not_allowed": "Nobody names trumps when a card is turned up in every round.",
    "setup.chooser_required": "Everyone still in is a dog, so choose which of them names trumps.",
    "setup.wrong_place": (
        "The finishing places don't add up: place {place} should be place {expected_place}."
    ),
    "setup.duplicate_card": "The {card} is listed twice.",
    "setup.hand_too_long": (
        "A hand in round {round} can have at most {count} card.",
        "A hand in round {round} can have at most {count} cards.",
    ),
    "parse.not_a_card": "{text} is not a card.",
    "parse.not_a_suit": "{text} is not a suit.",
    "parse.not_a_move": "{text} is not a card, a suit or a pass.",
    "parse.not_a_hand": "{text} is not a hand.",
    "parse.ambiguous_cards": "{text} is not a list of cards.",
    "suggestion.card": "Try QS, 10h or queen of spades.",
    "suggestion.suit": "Try clubs, diamonds, hearts or spades.",
    "suggestion.move": "Try QS, 10h, hearts or pass.",
    "suggestion.ace_or_ten": "Write A for an ace, or 10 for a ten.",
    "suggestion.no_jokers": "The pack has no knights or jokers.",
    "suggestion.hand": (
        "With dots, give the ranks in spades, hearts, diamonds and clubs: AKQ.T9.-.J2."
    ),
    "suggestion.commas": (
        "It is unclear which rank goes with which suit, so put commas between the cards."
    ),
}
