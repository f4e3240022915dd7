"""The English template of every message, by id. A template is also its gettext `msgid`.

A pair is a singular and a plural, which the parameter `count` selects between. An id may have
variants, which `Translator` selects by the parameter `player`:

- `.you`: that seat is the viewer.
- `.other_you`: the seat in the parameter `other` is the viewer.
- `.unnamed`: there are no names, or the seat is unknown.

After a change here, run `python tests/rendering/catalog_builder.py`.
"""

from typing import Final

from . import advice, errors, events, names, positions, rules

TEMPLATES: Final = (
    names.TEMPLATES
    | events.TEMPLATES
    | positions.TEMPLATES
    | rules.TEMPLATES
    | errors.TEMPLATES
    | advice.TEMPLATES
)
