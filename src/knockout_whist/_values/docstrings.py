"""Docstring parsing, which supplies the descriptions in help texts, forms and the JSON Schema."""

import itertools
import re


def get_summary(documented: object) -> str:
    """Return the first paragraph of the docstring of `documented`, on one line."""
    first_paragraph = (documented.__doc__ or "").split("\n\n")[0]
    return " ".join(first_paragraph.split())


def parse_attributes(cls: type) -> dict[str, str]:
    """Return the descriptions in the "Attributes:" section of the docstring of `cls`, by name.

    The result is empty under `python -OO`, which strips docstrings.
    """
    section = (cls.__doc__ or "").partition("Attributes:")[2]
    names_and_descriptions = re.split(r"^ +(\w+): ", section, flags=re.MULTILINE)[1:]
    return {
        name: " ".join(description.split())
        for name, description in itertools.batched(names_and_descriptions, 2, strict=True)
    }
