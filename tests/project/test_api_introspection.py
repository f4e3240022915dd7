"""The public API supports the runtime introspection that editors and frameworks rely on."""

import inspect
import typing

import gymnasium
import pytest
from public_api import PUBLIC_MODULE_PATHS, get_exports, get_public_methods

EXPORTED_DEFINITIONS = {
    path: value
    for module_path in PUBLIC_MODULE_PATHS
    for path, value in get_exports(module_path).items()
    if inspect.isclass(value) or inspect.isroutine(value)
}


def test_discovery_finds_every_kind_of_method():
    assert {"__init__", "apply", "to_act"} <= set(
        get_public_methods(EXPORTED_DEFINITIONS["knockout_whist.GameState"])
    )
    assert {"__init__", "at"} <= set(
        get_public_methods(EXPORTED_DEFINITIONS["knockout_whist.Start"])
    )
    assert "knockout_whist.serialization.from_json" in EXPORTED_DEFINITIONS


@pytest.mark.parametrize("path", EXPORTED_DEFINITIONS)
def test_get_type_hints_resolves_every_annotation(path):
    definition = EXPORTED_DEFINITIONS[path]
    targets = {path: definition}
    if inspect.isclass(definition):
        if issubclass(definition, gymnasium.Env):
            # The class inherits Gymnasium's annotation of `spec`, which can't be resolved at run
            # time. Its constructor and its other methods are still checked.
            del targets[path]
        for name, method in get_public_methods(definition).items():
            targets[f"{path}.{name}"] = method
    errors = {}
    for target_path, target in targets.items():
        try:
            typing.get_type_hints(target)
        except NameError as error:
            errors[target_path] = str(error)
    assert errors == {}


@pytest.mark.parametrize("path", EXPORTED_DEFINITIONS)
def test_getsource_returns_the_definition(path):
    definition = EXPORTED_DEFINITIONS[path]
    keyword = "class" if inspect.isclass(definition) else "def"
    assert f"{keyword} {definition.__name__}" in inspect.getsource(definition)
