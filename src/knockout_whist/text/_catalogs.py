"""Finds the gettext catalog for a `language` argument."""

import binascii
import functools
import gettext
import io
import re
from typing import Final

from .._values.errors import SetupError
from .._values.validation import check_type, format_rejected_value

type Language = str | gettext.NullTranslations

_ENGLISH: Final = gettext.NullTranslations()


def get_translations(language: Language) -> gettext.NullTranslations:
    """Return the catalog for `language`. Raises `SetupError` for a code that has none."""
    if isinstance(language, gettext.NullTranslations):
        return language
    check_type(language, str, "language", 'a code such as "fr", or a gettext.NullTranslations')
    return _ENGLISH if language == "en" else _find_shipped_catalog(language)


@functools.lru_cache(maxsize=32)
def _find_shipped_catalog(language: str) -> gettext.NullTranslations:
    """Return the catalog for a language tag or a locale name, such as "fr-CA" or "fr_FR.UTF-8"."""
    from ._compiled_catalogs import MO_FILES

    code = re.split("[-_.@]", language.strip().lower(), maxsplit=1)[0]
    if code == "en":
        return _ENGLISH
    if code not in MO_FILES:
        available = ", ".join(map(repr, sorted(["en", *MO_FILES])))
        raise SetupError(
            f"language must be one of {available} or a gettext.NullTranslations, "
            f"got {format_rejected_value(language)}."
        )
    return gettext.GNUTranslations(io.BytesIO(binascii.a2b_base64(MO_FILES[code])))
