"""The README and the manual agree with the code: snippets run, and every name is documented."""

import ast
import doctest
import importlib
import inspect
import itertools
import re

import pytest
from manual_snippets import PAGES, PAGES_WITH_SNIPPETS, SNIPPET_PATTERN
from public_api import PUBLIC_MODULE_PATHS
from support import ROOT

import knockout_whist as kw


@pytest.mark.parametrize("page", PAGES_WITH_SNIPPETS)
def test_snippets_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A snippet may write a file.
    user_inputs = itertools.cycle(["typo", *map(str, kw.ACTIONS)])
    namespace = {"__name__": "__main__", "input": lambda prompt: next(user_inputs)}
    for language, code in SNIPPET_PATTERN.findall(PAGES[page]):
        if language == "python":
            exec(code, namespace)
        else:
            session = doctest.DocTestParser().get_doctest(code, namespace, page, page, 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            namespace = session.globs
    for name, function in namespace.items():
        if name.startswith("test_"):
            function()


def list_documented_assignments():
    """Return the names of the constants and type aliases that are followed by a docstring.

    Python discards these docstrings, so they are read from the syntax tree.
    """
    names = set()
    for path in (ROOT / "src").rglob("*.py"):
        for statements in itertools.pairwise(ast.parse(path.read_text("utf-8")).body):
            match statements:
                case (
                    ast.AnnAssign(ast.Name(name))
                    | ast.Assign([ast.Name(name)])
                    | ast.TypeAlias(ast.Name(name)),
                    ast.Expr(ast.Constant(str())),
                ):
                    names.add(name)
    return names


@pytest.mark.parametrize("module_path", PUBLIC_MODULE_PATHS)
def test_every_public_name_has_a_docstring(module_path):
    module = importlib.import_module(module_path)
    documented_assignments = list_documented_assignments()
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.isclass(value) or inspect.isroutine(value):
            assert value.__doc__, name
        else:
            assert name in documented_assignments


def test_every_rule_cited_in_the_source_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    documented = set(re.findall(r"\*\*\[([a-z-]+)\]\*\*", PAGES["docs/rules.md"]))
    cited = set(re.findall(r'(?:# |"""|\] )\[([a-z-]+)(?=\])', source))
    assert len(cited) > 12
    assert cited <= documented


def test_readme_link_targets_exist():
    links = re.findall(r"\]\(([^)#]+)", PAGES["README.md"])
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
