"""Unicode normalization and deduplication of seat names at an online table."""

import re
import unicodedata

MAX_NAME_LENGTH = 20
JOINERS = "\u200c\u200d"  # Non-printing, but required by emoji and some scripts.
# Joiners, variation selectors and fillers. Names that differ only in these look identical.
INVISIBLE_CHARACTERS = re.compile(
    f"[{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def normalize_name(raw_name):
    """Return `raw_name` in NFC, without extra whitespace or format characters.

    Raises ValueError if the result is blank, unprintable or longer than MAX_NAME_LENGTH.
    """
    filtered = "".join(
        character
        for character in raw_name
        if character in JOINERS or unicodedata.category(character) != "Cf"
    )
    name = " ".join(unicodedata.normalize("NFC", filtered).split())
    if (
        not get_comparison_key(name)
        or len(name) > MAX_NAME_LENGTH
        or not INVISIBLE_CHARACTERS.sub("", name).isprintable()
    ):
        raise ValueError(
            f"A name must be 1 to {MAX_NAME_LENGTH} printable characters, got {raw_name!r}."
        )
    return name


def assign_seat_names(people, players):
    """Return `players` distinct names: `people`, then bots, with a numeric suffix on duplicates."""
    seat_names = []
    for name in people:
        # Each page labels its viewer "You". A later person may be called "Sam 2".
        is_duplicate = get_comparison_key(name) in map(get_comparison_key, ["You", *seat_names])
        seat_names.append(add_suffix(name, 2, seat_names + people) if is_duplicate else name)
    while len(seat_names) < players:
        seat_names.append(add_suffix("Bot", 1, seat_names))
    return seat_names


def add_suffix(name, suffix, reserved_names):
    """Return `name` with the lowest number from `suffix` that is not in `reserved_names`."""
    while get_comparison_key(f"{name} {suffix}") in map(get_comparison_key, reserved_names):
        suffix += 1
    return f"{name} {suffix}"


def get_comparison_key(name):
    """Return a key for `name` that ignores case, spacing and invisible characters."""
    visible = INVISIBLE_CHARACTERS.sub("", unicodedata.normalize("NFKC", name))
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())
