"""Templates for the coach, in the present tense, which suits a hint, a warning or a review."""

from typing import Final

TEMPLATES: Final[dict[str, str | tuple[str, str]]] = {
    "hint.forced": "The {card} is the only card you can play.",
    "hint.longest_suit": "No suit in your hand is longer than your {suit}, so make them trumps.",
    "hint.only_card": "Name {suit}, so that your only card is a trump.",
    "hint.cannot_win": "You can't win this trick, so give up the {card}.",
    "hint.top_trump": "Your {card} is the top trump.",
    "hint.last_trumps": "Nobody else has a trump left, so your {card} is sure to win.",
    "hint.draw_trumps": "At least half your cards are trumps, so lead one to draw out any others.",
    "hint.force_trump": (
        "You already have a trick, and {player} has no {suit}, so would have to spend a trump to "
        "win this one."
    ),
    "hint.force_trump.unnamed": (
        "You already have a trick, and someone with no {suit} would have to spend a trump to win "
        "this one."
    ),
    "hint.top_of_suit": "Your {card} can only be beaten by a trump.",
    "hint.best_plain": "Outside trumps you have nothing higher than the {card}, so give it a try.",
    "hint.avoid_trump": (
        "{Player} has run out of a suit you hold and might trump it, so lead {suit}."
    ),
    "hint.avoid_trump.unnamed": (
        "Someone has run out of a suit you hold and might trump it, so lead {suit}."
    ),
    "hint.cheapest_winner": "The {card} is your cheapest card that is sure to win this trick.",
    "hint.trump_in": "You can't follow suit, so use your lowest trump that would be winning.",
    "hint.beats_suit": (
        "Nobody after you has a higher {suit:one}, so only a trump can beat your {card}."
    ),
    "hint.play_high": (
        "The {card} would be winning for now, and you have none with a better chance."
    ),
    "hint.dog_cannot_win": "Your card can't win this trick, so keep it for a later one.",
    "hint.dog_sure": "Your card is sure to win this trick, so play it now.",
    "hint.dog_waits": "A higher trump might beat yours here, so wait for another trick.",
    "hint.dog_tries": (
        "Your card could win this trick and the chance may not come again, so play it."
    ),
    "gone.one": "The {card} has gone.",
    "gone.two": "The {card} and the {second} have gone.",
    "gone.counted": ("{count} higher {suit:one} has gone.", "{count} higher {suit} have gone."),
    "gone.all": "All the higher {suit} have gone.",
    "reason.only_card": "Naming {suit} makes your only card a trump, and naming {worse} doesn't.",
    "reason.more_trumps": (
        "Naming {suit} gives you {count} trump, and naming {worse} only {worse_count}.",
        "Naming {suit} gives you {count} trumps, and naming {worse} only {worse_count}.",
    ),
    "reason.more_trumps_than_none": (
        "Naming {suit} gives you {count} trump, and naming {worse} none.",
        "Naming {suit} gives you {count} trumps, and naming {worse} none.",
    ),
    "reason.more_trumps_uncounted": "Naming {suit} gives you more trumps.",
    "reason.wins_anyway": (
        "Your {card} can often win anyway, and naming {suit} helps a weaker suit win too."
    ),
    "reason.helps_weaker_suit": (
        "Your high card can often win anyway, and naming {suit} helps a weaker suit win too."
    ),
    "reason.need_trick": "You have no trick yet.",
    "reason.deny_trick": "{Player} is winning, and needs a trick.",
    "reason.deny_trick.unnamed": "The player now winning needs a trick.",
    "reason.sure_to_win": "The {card} is sure to win this trick, but the {worse} can't.",
    "reason.could_win": "The {card} could win this trick, but the {worse} can't.",
    "reason.do_not_pass": "The {card} is sure to win this trick, but passing can't.",
    "reason.can_win": "The {card} could win this trick.",
    "reason.win_cheaply": "The {card} is enough to win this trick, and saves the {worse}.",
    "reason.get_ahead_cheaply": (
        "The {card} is enough to beat the cards played so far, and saves the {worse}."
    ),
    "reason.all_void": "Everyone yet to play has run out of {suits}.",
    "reason.sure_winner": "Nobody can beat the {card}, but the {worse} could lose.",
    "reason.keep_trump": "Neither card can win here, so keep your trump for later.",
    "reason.keep_stronger": "Keep the {card} for later, as it can't win now.",
    "reason.none_above": "No unseen {suit:one} can beat the {card}.",
    "reason.few_above": (
        "Only {count} unseen {suit:one} can beat the {card}.",
        "Only {count} unseen {suit} can beat the {card}.",
    ),
    "reason.many_above": (
        "But {count} {suit:one} can beat the {card}.",
        "But {count} {suit} can beat the {card}.",
    ),
    "reason.fewer_above": (
        "The {card} has fewer unseen cards above it in its suit than the {weak} has."
    ),
    "reason.may_be_trumped": (
        "{Player} is yet to play, has run out of {suit}, and may trump the {card}."
    ),
    "reason.may_be_trumped.unnamed": (
        "Someone yet to play has run out of {suit}, and may trump the {card}."
    ),
    "reason.force_trump": (
        "{Player} has no {suit}, so would have to use up a trump to beat the {card}. The {worse} "
        "could be beaten without one."
    ),
    "reason.force_trump.unnamed": (
        "Someone has no {suit}, so would have to use up a trump to beat the {card}. The {worse} "
        "could be beaten without one."
    ),
    "better.name": "It is better to name {suit}.",
    "better.pass": "It is better to pass.",
    "better.play": "It is better to play the {card}.",
    "better.play_and_keep": "It is better to play the {card} and keep the {worse}.",
    "better.play_and_save_trump": "It is better to play the {card} and save your trump.",
    "reason.survives_more": (
        "Then you get a trick this round about {count} time in 100, instead of {worse_count}.",
        "Then you get a trick this round about {count} times in 100, instead of {worse_count}.",
    ),
    "reason.survives_more_often": "Then you get a trick this round more often.",
    "reason.chooses_more": (
        (
            "Then you win the right to name trumps about {count} time in 100, instead of "
            "{worse_count}."
        ),
        (
            "Then you win the right to name trumps about {count} times in 100, instead of "
            "{worse_count}."
        ),
    ),
    "reason.chooses_more_often": "Then you win the right to name trumps more often.",
    "reason.knocks_out_more": (
        (
            "Then you leave someone without a trick about {count} time in 100, instead of "
            "{worse_count}."
        ),
        (
            "Then you leave someone without a trick about {count} times in 100, instead of "
            "{worse_count}."
        ),
    ),
    "reason.knocks_out_more_often": "Then you leave someone without a trick more often.",
    "reason.wins_more": (
        "Then you go on to win the game about {count} time in 100, instead of {worse_count}.",
        "Then you go on to win the game about {count} times in 100, instead of {worse_count}.",
    ),
    "reason.wins_more_often": "Then you go on to win the game more often.",
}
