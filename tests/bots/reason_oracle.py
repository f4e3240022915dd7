"""A test oracle for the coach's reasons, which uses only the public API."""

import itertools
import re

import knockout_whist as kw


class ReasonOracle:
    """The true properties of `state` and `action`, computed independently of the bots."""

    def __init__(self, state, action):
        self.state, self.view = state, state.view(state.to_act)
        self.hand, self.trump = self.view.hand, state.trump
        self.card = getattr(action, "card", self.hand[0])
        self.suit = getattr(action, "suit", self.card.suit)
        self.trick_cards = [play.card for play in state.trick if not state.places[play.seat]]
        self.legal_cards = [
            play.card for play in state.legal_actions() if isinstance(play, kw.Play)
        ]
        self.plain_cards = [card for card in self.hand if card.suit is not self.trump]
        trick_events = itertools.takewhile(
            lambda event: isinstance(event, kw.CardPlayed | kw.Passed | kw.Resigned),
            state.events[::-1],
        )
        must_play = kw.Status.IN not in state.statuses  # Then a dog's pass no longer counts.
        acted_seats = {
            event.seat for event in trick_events if not (must_play and type(event) is kw.Passed)
        }
        acted_seats.add(state.to_act)
        self.later_seats = [
            seat for seat in range(state.players) if seat not in acted_seats and state.hands[seat]
        ]

    def get_winning_card(self, *extra_cards):
        cards = [*self.trick_cards, *extra_cards]
        suits = self.trump, self.state.led_suit, cards[0].suit
        return max(cards, key=lambda card: ([card.suit is suit for suit in suits], card.rank))

    def get_cost(self, card):
        return card.suit is self.trump, card.rank

    def is_winning(self, card):
        return self.get_winning_card(card) == card

    def list_beating_cards(self, card):
        """Return the unseen cards that a seat yet to play could hold, and that beat `card`."""
        return [
            other
            for other in self.view.unseen
            if any(other.suit not in self.view.voids[seat] for seat in self.later_seats)
            and self.get_winning_card(card, other) == other
        ]

    def is_sure_winner(self, card):
        return self.is_winning(card) and not self.list_beating_cards(card)

    def is_top_of_suit(self):
        return not any(
            other.suit is self.suit and other > self.card for other in self.hand + self.view.unseen
        )

    def can_be_ruffed(self, suit):
        voids = [self.view.voids[seat] for seat in self.later_seats]
        has_unseen_trumps = any(card.suit is self.trump for card in self.view.unseen)
        return has_unseen_trumps and any(
            suit in void_suits and self.trump not in void_suits for void_suits in voids
        )

    def count_suit(self, suit):
        return sum(card.suit is suit for card in self.hand)

    def count_higher_unseen(self, card):
        return sum(other.suit is card.suit and other > card for other in self.view.unseen)

    def has_shown_void(self, seat, suit):
        """Return whether `seat` is yet to play, and has shown that it is void in `suit`."""
        held_suits = {card.suit for card in self.state.hands[seat]}
        return seat in self.later_seats and suit in self.view.voids[seat] and suit not in held_suits

    def may_ruff(self, seat, suit):
        has_unseen_trumps = any(card.suit is self.trump for card in self.view.unseen)
        return (
            self.has_shown_void(seat, suit)
            and has_unseen_trumps
            and not self.has_shown_void(seat, self.trump)
        )

    def list_gone_cards(self, card):
        """Return the cards above `card` in its suit that are no longer hidden, highest first."""
        return tuple(
            other
            for other in kw.DECK[::-1]
            if other.suit is card.suit
            and other > card
            and other not in self.hand + self.view.unseen
        )


def assert_sentence_states_the_facts(advice):
    """Assert that `advice.reason` states exactly the facts in the other fields."""
    reason, gone_count = advice.reason, len(advice.gone_cards)
    assert re.fullmatch(r"[A-Z\d][^{}]+\.", reason)
    expected_numbers = [] if advice.code == "force_trump" else list(filter(None, advice.counts))
    if advice.code == "keep_stronger":
        expected_numbers.reverse()
    if advice.percentages:
        expected_numbers = [advice.percentages[0], 100, advice.percentages[1]]
    if "All the higher" in reason:
        strong_card = advice.cards[advice.code == "keep_stronger"]
        assert gone_count == kw.Rank.ACE - strong_card.rank
    elif gone_count > 2:
        expected_numbers.insert(0, gone_count)
    else:
        assert all(card.name in reason for card in advice.gone_cards)
    assert [int(number) for number in re.findall(r"\d+", reason)] == expected_numbers
    assert ("gone" in reason) == bool(gone_count)
    assert all(suit in reason for suit in advice.void_suits)
    assert bool(re.search("sure to|enough to win|Nobody can beat", reason)) == advice.is_sure
    assert bool(re.search("(save|keep) your trump", reason)) == advice.saves_trump


def assert_reason_is_true(state, mistake):
    """Assert every claim that `mistake` makes about `state`, except the search's statistics."""
    oracle = ReasonOracle(state, mistake.better)
    sentence = mistake.reason
    better, worse = oracle.card, getattr(mistake.action, "card", None)
    assert_sentence_states_the_facts(mistake)
    assert mistake.better in state.legal_actions()
    if oracle.trump is None:
        assert mistake.suit is oracle.suit
        assert mistake.cards == (
            tuple(other for other in oracle.hand if other.suit is oracle.suit) or oracle.hand
        )
    else:
        assert mistake.cards == tuple(dict.fromkeys(filter(None, [better, worse])))
        assert mistake.suit is (None if mistake.better == kw.Pass() else better.suit)
    assert (mistake.seat is None) != (
        mistake.code in ("deny_trick", "may_be_trumped", "force_trump")
    )
    if mistake.saves_trump:
        assert worse.suit is oracle.trump is not better.suit
    if mistake.gone_cards:
        strong_card = worse if mistake.code == "keep_stronger" else better
        assert mistake.gone_cards == oracle.list_gone_cards(strong_card)
    if mistake.code in ("keep_stronger", "harder_to_beat", "force_trump"):
        assert mistake.counts == tuple(map(oracle.count_higher_unseen, [better, worse]))

    match mistake.code:
        case "only_card":
            assert oracle.count_suit(oracle.suit) == len(oracle.hand) == 1
        case "more_trumps":
            suits = oracle.suit, mistake.action.suit
            assert mistake.counts == tuple(map(oracle.count_suit, suits))
            assert mistake.counts[0] > mistake.counts[1]
        case "wins_anyway":
            high_card = max(card for card in oracle.hand if card.suit is mistake.action.suit)
            assert mistake.high_card == high_card
            assert high_card.name in sentence
            assert max(card.rank for card in mistake.cards) < kw.Rank.KING <= high_card.rank
        case "dog_cannot_win":
            assert not oracle.is_winning(worse)
        case "need_trick" | "deny_trick" | "take_trick":
            assert oracle.is_winning(better)
            assert worse is None or not oracle.is_winning(worse)
            assert mistake.is_sure == oracle.is_sure_winner(better)
            if mistake.code == "need_trick":
                assert not state.tricks_won[state.to_act]
            if mistake.code == "deny_trick":
                assert mistake.seat == state.winning_seat
                assert not state.tricks_won[mistake.seat]
        case "keep_trump":
            assert not oracle.is_winning(better)
            assert not oracle.is_winning(worse)
            assert mistake.saves_trump
        case "keep_stronger":
            assert not oracle.is_winning(better)
            assert not oracle.is_winning(worse)
            # In a hint, nothing else names the worse card.
            assert sentence.startswith(f"Keep the {worse.name}")
            assert mistake.counts[0] > mistake.counts[1]
            assert sentence.endswith(f"can beat the {better.name}.")
        case "harder_to_beat":
            assert oracle.is_winning(better)
            assert oracle.list_beating_cards(worse)
            assert mistake.counts[0] < mistake.counts[1]
            assert sentence.endswith(f"can beat the {worse.name}.")
        case "win_cheaply":
            assert oracle.trick_cards or state.led_suit
            assert oracle.is_winning(better)
            assert oracle.get_cost(better) < oracle.get_cost(worse)
            assert mistake.is_sure == oracle.is_sure_winner(better)
        case "sure_winner":
            assert oracle.is_sure_winner(better)
            assert not oracle.is_sure_winner(worse)
            assert all(
                oracle.has_shown_void(seat, suit)
                for seat in oracle.later_seats
                for suit in mistake.void_suits
            )
        case "may_be_trumped":
            assert f"run out of {worse.suit}" in sentence
            assert oracle.may_ruff(mistake.seat, worse.suit)
        case "force_trump":
            assert f"has no {better.suit}" in sentence
            assert oracle.may_ruff(mistake.seat, better.suit)
            assert not state.trick
            # Only a trump beats the better card, whoever plays it, and that isn't so of the other.
            assert {card.suit for card in oracle.list_beating_cards(better)} == {oracle.trump}
            assert {card.suit for card in oracle.list_beating_cards(worse)} - {oracle.trump}
        case _:
            assert 100 >= mistake.percentages[0] > mistake.percentages[1]
            if mistake.code == "survives_more":
                assert not state.tricks_won[state.to_act]
            if mistake.code == "chooses_more":
                assert state.hand_size > 1
                assert not state.rules.turn_up_every_round
