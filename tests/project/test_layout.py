"""Imports follow the layering in docs/architecture.md, and the core loads no optional module."""

import ast
import importlib.util
import subprocess
import sys

import pytest
from public_api import OPTIONAL_MODULE_NAMES
from support import ROOT

import knockout_whist as kw

PACKAGE_DIRECTORY = ROOT / "src" / "knockout_whist"
SOURCE_FILES = sorted(PACKAGE_DIRECTORY.rglob("*.py"))

# Module names are relative to knockout_whist. PUBLIC_API matches any name with no private part.
PUBLIC_API = "the public API"
CORE_PACKAGES = ["_engine", "_values", "_game", "_tracker"]
CORE_AND_ROOT = [*CORE_PACKAGES, "__init__"]
BOT_DEPENDENCIES = [*CORE_AND_ROOT, "bots._heuristics", "bots._playing"]
# What each layer may import, besides itself. A module belongs to the innermost layer around it.
ALLOWED_IMPORTS = {
    "_engine": [],
    "_values": ["_engine"],
    "_game": ["_engine", "_values"],
    "_tracker": ["_engine", "_values", "_game"],
    "text": CORE_AND_ROOT,
    "svg": [*CORE_AND_ROOT, "text"],
    "serialization": CORE_AND_ROOT,
    "bots": [*CORE_AND_ROOT, PUBLIC_API],
    "bots._search": BOT_DEPENDENCIES,
    "bots._levels": [*BOT_DEPENDENCIES, "bots._search"],
    "bots._coach": [*BOT_DEPENDENCIES, "bots._search", "text"],
    "bots._tournament": BOT_DEPENDENCIES,
    "pettingzoo": [*CORE_AND_ROOT, "bots", "text"],
    "strategies": [PUBLIC_API],
    "_cli": [PUBLIC_API, "_values.docstrings"],
    "__init__": CORE_PACKAGES,
    "__main__": ["_cli"],
}
# These modules import a higher layer when called: for Jupyter, pydantic or an error's text.
ALLOWED_LAZY_IMPORTS = {
    "_game.state": ["svg", "_tracker"],
    "_values.base": ["serialization"],
    "_values.messages": ["text"],
}


def get_module_name(path):
    """Return the dotted name of the source file `path`, relative to knockout_whist."""
    return ".".join(path.relative_to(PACKAGE_DIRECTORY).with_suffix("").parts)


def is_type_checking_block(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def find_runtime_imports(path):
    """Yield the absolute name of everything that the source file `path` imports at run time."""
    package = ".".join(path.relative_to(PACKAGE_DIRECTORY.parent).parts[:-1])
    tree = ast.parse(path.read_bytes())
    tree.body = [node for node in tree.body if not is_type_checking_block(node)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def is_in_layer(name, layer):
    """Return whether the dotted `name` is `layer` itself or is inside it."""
    if layer == PUBLIC_API:
        return not any(part.startswith("_") for part in name.split("."))
    return name == layer or name.startswith(f"{layer}.")


@pytest.mark.parametrize("path", SOURCE_FILES, ids=get_module_name)
def test_module_imports_only_allowed_layers(path):
    module_name = get_module_name(path)
    own_layer = max(
        (layer for layer in ALLOWED_IMPORTS if is_in_layer(module_name, layer)), key=len
    )
    allowed = [own_layer, *ALLOWED_IMPORTS[own_layer], *ALLOWED_LAZY_IMPORTS.get(module_name, ())]
    for imported_name in find_runtime_imports(path):
        top_level_package, _, relative_name = imported_name.partition(".")
        if top_level_package == "knockout_whist":
            if relative_name in kw.__all__:
                relative_name = "__init__"
            assert any(is_in_layer(relative_name, layer) for layer in allowed), imported_name
        elif own_layer == "_engine":
            assert top_level_package in sys.stdlib_module_names


def test_importing_the_package_loads_no_optional_module():
    code = "import sys, knockout_whist; print(*sys.modules)"
    loaded_modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "knockout_whist._game.state" in loaded_modules
    assert not loaded_modules & {
        "pydantic",
        "hypothesis",
        "numpy",
        "gettext",
        "wcwidth",
        *(f"knockout_whist.{name}" for name in OPTIONAL_MODULE_NAMES),
    }


@pytest.mark.parametrize(
    ("module", "dependency"), [("strategies", "hypothesis"), ("pettingzoo", "pettingzoo")]
)
def test_missing_dependency_error_gives_the_install_command(module, dependency):
    code = f"import sys; sys.modules[{dependency!r}] = None; import knockout_whist.{module}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"pip install {dependency}" in result.stderr


def test_all_lists_exactly_the_public_names():
    public_names = {name for name in vars(kw) if not name.startswith("_")}
    assert set(kw.__all__) == public_names - set(OPTIONAL_MODULE_NAMES)
