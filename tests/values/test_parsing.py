"""Parsing of cards, suits and actions from typed text."""

import contextlib
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

import knockout_whist as kw
from knockout_whist import Card, Rank, Suit, strategies
from knockout_whist.text import render


@pytest.mark.parametrize(
    "text",
    [
        *["TH", "th", "10H", " 10 h\r\n", "\ufeffTh", "T♥", "10♡", "10♥\ufe0f", "10\u00a0♥"],
        *["ten of hearts", "The Ten  of Hearts", "10 of hearts", "ten hearts", "TEN_OF_HEARTS"],
        *["[TH]", "[ 10 ♥ ]", "[T♥].", "HT", "h10", "♥ 10", "H-10", "heart ten", "hearts 10"],
        *["0H", "0h", "🂺", "Ten of Hearts.", "TH .", "\u200eTH\u200f"],
    ],
)
def test_card_notations(text):
    card = Card(Rank.TEN, Suit.HEARTS)
    assert Card.parse(text) == card
    assert kw.parse_cards(text) == (card,)
    assert kw.parse_action(text) == kw.parse_action(f"Play {text}") == kw.Play(card)


@pytest.mark.parametrize("text", ["S", "spades", " Spade ", "♠", "♤", "♠\ufe0f", "Spades.", "[♠]"])
def test_suit_notations(text):
    assert Suit.parse(text) is Suit.SPADES
    for prefix in ["", "trump ", "TRUMPS: ", "choose ", "name trumps "]:
        assert kw.parse_action(prefix + text) == kw.ChooseTrump(Suit.SPADES)


@pytest.mark.parametrize("text", ["pass", " PASS\n", "Knock", "Pass.", "[pass]"])
def test_pass_notations(text):
    assert kw.parse_action(text) == kw.Pass()


@pytest.mark.parametrize(
    "text",
    [
        *["AS, 10h Q♦", "as;th;qd;", "AS\r\nTH\r\nQD", "A♠10♥Q♦", "AS/TH|QD", "AS TH QD."],
        *[
            "ace of spades, 10 hearts and Q d",
            "A ♠ 10 ♥ Q ♦",
            "♠ A ♥ 10 ♦ Q",
            "SA ten of hearts DQ",
        ],
        *["[As Th] [Qd]", "[A♠],[T♥],[Q♦]", "[ A ♠ ][ ♥ T ][ Q ♦ ]", "AS [TH] QD", "AS0HQD"],
        *["SA H10 DQ", "♠A♥10♦Q", "SAHTDQ", "SA 10H DQ", "♠ A, 10 ♥, ♦ Q", "🂡🂺🃍", "🂡 HT Q♦"],
        *["A.T.Q.", "A.10.Q.-", " a . t . q . - ", "A.T.Q.-.", "[A.T.Q.]"],
    ],
)
def test_card_list_notations(text):
    assert [str(card) for card in kw.parse_cards(text)] == ["AS", "TH", "QD"]


def format_glyph(card):
    return unicodedata.lookup(f"playing card {card.name}")


CARD_FORMATTERS = [
    str,
    format_glyph,
    lambda card: card.name,
    lambda card: str(card)[::-1],
    lambda card: str(card).replace("T", "0"),
    lambda card: f"[ {card.rank.symbol} {card.suit.symbol} ]",
    lambda card: card.rank.symbol + card.suit.symbol,
    lambda card: card.suit.symbol + card.rank.symbol,
    lambda card: f"{card.rank.symbol} {card.suit.symbol}",
    lambda card: f"{card.suit} {card.rank.name}",
    lambda card: f"{card.rank.symbol} {card.suit[:-1]}",
]


@pytest.mark.parametrize("format_card", CARD_FORMATTERS)
def test_every_card_parses_in_each_notation(format_card):
    assert tuple(Card.parse(format_card(card)) for card in kw.DECK) == kw.DECK
    for separator in [" ", ",", " , ", "\t"]:
        assert kw.parse_cards(separator.join(map(format_card, kw.DECK))) == kw.DECK


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(kw.DECK), st.sampled_from(CARD_FORMATTERS)), max_size=4),
    st.sampled_from(["", " ", ","]),
)
def test_mixed_notations_parse_correctly_or_are_rejected(cards_and_formatters, separator):
    text = separator.join(format_card(card) for card, format_card in cards_and_formatters)
    allowed_errors = () if separator == "," else (kw.ParseError,)  # A comma is never ambiguous.
    with contextlib.suppress(*allowed_errors):
        assert kw.parse_cards(text) == tuple(card for card, _ in cards_and_formatters)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("KJ3.-.A102.98", "KS JS 3S AD TD 2D 9C 8C"),
        ("..Q 7.", "QD 7D"),
        ("...A", "AC"),
        ("-.-.-.-", ""),
    ],
)
def test_portable_bridge_notation_hands(text, cards):
    assert " ".join(map(str, kw.parse_cards(text))) == cards


@given(strategies.views())
@settings(max_examples=30)
def test_a_rendered_hand_round_trips(view):
    rendered_hand = render(view).partition("Your hand:")[2]
    assert sorted(kw.parse_cards(rendered_hand)) == list(view.hand)
    assert {*map(kw.parse_action, re.findall(r"\[..\]", rendered_hand))} <= {*view.legal_actions()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "A for an ace, or 10") for text in ["1D", "1 of clubs", "S1", "AS 1♥"]],
        *[(text, "no knights or jokers") for text in ["🂼", "🂡 🃏"]],
        *[(text, "With dots") for text in ["KQ.J", "A.K.Q", "A.K.Q.J.T", "...", "A-.K.Q.J"]],
        *[(text, "With dots") for text in ["A1.K.Q.J", "A0.K.Q.J", "[A.K.Q.J", "A.K.Q.J]"]],
        *[(text, "unclear") for text in ["♠AK♥", "♠ A K ♥", "♠AK ♥Q ♦", "A SK H", "S20H", "ASSA"]],
    ],
)
def test_ambiguous_text_is_rejected_with_the_cause(text, cause):
    with pytest.raises(kw.ParseError, match=cause):
        kw.parse_cards(text)


@pytest.mark.parametrize("parse", [Card.parse, kw.parse_action])
def test_single_card_parsers_reject_lists_of_cards(parse):
    for text in ["[9s 8h]", "AS KS", "🂡🂢", "A...", "[AS][KS]"]:
        with pytest.raises(kw.ParseError, match="Try QS"):
            parse(text)


@pytest.mark.parametrize(
    "repeated_text", ["[", "[ ", "A", "A ", "A.", "10", "1 ", "the ", "-", "as ", "♠ A "]
)
def test_long_text_causes_no_catastrophic_backtracking(repeated_text):
    # A pattern that backtracked would take many minutes on these inputs.
    for parse in (Card.parse, kw.parse_action, kw.parse_cards):
        with pytest.raises(kw.ParseError):
            parse(repeated_text * 10_000 + ".A.1")


def test_the_examples_in_the_manual():
    page = (ROOT / "docs" / "reference" / "notation.md").read_text("utf-8")
    last_sections = page.partition("## Lists of cards")[2]
    accepted_section, rejected_section = last_sections.split("\n## ")
    examples = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", accepted_section, re.MULTILINE)
    rejected_cells = re.findall(r"^\| (`.+?) \|", rejected_section, re.MULTILINE)
    rejected_examples = re.findall("`(.+?)`", " ".join(rejected_cells))
    assert examples
    assert rejected_examples
    for text, cards in examples:
        assert " ".join(map(str, kw.parse_cards(text))) == cards
    for text in rejected_examples:
        with pytest.raises(kw.ParseError):
            kw.parse_cards(text)


@pytest.mark.parametrize(
    "text",
    [
        *["1H", "11H", "110H", "Q", "QX", "kings", "twos", "QS!", "play hearts"],
        *["20H", "00H", "1 0H", "H0", "0 of hearts", "H11", "H100", "H10H", "SAS", "♠AK", "dace"],
        *["[QS", "QS]", "]QS[", "[[QS]]", "QS..", ".QS", "Q.S", "🂠", "asking of spades", "spadest"],
    ],
)
@pytest.mark.parametrize("parse", [Card.parse, Suit.parse, kw.parse_cards, kw.parse_action])
def test_invalid_text_is_rejected(parse, text):
    with pytest.raises(kw.ParseError, match="is not a"):
        parse(text)


def test_the_error_quotes_the_invalid_word_truncated_and_escaped():
    with pytest.raises(kw.ParseError, match="'1h' is not a card"):
        kw.parse_cards("AS 1H KD")
    with pytest.raises(kw.ParseError) as raised:
        kw.parse_action("\x1b[2J" + "x" * 10_000)
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 120


@pytest.mark.slow
@settings(max_examples=300)
@given(st.text() | st.text("AKQT1029shdc♠♥ ,of\ufe0f[].-", max_size=12))
def test_arbitrary_text_raises_only_parse_errors(text):
    for parse in (Card.parse, Suit.parse, kw.parse_action):
        with contextlib.suppress(kw.ParseError):
            assert parse(str(parse(text))) == parse(text)
    with contextlib.suppress(kw.ParseError):
        assert len(kw.parse_cards(text)) <= len(text)
