"""Regenerates the gettext template, merges it into each .po file, and compiles those.

Run `python tests/rendering/catalog_builder.py` after editing an English template or a .po file.
"""

import base64
import datetime
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from knockout_whist.text._templates import TEMPLATES

TEXT_DIRECTORY = Path(__file__).parents[2] / "src" / "knockout_whist" / "text"
TEMPLATE_PATH = TEXT_DIRECTORY / "locale" / "knockout_whist.pot"
COMPILED_PATH = TEXT_DIRECTORY / "_compiled_catalogs.py"
PO_PATHS = sorted(TEMPLATE_PATH.parent.glob("*.po"))

# A fixed date makes the output reproducible.
HEADER_DATE = datetime.datetime(2027, 1, 8, tzinfo=datetime.UTC)
SYNTAX_COMMENT = """\
# Placeholders:
#   {card}      inserts a value. {player} and {other} are names, which cannot be inflected.
#   {Card}      gives it a capital letter. A player's own name is never changed.
#   {card:acc}  selects a form. List the forms of a card or a suit after its name, and call them
#               what you like: "dama pik|acc=damę pik|gen=damy pik".
# The comment above a message is its id. One that ends in ".you" addresses the player."""
COMPILED_DOCSTRING = '''\
"""The .mo file of each catalog in locale/, in base64. tests/rendering/catalog_builder.py writes it.

They are in a module so that any bundler that follows imports, such as PyInstaller, includes them.
"""
'''


def create_catalog(locale=None):
    """Return an empty catalog with the project's header."""
    credit = "# Model-written. No native speaker has checked it.\n#\n" if locale else ""
    return Catalog(
        locale=locale,
        header_comment=credit + SYNTAX_COMMENT,
        project="knockout-whist",
        version="",
        msgid_bugs_address="none",
        creation_date=HEADER_DATE,
        revision_date=HEADER_DATE,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def build_catalog(locale=None, translations=None):
    """Return a catalog of every message, with its text in the catalog `translations`, if any."""
    catalog = create_catalog(locale)
    for message_id, english in TEMPLATES.items():
        translated = translations.get(english) if translations else None
        is_current = translated is not None and translated.id == english and not translated.fuzzy
        message = catalog.add(
            english, translated.string if is_current else None, auto_comments=[message_id]
        )
        # With this flag, PO editors would reject a translation that selects a form.
        message.flags.discard("python-brace-format")
    return catalog


def read_catalog(path):
    with path.open("rb") as file:
        return read_po(file)


def write_catalog(catalog, path):
    with path.open("wb") as file:
        write_po(file, catalog, width=100)


def compile_catalog(catalog):
    """Return the .mo file for `catalog`."""
    output = io.BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def update_catalogs():
    write_catalog(build_catalog(), TEMPLATE_PATH)
    entries = ""
    for path in PO_PATHS:
        catalog = build_catalog(path.stem, read_catalog(path))
        write_catalog(catalog, path)
        encoded = base64.encodebytes(compile_catalog(catalog)).decode()
        entries += f'    "{path.stem}": """\n{encoded}""",\n'
    COMPILED_PATH.write_text(f"{COMPILED_DOCSTRING}\nMO_FILES = {{\n{entries}}}\n", "utf-8")


if __name__ == "__main__":
    update_catalogs()
