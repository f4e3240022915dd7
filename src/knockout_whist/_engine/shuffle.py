"""Deals and cuts, as a pure function of the seed and any preset deals.

Cards are drawn by rejection sampling from SHA-256 in counter mode. Saved games depend on every
detail of this, which docs/reference/shuffle.md specifies.
"""

from hashlib import sha256
from typing import Final, cast

from ._native import i64
from .bits import BIT, build_mask, msb
from .cards import ALL_CARDS, CardIndex, CardMask
from .lookup_table import IS_COMPILED
from .round_setup import RoundSetup
from .seats import NO_SEAT, SEATS_BY_MASK, Seat

# 208 is the largest multiple of 52 that fits a byte. Higher bytes would bias the draw towards low
# cards, so they map to the index 52, which no deck contains.
_CARD_BY_BYTE: Final = bytes([byte % 52 if byte < 208 else 52 for byte in range(256)])
_DEAL_STREAM: Final = ord("D")
_CUT_STREAM: Final = ord("C")


class ShuffledDeck:
    """A lazily shuffled deck. Each byte of a hash stream maps to a card. Repeats are skipped."""

    __slots__ = ("block", "cards", "counter", "key", "preset_cards")

    def __init__(
        self,
        key: bytes,
        stream: int,
        round_number: int,
        cards: CardMask,
        preset_cards: tuple[CardIndex, ...],
    ) -> None:
        self.key = key
        # Six bytes: one for the stream, one for the round number, and four for the block index.
        self.counter = stream << 40 | round_number << 32
        self.cards = cards  # those not drawn yet
        self.preset_cards = preset_cards
        self.block = b""  # the cards of the latest digest

    def generate_block(self) -> bytes:
        counter = self.counter.to_bytes(6, "big")
        self.counter += 1
        return sha256(self.key + counter).digest().translate(_CARD_BY_BYTE)

    def draw_cards(self, count: i64) -> CardMask:
        """Remove the next `count` cards of the stream from the deck, and return them."""
        cards = self.cards
        while count:
            for card in self.block:
                if card_bit := BIT[card] & cards:
                    cards -= card_bit
                    count -= 1
                    if not count:
                        break
            else:
                block = self.generate_block()
                # A later draw may rescan the block, because it skips the cards already drawn.
                # Compiled, that is faster than resuming an iterator. In pure Python it is slower.
                self.block = block if IS_COMPILED else cast(bytes, iter(block))
        drawn_cards, self.cards = self.cards - cards, cards
        return drawn_cards

    def draw_card(self) -> CardIndex:
        """Return the next preset card or, when none is left, the next card of the stream."""
        if not self.preset_cards:
            return msb(self.draw_cards(1))
        card, self.preset_cards = self.preset_cards[0], self.preset_cards[1:]
        return card


class PresetDeal:
    """The cards that are fixed in advance for one round. It is the engine's form of `Deal`."""

    def __init__(
        self,
        hands: dict[Seat, tuple[CardIndex, ...]],
        turn_up: CardIndex | None,
        cut: tuple[CardIndex, ...],
        chooser: Seat,
    ) -> None:
        self.hands = hands  # ordered, because a dog is dealt the first card listed
        self.turn_up = turn_up
        self.cut = cut
        self.chooser = chooser  # the winner of the cut, if its cards are unknown


NO_PRESET: Final = PresetDeal({}, None, (), NO_SEAT)


class DealGenerator:
    """The seed and the preset deals, which are all of a game's secrets.

    `presets[0]` applies to the round numbered `first_round`, and the others to the rounds after it.
    """

    def __init__(self, seed: int, presets: tuple[PresetDeal, ...], first_round: int) -> None:
        self.key = seed.to_bytes(32, "big")
        self.presets = presets
        self.first_round = first_round

    def get_seed(self) -> int:
        return int.from_bytes(self.key, "big")

    def get_preset(self, round_number: int) -> PresetDeal:
        index = round_number - self.first_round
        return self.presets[index] if index < len(self.presets) else NO_PRESET

    def deal_round(self, round_setup: RoundSetup) -> tuple[list[CardMask], CardIndex | None]:
        """[first-deal] [next-deal] Return the hands by seat, and the turn-up if there is one."""
        preset = self.get_preset(round_setup.number)
        deck = ShuffledDeck(self.key, _DEAL_STREAM, round_setup.number, ALL_CARDS, ())
        if preset is not NO_PRESET:
            for preset_cards in preset.hands.values():
                deck.cards &= ~build_mask(preset_cards)
            if preset.turn_up is not None:
                deck.cards &= ~BIT[preset.turn_up]
        hands = [0] * round_setup.config.player_count
        for seat in SEATS_BY_MASK[round_setup.statuses.active_seats]:
            count = round_setup.count_dealt_cards(seat)
            if preset is NO_PRESET:
                hands[seat] = deck.draw_cards(count)
            else:
                preset_cards = preset.hands.get(seat, ())[:count]
                hands[seat] = build_mask(preset_cards) | deck.draw_cards(count - len(preset_cards))
        if round_setup.chooser == NO_SEAT and preset.turn_up is None:
            return hands, deck.draw_card()
        return hands, preset.turn_up

    def create_cut_deck(self, round_number: int) -> ShuffledDeck:
        """Return the deck that is cut to decide the chooser of round `round_number`."""
        preset_cards = self.get_preset(round_number).cut
        cards = ALL_CARDS & ~build_mask(preset_cards)
        return ShuffledDeck(self.key, _CUT_STREAM, round_number, cards, preset_cards)
