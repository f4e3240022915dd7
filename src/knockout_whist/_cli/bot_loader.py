"""Loading bots from their specs: a built-in name, `file.py:name` or `module:name`."""

import importlib.util
import operator
import pkgutil
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Any, Final

import knockout_whist as kw
from knockout_whist import bots

BUILTIN_BOTS: Final = {"advice": bots.AdviceBot, "random": bots.RandomBot, "search": bots.SearchBot}


def load_bots(bot_specs: list[str]) -> list[Any]:
    """Return the bot or bot class for each of `bot_specs`.

    Raises:
        SetupError: A bot cannot be imported, or two bots' directories have a module name in common.
    """
    import_directories: set[Path] = set()
    loaded_bots = [
        BUILTIN_BOTS.get(bot_spec.lower()) or _import_bot(bot_spec, import_directories)
        for bot_spec in bot_specs
    ]
    _check_module_collisions(import_directories)
    return loaded_bots


def _check_module_collisions(directories: set[Path]) -> None:
    """Raise `SetupError` if an imported module's name exists in more than one of `directories`.

    `sys.modules` caches by name, so one bot would silently use the other's module.
    """
    name_counts = Counter(
        module_info.name
        for directory in directories
        for module_info in pkgutil.iter_modules([str(directory)])
    )
    for module_name, count in name_counts.items():
        if count > 1 and module_name in sys.modules and module_name != "__main__":
            raise kw.SetupError(
                f"Two bot directories contain a module named {module_name!r}. Rename one."
            )


def _import_bot(bot_spec: str, import_directories: set[Path]) -> object:
    """Return the callable that `bot_spec` names, or raise `SetupError`.

    Its directory is added to `sys.path` and to `import_directories`.
    """
    source, _, attribute_path = bot_spec.rpartition(":")
    if not source:
        raise kw.SetupError(
            f"BOT must be {', '.join(BUILTIN_BOTS)}, file.py:name or module:name, got {bot_spec!r}."
        )
    path = Path(source).expanduser().resolve() if source.endswith(".py") else None
    directory = path.parent if path else Path.cwd()
    import_directories.add(directory)
    sys.path.insert(0, str(directory))
    try:
        module = _import_file(path) if path else importlib.import_module(source)
        bot = operator.attrgetter(attribute_path)(module)
    except (ImportError, AttributeError, TypeError, ValueError, OSError) as error:
        raise kw.SetupError(f"Cannot load the bot {bot_spec!r}: {error}") from None
    if not callable(bot):
        raise kw.SetupError(
            f"BOT {bot_spec!r} must be a function or a class, got {type(bot).__name__}."
        )
    return bot


def _import_file(path: Path) -> ModuleType:
    """Import the source file at `path`, unless it is already imported, and return the module."""
    # The name includes the directory, so that old/bot.py and new/bot.py are different modules.
    module_name = str(path.with_suffix("")).replace(".", "_")
    if module_name not in sys.modules:
        module_spec: Any = importlib.util.spec_from_file_location(module_name, path)
        sys.modules[module_name] = importlib.util.module_from_spec(module_spec)
        module_spec.loader.exec_module(sys.modules[module_name])
    return sys.modules[module_name]
