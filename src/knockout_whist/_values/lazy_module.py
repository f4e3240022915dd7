"""Lazy imports for annotations that `typing.get_type_hints` must be able to resolve."""

import importlib
from typing import Any


class LazyModule:
    """A proxy that imports the module `name` when one of its attributes is read.

    It is the run-time counterpart of an `import` under `TYPE_CHECKING`, for a module that would be
    slow or circular to import eagerly. Annotations are deferred, so only introspection triggers it.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        # Tools such as doctest probe every global for special attributes, which needs no import.
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return getattr(importlib.import_module(self._name), attribute)
