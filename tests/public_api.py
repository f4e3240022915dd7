"""Helpers that enumerate the package's public modules, names and class members."""

import functools
import importlib
import inspect
import pkgutil

import knockout_whist as kw

OPTIONAL_MODULE_NAMES = [
    module.name for module in pkgutil.iter_modules(kw.__path__) if not module.name.startswith("_")
]
PUBLIC_MODULE_PATHS = [kw.__name__, *(f"{kw.__name__}.{name}" for name in OPTIONAL_MODULE_NAMES)]


def get_exports(module_path):
    """Return the values in the `__all__` of the module `module_path`, by qualified name."""
    module = importlib.import_module(module_path)
    return {f"{module_path}.{name}": getattr(module, name) for name in module.__all__}


def is_defined_in_package(value):
    """Return whether the class or function `value` is defined in knockout_whist."""
    return (value.__module__ or "").partition(".")[0] == kw.__name__


def get_public_methods(cls):
    """Return the functions behind the public methods and properties of `cls`, by name.

    Special methods such as `__init__` count as public. Members that `cls` inherits from another
    library are omitted.
    """
    methods = {}
    for base in filter(is_defined_in_package, reversed(cls.__mro__)):
        for name, member in vars(base).items():
            if name.startswith("_") and not name.endswith("__"):
                continue
            match member:
                case (
                    property(fget=function)
                    | functools.cached_property(func=function)
                    | classmethod(__func__=function)
                    | staticmethod(__func__=function)
                    | function
                ) if inspect.isfunction(function):
                    methods[name] = function
    return methods
