"""The sdist and the wheel contain all of the project's files, and no others."""

import configparser
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging_fixtures import SECRET_CONTENT, add_unpublishable_files, copy_project
from support import ROOT

requires_git = pytest.mark.skipif(
    not ((ROOT / ".git").exists() and shutil.which("git")), reason="This is not a git checkout."
)


def run_git(*arguments):
    """Run git with `arguments` in the checkout, and return the lines of its output."""
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8").splitlines()


def build_distribution(builder_class, project_root, output_directory):
    """Build `project_root` without mypyc, and return the path of the archive."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("HATCH_BUILD_NO_HOOKS", "1")
        builder = builder_class(str(project_root))
        return next(builder.build(directory=str(output_directory), versions=["standard"]))


@pytest.fixture(scope="module", params=["without .gitignore", "with .gitignore"])
def project_root(request, tmp_path_factory):
    root = copy_project(tmp_path_factory.mktemp("project"))
    if request.param == "with .gitignore":
        shutil.copy(ROOT / ".gitignore", root)
    add_unpublishable_files(root)
    return root


@pytest.fixture(scope="module")
def sdist_files(project_root, tmp_path_factory):
    """The contents of the sdist's files, by path relative to its top-level directory."""
    path = build_distribution(SdistBuilder, project_root, tmp_path_factory.mktemp("dist"))
    with tarfile.open(path) as archive:
        return {file.name.partition("/")[2]: archive.extractfile(file).read() for file in archive}


@pytest.fixture(scope="module")
def wheel_files(project_root, tmp_path_factory):
    """The contents of the wheel's files, by path."""
    path = build_distribution(WheelBuilder, project_root, tmp_path_factory.mktemp("dist"))
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_distributions_exclude_unpublishable_files(sdist_files, wheel_files):
    files = sdist_files | wheel_files
    assert [name for name, content in files.items() if content == SECRET_CONTENT] == []


def test_wheel_contains_the_whole_package(sdist_files, wheel_files):
    expected = {name.removeprefix("src/") for name in sdist_files if name.startswith("src/")}
    assert "knockout_whist/serialization/schema.json" in expected
    assert {name for name in wheel_files if ".dist-info/" not in name} == expected


def test_wheel_registers_no_plugin_entry_points(wheel_files):
    (path,) = (name for name in wheel_files if name.endswith("/entry_points.txt"))
    entry_points = configparser.ConfigParser()
    entry_points.read_string(wheel_files[path].decode())
    assert entry_points.sections() == ["console_scripts"]


@requires_git
def test_sdist_contains_every_tracked_file(sdist_files):
    tracked = {name for name in run_git("ls-files") if (ROOT / name).exists()}
    missing = tracked - {".gitignore"} - set(sdist_files)
    assert missing == set(), "Add these files to the sdist's `include` in pyproject.toml."


@requires_git
def test_git_ignores_the_database_and_its_temporary_files():
    suffixes = ["", "-journal", "-shm", "-wal"]
    paths = [f"docs/examples/table/tables.sqlite{suffix}" for suffix in suffixes]
    assert run_git("check-ignore", *paths) == paths
