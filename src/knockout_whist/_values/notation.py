"""Parsers from the text notation for cards, suits and actions to the engine's indices.

docs/reference/notation.md gives the grammar. Every pattern here runs in linear time.
"""

import functools
import itertools
import re
import reprlib
from typing import Final

from .._engine.cards import CardIndex, SuitIndex
from .._engine.moves import CHOOSE_TRUMP_BASE, PASS, Move
from .errors import ParseError, ParseErrorCode, build_parse_error
from .messages import Message, build_message
from .validation import check_type

_SUIT_NAMES: Final = ("clubs", "diamonds", "hearts", "spades")
_RANK_NAMES: Final = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
RANK_LETTERS: Final = "23456789TJQKA"
_TEN_INDEX: Final = RANK_LETTERS.index("T")

_SUIT_BY_TOKEN: Final = {
    token: suit
    for suit, name in enumerate(_SUIT_NAMES)
    for token in (name, name.removesuffix("s"), name[0], "♣♦♥♠"[suit], "♧♢♡♤"[suit])
}
_RANK_BY_TOKEN: Final = {"10": _TEN_INDEX, "0": _TEN_INDEX} | {
    token: rank
    for rank, name in enumerate(_RANK_NAMES)
    for token in (name, RANK_LETTERS[rank].lower())
}
# The fast path for text such as "QS", which is what `str(card)` and saved games use.
_CARD_BY_CANONICAL_TEXT: Final = {
    rank + suit: card for card, (suit, rank) in enumerate(itertools.product("CDHS", RANK_LETTERS))
}
# Unicode's Playing Cards block has a row of 16 code points for each suit, from spades to clubs.
# Column 1 is the ace, and column 12 is the knight, which this pack lacks.
_CARD_BY_GLYPH: Final = {
    chr(0x1F0D0 - 16 * suit + column): 13 * suit + rank
    for suit in range(4)
    for rank, column in enumerate([*range(2, 12), 13, 14, 1])
}
# A `str.translate` table that deletes byte-order marks, zero-width spaces, direction marks and
# variation selectors.
_INVISIBLE_CHARACTERS: Final = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f"))

# Each value is the id of a message.
_SUGGESTION_BY_ERROR_PATTERN: Final = {
    "(?<![0-9])1 ?(of )?[cdhs♣♦♥♠♧♢♡♤]|^[cdhs♣♦♥♠♧♢♡♤]1$": "suggestion.ace_or_ten",
    "[🂬🂼🃌🃜🂿🃏🃟]": "suggestion.no_jokers",
}


def normalize_text(text: str) -> str:
    """Return `text` in lower case, with single spaces and no invisible characters."""
    visible_text = check_type(text, str, "text").translate(_INVISIBLE_CHARACTERS)
    return " ".join(visible_text.lower().split())


def to_snake_case(text: str) -> str:
    """Return `text` in snake case: "Once each" becomes "once_each"."""
    return re.sub("[ -]", "_", normalize_text(text))


def _strip_punctuation(normalized: str, separator: str) -> str:
    """Return `normalized` without a final full stop, and with `separator` for paired brackets."""
    stripped = normalized.removesuffix(".")
    if "[" in stripped:
        stripped = normalize_text(re.sub(r"\[([^][]*)\]", rf"{separator}\1{separator}", stripped))
    return stripped.rstrip()


def _build_parse_error(text: str, code: ParseErrorCode, suggestion_id: str) -> ParseError:
    """Return an error that quotes `text`, truncated and with control characters escaped."""
    problem = build_message(f"parse.{code}", text=reprlib.repr(text.strip()))
    return build_parse_error(code, problem, Message(suggestion_id))


def _find_suggestion(normalized: str, default: str = "suggestion.card") -> str:
    """Return the id of the suggestion for a common error in `normalized`, or else `default`."""
    for pattern, suggestion in _SUGGESTION_BY_ERROR_PATTERN.items():
        if re.search(pattern, normalized):
            return suggestion
    return default


@functools.cache
def _compile_card_pattern() -> re.Pattern[str]:
    """Return the pattern for one card. It is compiled on first use, to keep the import fast."""
    # A whole word must not touch another letter, or "kings" would parse as the king of spades.
    rank = "|".join(
        f"(?<![a-z]){token}(?![a-z])" if len(token) > 2 else token
        for token in _RANK_BY_TOKEN
        if token != "0"  # This means ten only directly before a suit letter.
    )
    suit = "|".join(f"{token}(?![a-z])" if len(token) > 2 else token for token in _SUIT_BY_TOKEN)
    return re.compile(
        "(?:the )?"
        f"(?:(?P<rank>{rank}|0(?=[cdhs]))[ _-]?(?P<of>of[ _-])?(?P<suit>{suit})"
        f"|(?P<suit_first>{suit})[ _-]?(?P<rank_last>{rank})"
        f"|(?P<glyph>[{''.join(_CARD_BY_GLYPH)}]))"
    )


def _get_card_index(rank_token: str, suit_token: str) -> CardIndex:
    """Return the index of the card with `rank_token` and `suit_token`."""
    return 13 * _SUIT_BY_TOKEN[suit_token] + _RANK_BY_TOKEN[rank_token]


def _decode_card_match(match: re.Match[str]) -> CardIndex:
    """Return the index of the card in `match`, which is a match of the card pattern."""
    if match["glyph"]:
        return _CARD_BY_GLYPH[match["glyph"]]
    rank_token = match["rank"] or match["rank_last"]
    suit_token = match["suit"] or match["suit_first"]
    return _get_card_index(rank_token, suit_token)


def parse_suit_index(text: str) -> SuitIndex:
    """Return the index of the suit that `text` names. Raises `ParseError`."""
    suit = _SUIT_BY_TOKEN.get(_strip_punctuation(normalize_text(text), " "))
    if suit is None:
        raise _build_parse_error(text, "not_a_suit", "suggestion.suit")
    return suit


def parse_card_index(text: str) -> CardIndex:
    """Return the index of the one card that `text` names. Raises `ParseError`."""
    if type(text) is str and text in _CARD_BY_CANONICAL_TEXT:
        return _CARD_BY_CANONICAL_TEXT[text]
    normalized = _strip_punctuation(normalize_text(text), " ")
    if match := _compile_card_pattern().fullmatch(normalized):
        return _decode_card_match(match)
    raise _build_parse_error(text, "not_a_card", _find_suggestion(normalized))


def parse_move(text: str) -> Move:
    """Return the move for the card, trump suit or pass that `text` names. Raises `ParseError`."""
    normalized = _strip_punctuation(normalize_text(text), " ")
    if normalized in ("pass", "knock"):
        return PASS
    if match := _compile_card_pattern().fullmatch(normalized.removeprefix("play ")):
        return _decode_card_match(match)
    suit = _SUIT_BY_TOKEN.get(re.sub(r"^(choose |name )?(trumps?:? )?", "", normalized))
    if suit is None:
        suggestion = _find_suggestion(normalized, "suggestion.move")
        raise _build_parse_error(text, "not_a_move", suggestion)
    return CHOOSE_TRUMP_BASE + suit


def parse_card_indices(text: str) -> list[CardIndex]:
    """Return the indices of the cards in `text`, in the order written. Raises `ParseError`."""
    normalized = normalize_text(text)
    if "." in normalized[:-1] and re.fullmatch(r"\[?[-. 0-9tjqka]+\]?\.?", normalized):
        return _parse_pbn_hand(normalized)
    segments = re.split(r"[,;/|]|\band\b", _strip_punctuation(normalized, ","))
    return [_decode_card_match(match) for segment in segments for match in _match_cards(segment)]


def _parse_pbn_hand(normalized: str) -> list[CardIndex]:
    """Return the cards of a hand in Portable Bridge Notation, such as "akq.t9.-.j2"."""
    holding = r" ?(-|(?:(?:10|[2-9tjqka]) ?)*) ?"
    hand = r"\.".join([holding] * 4)
    match = re.fullmatch(rf"{hand}\.?", normalized) or re.fullmatch(rf"\[{hand}\]\.?", normalized)
    if not match or not normalized.strip(". "):
        raise _build_parse_error(normalized, "not_a_hand", "suggestion.hand")
    return [
        _get_card_index(rank_token, suit_token)
        for suit_token, ranks in zip("shdc", match.groups(), strict=True)
        for rank_token in re.findall("10|[^ -]", ranks)
    ]


def _match_cards(segment: str) -> list[re.Match[str]]:
    """Return a match for each card in `segment`, where only spaces or nothing separates cards.

    Raises `ParseError` if `segment` holds anything else, or can be split in more than one way.
    """
    matches = []
    offset = 0
    while offset < len(segment):
        if segment[offset] == " ":
            offset += 1
        elif match := _compile_card_pattern().match(segment, offset):
            matches.append(match)
            offset = match.end()
        else:
            word_start = segment.rfind(" ", 0, offset) + 1
            words = segment[word_start:].split()
            raise _build_parse_error(words[0], "not_a_card", _find_suggestion(" ".join(words[:3])))
    if any(itertools.starmap(_is_ambiguous_boundary, itertools.pairwise(matches))):
        raise _build_parse_error(segment, "ambiguous_cards", "suggestion.commas")
    return matches


def _is_ambiguous_boundary(left: re.Match[str], right: re.Match[str]) -> bool:
    """Return whether it is unclear where the card `left` ends and the card `right` begins.

    Any two of the three signs below make it so: "♠AK♥" and "♠ A K ♥" may both mean two spades.
    """
    are_adjacent = left.end() == right.start()
    has_inner_space = any(" " in match[0] and not match["of"] for match in (left, right))
    has_mixed_order = bool(left["suit_first"]) != bool(right["suit_first"])
    return are_adjacent + has_inner_space + has_mixed_order >= 2
