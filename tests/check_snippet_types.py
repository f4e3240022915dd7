"""Type-check the snippets of the README and the manual: `python tests/check_snippet_types.py`.

Each page becomes one module, outside the checkout, which mypy and pyright check against the package
that is installed for this Python, or for the one that is given as an argument.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from manual_snippets import PAGES, PAGES_WITH_SNIPPETS, build_module_source

MYPY_CONFIG = """
[mypy]
# Most functions in the snippets have no annotations, and mypy would skip them.
check_untyped_defs = True

[mypy-pettingzoo.*]
follow_untyped_imports = True

# mypy 2.5 never finishes checking gymnasium.wrappers, which gymnasium.envs imports.
[mypy-gymnasium.envs.*,gymnasium.wrappers.*]
follow_imports = skip
"""
# A `pycon` snippet evaluates an expression to show its value.
PYRIGHT_CONFIG = {"reportUnusedExpression": False}


def run_checkers(markdown_by_page, python_executable):
    """Return the output of each checker that rejects a snippet, by the checker's name.

    The output refers to the pages in `markdown_by_page`, and to their line numbers.
    """
    page_by_file_name = {re.sub(r"\W", "_", page) + ".py": page for page in markdown_by_page}
    commands = {
        "mypy": ["--python-executable", python_executable, "."],
        "pyright": ["--pythonpath", python_executable, "--warnings"],
    }
    failures = {}
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name).resolve()
        (directory / "mypy.ini").write_text(MYPY_CONFIG, "utf-8")
        (directory / "pyrightconfig.json").write_text(json.dumps(PYRIGHT_CONFIG), "utf-8")
        for file_name, page in page_by_file_name.items():
            (directory / file_name).write_text(build_module_source(markdown_by_page[page]), "utf-8")
        for checker, arguments in commands.items():
            result = subprocess.run(
                [sys.executable, "-m", checker, *arguments],
                cwd=directory,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            if result.returncode != 0:
                output = result.stdout.replace(f"{directory}/", "")
                for file_name, page in page_by_file_name.items():
                    output = output.replace(file_name, page)
                failures[checker] = output
    return failures


def main():
    parser = argparse.ArgumentParser(description="Type-check the manual's snippets.")
    parser.add_argument("python_executable", nargs="?", type=Path, default=Path(sys.executable))
    python_executable = parser.parse_args().python_executable.absolute()
    failures = run_checkers({page: PAGES[page] for page in PAGES_WITH_SNIPPETS}, python_executable)
    if failures:
        sys.exit("\n".join(f"{checker}:\n{output}" for checker, output in failures.items()))
    print(f"mypy and pyright accept the snippets of {len(PAGES_WITH_SNIPPETS)} pages.")


if __name__ == "__main__":
    main()
