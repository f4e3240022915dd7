"""Exactly uniform sampling of the hidden hands, by counting with dynamic programming.

A seat that has shown a void is *constrained*. The unseen cards are partitioned into *pools*, by
which constrained seats may hold them. For each constrained seat in turn, the sampler counts the
deals that follow from each *split* of its hand over the pools, and picks a split with a probability
proportional to that count. The other seats and the undealt stock share the remaining cards.
"""

from bisect import bisect_right
from itertools import accumulate
from math import comb

from ._native import i64
from .bits import popcount
from .buffered_random import BufferedRandom
from .cards import ALL_SUITS, CARD_MASK_BY_SUIT_MASK, DECK_SIZE, CardMask, list_cards
from .history import count_unplayed_cards
from .public_state import PublicState
from .seats import SEATS_BY_MASK, Seat, get_seat_value

type PoolSizes = tuple[int, ...]


def has_consistent_deal(public_state: PublicState, viewer: Seat, unseen_cards: CardMask) -> bool:
    """Return whether `unseen_cards` can fill the hands hidden from `viewer`, given their voids.

    By Hall's theorem they can, unless the seats that are confined to some set of suits need more
    cards than those suits have left.
    """
    voids, round_setup = public_state.voids, public_state.round_setup
    if not voids:
        return True
    constrained_count: i64 = 0
    min_available: i64 = DECK_SIZE
    for seat in SEATS_BY_MASK[round_setup.statuses.active_seats]:
        if seat != viewer and (void_suits := get_seat_value(voids, seat)):
            constrained_count += 1
            available = popcount(unseen_cards & ~CARD_MASK_BY_SUIT_MASK[void_suits])
            min_available = min(min_available, available)
    # Usually each seat's own suits could supply all of these hands, which saves counting them.
    if min_available >= constrained_count * round_setup.hand_size:
        return True
    card_counts = count_unplayed_cards(public_state)
    for suits in range(ALL_SUITS):
        required_count = 0
        for seat, card_count in enumerate(card_counts):
            if seat != viewer and suits | get_seat_value(voids, seat) == ALL_SUITS:
                required_count += card_count
        if required_count > popcount(unseen_cards & CARD_MASK_BY_SUIT_MASK[suits]):
            return False
    return True


class WeightedSplits:
    """The splits that one seat can take, each weighted by the number of deals that it allows."""

    def __init__(self) -> None:
        self.remaining_sizes: list[PoolSizes] = []  # by split, the pool sizes that it leaves
        self.cumulative_weights: list[int] = []
        self.total_weight = 0


class UniformHandSampler:
    """Samples every hand at `public_state`, given that `viewer` holds `hand`."""

    def __init__(self, public_state: PublicState, viewer: Seat, hand: CardMask) -> None:
        voids = public_state.voids
        self.card_counts = count_unplayed_cards(public_state)
        self.known_hands = [hand if seat == viewer else 0 for seat in range(len(self.card_counts))]
        hidden_seats = [
            seat for seat, count in enumerate(self.card_counts) if count and seat != viewer
        ]
        self.unconstrained_seats = [s for s in hidden_seats if not get_seat_value(voids, s)]
        self.constrained_seats = [s for s in hidden_seats if get_seat_value(voids, s)]
        excluded_masks = [
            CARD_MASK_BY_SUIT_MASK[get_seat_value(voids, seat)] for seat in self.constrained_seats
        ]
        pools = [public_state.hidden_cards & ~hand]
        for excluded in excluded_masks:
            pools = [part for pool in pools for part in [pool & excluded, pool & ~excluded] if part]
        self.pooled_cards = b"".join([list_cards(pool) for pool in pools])
        self.pool_sizes: PoolSizes = tuple([popcount(pool) for pool in pools])
        self.pool_offsets = [0, *accumulate(self.pool_sizes)]  # into `pooled_cards`
        # These two are indexed by depth, which is an index into `constrained_seats`.
        self.allowed_pools = [
            [index for index, pool in enumerate(pools) if not pool & excluded]
            for excluded in excluded_masks
        ]
        self.splits_cache: list[dict[PoolSizes, WeightedSplits]] = [{} for _ in excluded_masks]

    def count_deals(self, depth: int, pool_sizes: PoolSizes) -> int:
        """Return the number of ways to deal `constrained_seats[depth:]` from `pool_sizes`."""
        if depth == len(self.constrained_seats):
            return 1
        return self.get_splits(depth, pool_sizes).total_weight

    def get_splits(self, depth: int, pool_sizes: PoolSizes) -> WeightedSplits:
        """Return the splits that `constrained_seats[depth]` can take from `pool_sizes`."""
        splits = self.splits_cache[depth].get(pool_sizes)
        if splits is None:
            splits = WeightedSplits()
            card_count = self.card_counts[self.constrained_seats[depth]]
            self._add_splits(splits, depth, list(pool_sizes), 0, card_count, 1)
            self.splits_cache[depth][pool_sizes] = splits
        return splits

    def _add_splits(
        self,
        splits: WeightedSplits,
        depth: int,
        pool_sizes: list[int],
        start: int,
        card_count: int,
        weight: int,
    ) -> None:
        """Add each way to take `card_count` more cards from `allowed_pools[depth][start:]`.

        `weight` is the number of ways to choose the cards already taken from earlier pools.
        """
        allowed_pools = self.allowed_pools[depth]
        if not card_count:
            remaining_sizes = tuple(pool_sizes)
            splits.total_weight += weight * self.count_deals(depth + 1, remaining_sizes)
            splits.cumulative_weights.append(splits.total_weight)
            splits.remaining_sizes.append(remaining_sizes)
        else:
            pool_index = allowed_pools[start]
            pool_size = pool_sizes[pool_index]
            minimum = card_count if start == len(allowed_pools) - 1 else 0
            for count in range(minimum, min(card_count, pool_size) + 1):
                pool_sizes[pool_index] = pool_size - count
                new_weight = weight * comb(pool_size, count)
                self._add_splits(
                    splits, depth, pool_sizes, start + 1, card_count - count, new_weight
                )
            pool_sizes[pool_index] = pool_size

    def sample_hands(self, rng: BufferedRandom) -> list[CardMask]:
        """Return each seat's unplayed cards, including any that it discarded by resigning."""
        hands = self.known_hands.copy()
        cards = bytearray(self.pooled_cards)
        if self.constrained_seats:
            self._deal_constrained_seats(hands, cards, rng)
        self.deal_freely(self.unconstrained_seats, hands, cards, rng)
        return hands

    def deal_freely(
        self, seats: list[Seat], hands: list[CardMask], cards: bytearray, rng: BufferedRandom
    ) -> None:
        """Set the `hands` of `seats` to uniform draws from `cards`, which this overwrites."""
        end: i64 = len(cards)
        for seat in seats:
            count: i64 = self.card_counts[seat]
            hands[seat] = rng.draw_cards(cards, 0, end, count)
            end -= count

    def _deal_constrained_seats(
        self, hands: list[CardMask], cards: bytearray, rng: BufferedRandom
    ) -> None:
        """Set the constrained seats' `hands`, and remove them from the pooled `cards`."""
        sizes = self.pool_sizes
        for depth, seat in enumerate(self.constrained_seats):
            splits = self.get_splits(depth, sizes)
            deal_index = rng.randbelow_unbounded(splits.total_weight)
            new_sizes = splits.remaining_sizes[bisect_right(splits.cumulative_weights, deal_index)]
            hand: CardMask = 0
            for index in self.allowed_pools[depth]:
                start, size = self.pool_offsets[index], sizes[index]
                hand |= rng.draw_cards(cards, start, start + size, size - new_sizes[index])
            hands[seat], sizes = hand, new_sizes
        # Close the gap at the end of each pool, last first so that the offsets stay valid.
        for index in range(len(sizes) - 1, -1, -1):
            if sizes[index] < self.pool_sizes[index]:
                del cards[self.pool_offsets[index] + sizes[index] : self.pool_offsets[index + 1]]
