"""Helpers that read the README and the manual, and extract their Python snippets."""

import doctest
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SNIPPET_PATTERN = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
PAGES_WITH_SNIPPETS = [page for page, text in PAGES.items() if SNIPPET_PATTERN.search(text)]


def build_module_source(markdown):
    """Return the snippets of `markdown` as one module, with each line at its original number.

    A `pycon` statement that is shown raising `TypeError` is wrong on purpose, and is omitted.
    """
    lines = [""] * len(markdown.splitlines())
    for match in SNIPPET_PATTERN.finditer(markdown):
        language, code = match.groups()
        first_index = markdown.count("\n", 0, match.start(2))
        if language == "python":
            statements = [(first_index, code)]
        else:
            statements = [
                (first_index + example.lineno, example.source)
                for example in doctest.DocTestParser().get_examples(code)
                if not (example.exc_msg or "").startswith("TypeError")
            ]
        for index, source in statements:
            source_lines = source.splitlines()
            lines[index : index + len(source_lines)] = source_lines
    return "\n".join(lines) + "\n"
