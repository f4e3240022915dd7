"""Helpers that copy the project and add files that a build must never publish."""

import shutil

from support import ROOT

SECRET_CONTENT = b"the seed of a saved game"
UNPUBLISHABLE_FILE_NAMES = [
    "g.json",
    "my-game",
    "game.txt",
    ".g.json",
    ".saving-1/g.json",
    "tables.sqlite",
    "tables.sqlite-journal",
    "tables.sqlite-shm",
    "tables.sqlite-wal",
    "stale.so",
    "stale.pyd",
]
# Package managers fill these directories with files whose types are published elsewhere.
DEPENDENCY_DIRECTORIES = ["docs/examples/client/node_modules/a", "docs/examples/table/.venv/lib"]


def copy_project(destination):
    """Copy the project's sources into `destination`, without generated files, and return it."""
    ignore_generated = shutil.ignore_patterns("__pycache__", "node_modules", "runtime", ".*")
    for directory in [".ci", ".github", "docs", "src", "tests"]:
        shutil.copytree(ROOT / directory, destination / directory, ignore=ignore_generated)
    for file_name in [
        ".python-version",
        "CHANGELOG.md",
        "LICENSE",
        "README.md",
        "hatch_build.py",
        "mkdocs.yml",
        "pyproject.toml",
    ]:
        shutil.copy(ROOT / file_name, destination)
    return destination


def add_unpublishable_files(project_root):
    """Write files that contain `SECRET_CONTENT` into every directory under `project_root`."""
    for directory in ["docs/assets", "docs/examples/table/runtime"]:
        (project_root / directory).mkdir(exist_ok=True)
    directories = [project_root, *(path for path in project_root.rglob("*") if path.is_dir())]
    paths = [directory / name for directory in directories for name in UNPUBLISHABLE_FILE_NAMES]
    for directory in DEPENDENCY_DIRECTORIES:
        paths += [project_root / directory / name for name in ["a.js", "a.md", "a.py"]]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(SECRET_CONTENT)
