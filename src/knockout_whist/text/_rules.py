"""Explains a `Rules` value in simple words. An option that can have no effect is omitted."""

from collections.abc import Iterator

from .._values.rules import Rules
from ._translator import Translator


def generate_rule_paragraphs(rules: Rules, translator: Translator) -> Iterator[str]:
    """Yield one paragraph for each rule that is in force under `rules`."""
    trick_paragraphs = [translator.format("rules.follow"), translator.format("rules.trumps")]
    if rules.first_hand_size == 1:
        yield translator.format("rules.one_trick")
        yield from trick_paragraphs
        yield translator.format("rules.turn_up_only_round")
        return
    yield translator.format("rules.goal")
    yield translator.format("rules.hand_size", count=rules.first_hand_size)
    yield from trick_paragraphs
    yield translator.format("rules.winner_leads")
    if rules.break_trumps:
        yield translator.format("rules.break_trumps")
    if rules.turn_up_every_round:
        yield translator.format("rules.turn_up_every_round")
    else:
        yield translator.format("rules.turn_up_first_round")
        yield translator.format(f"rules.lead_{rules.lead}")
        yield translator.format(f"rules.tie_break_{rules.tie_break}")
    yield from _generate_elimination_paragraphs(rules, translator)


def _generate_elimination_paragraphs(rules: Rules, translator: Translator) -> Iterator[str]:
    """Yield the paragraphs on what `rules` do to a seat that wins no trick."""
    # Spare lives and dogs apply only in a round that is neither safe nor the last.
    elimination_round_count = rules.first_hand_size - (2 if rules.safe_first_round else 1)
    life_count = rules.spare_lives if elimination_round_count else 0
    has_dogs = rules.dogs_life and elimination_round_count > life_count
    if rules.safe_first_round:
        yield translator.format("rules.safe_first_round")
    condition = "later_round" if rules.safe_first_round else "any_round"
    if life_count:
        yield translator.format(f"rules.spare_lives_{condition}", count=life_count)
        condition = "no_life"
    if elimination_round_count > life_count:
        yield translator.format(f"rules.{'out_or_dog' if has_dogs else 'out'}_{condition}")
    if has_dogs:
        yield translator.format(f"rules.dogs_life_{rules.dogs_life}")
    if has_dogs and elimination_round_count > life_count + 1:
        yield translator.format("rules.dog_play")
    has_lives = life_count or has_dogs
    yield translator.format("rules.last_round_with_lives" if has_lives else "rules.last_round")
