"""The gettext files are current and complete, and load wherever the package is installed."""

import base64
import gettext
import io
import os
import re
import shutil
import string
import subprocess
import sys
import zipapp
from pathlib import Path

import pytest
from catalog_builder import PO_PATHS, TEMPLATE_PATH, build_catalog, compile_catalog, read_catalog

import knockout_whist as kw
from knockout_whist import text
from knockout_whist.text._compiled_catalogs import MO_FILES
from knockout_whist.text._templates import TEMPLATES

STALE_MESSAGE = "Run: python tests/rendering/catalog_builder.py"
parametrize_catalogs = pytest.mark.parametrize("path", PO_PATHS, ids=lambda path: path.stem)


def list_forms(value):
    """Return the plural forms of a `msgid` or a `msgstr`."""
    return [value] if isinstance(value, str) else list(value)


def list_entries(catalog):
    return [(list_forms(message.id), message.auto_comments) for message in catalog if message.id]


def list_placeholders(template):
    """Return the name, in lower case, and the form of each placeholder in `template`."""
    fields = string.Formatter().parse(template)
    return [(name.lower(), form) for _, name, form, _ in fields if name is not None]


def get_placeholder_names(template):
    return {name for name, _ in list_placeholders(template)}


def parse_mo_file(content):
    return gettext.GNUTranslations(io.BytesIO(content))


@pytest.mark.parametrize("path", [TEMPLATE_PATH, *PO_PATHS], ids=lambda path: path.name)
def test_a_gettext_file_has_exactly_the_current_messages(path):
    assert list_entries(read_catalog(path)) == list_entries(build_catalog()), STALE_MESSAGE


def test_the_compiled_catalogs_match_the_po_files():
    assert list(MO_FILES) == [path.stem for path in PO_PATHS] == ["fr", "pl"], STALE_MESSAGE
    for path in PO_PATHS:
        shipped = parse_mo_file(base64.b64decode(MO_FILES[path.stem]))
        expected = parse_mo_file(compile_catalog(read_catalog(path)))
        # The header names the version of Babel, so only its plural rule is compared.
        assert shipped._catalog | {"": ""} == expected._catalog | {"": ""}, STALE_MESSAGE
        assert list(map(shipped.plural, range(101))) == list(map(expected.plural, range(101)))


@parametrize_catalogs
def test_every_message_is_translated_with_the_same_placeholders(path):
    catalog = read_catalog(path)
    for message in list(catalog)[1:]:
        assert not message.fuzzy, message.id
        translations = list_forms(message.string)
        assert len(translations) == (catalog.num_plurals if message.pluralizable else 1)
        expected_names = get_placeholder_names(list_forms(message.id)[0])
        for translation in translations:
            assert translation, message.id
            assert get_placeholder_names(translation) == expected_names, translation


@parametrize_catalogs
def test_every_form_that_a_message_selects_is_defined(path):
    catalog, forms_by_kind = read_catalog(path), {}
    for message_id, english in TEMPLATES.items():
        kind = message_id.partition(".")[0]
        if kind in ("card", "suit"):
            forms = set(re.findall(r"\|(\w+)=", catalog[english].string))
            assert forms_by_kind.setdefault(kind, forms) == forms, message_id
    for message in list(catalog)[1:]:
        for name, form in list_placeholders(" ".join(list_forms(message.string))):
            # `worse` is a suit in the reasons for naming trumps, and a card in the others.
            is_suit = name in ("suit", "suits") or (name == "worse" and "Naming" in str(message.id))
            assert not form or form in forms_by_kind["suit" if is_suit else "card"], message.string


def test_every_message_with_a_player_has_a_variant_for_the_viewer():
    for message_id, english in TEMPLATES.items():
        if "player" in get_placeholder_names(list_forms(english)[0]):
            base_id = message_id.removesuffix(".other_you")
            assert {f"{base_id}.you", f"{base_id}.unnamed"} & TEMPLATES.keys(), message_id


def test_a_new_language_needs_only_the_commands_in_the_manual(tmp_path):
    def run_pybabel(*arguments):
        command = [sys.executable, "-m", "babel.messages.frontend", *arguments, "-d", tmp_path]
        subprocess.run(command, check=True, capture_output=True)

    run_pybabel("init", "-l", "de", "-i", Path(*text.__path__, "locale", "knockout_whist.pot"))
    path = tmp_path / "de" / "LC_MESSAGES" / "messages.po"
    content = path.read_text("utf-8")
    for english, german in [
        ("{Player} played the {card}.", "{Player} spielt {card:acc}."),
        ("king of hearts", "der Herzkönig|acc=den Herzkönig"),
    ]:
        content = content.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
    path.write_text(content, "utf-8")
    run_pybabel("compile")
    language = gettext.translation("messages", tmp_path, ["de"])
    event = kw.CardPlayed(0, kw.Card.parse("KH"))
    assert text.describe(event, ["Ann"], language=language) == "Ann spielt den Herzkönig."
    assert text.describe(kw.Passed(0), ["Ann"], language=language) == "Ann passed."


def test_a_catalog_loads_from_a_zipapp_of_only_python_files(tmp_path):
    application, archive = tmp_path / "application", tmp_path / "application.pyz"
    ignore = shutil.ignore_patterns("__pycache__", "locale")
    shutil.copytree(Path(kw.__file__).parent, application / "knockout_whist", ignore=ignore)
    (application / "__main__.py").write_text(
        "from knockout_whist import Suit, text\n"
        "print(text.__file__, text.describe(Suit.HEARTS, language='pl'))"
    )
    zipapp.create_archive(application, archive, filter=lambda path: path.suffix in ("", ".py"))
    environment = os.environ | {"PYTHONUTF8": "1"}
    output = subprocess.check_output([sys.executable, archive], encoding="utf-8", env=environment)
    assert output.startswith(str(archive))
    assert output.endswith(" kiery\n")


def test_ascii_text_does_not_import_wcwidth():
    code = (
        "import sys; from knockout_whist import new_game, svg, text; view = new_game(3).view(0); "
        "text.render(view), text.record(view), svg.table(view); print('wcwidth' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
