"""The build hook for the compiled wheel, which HATCH_BUILD_HOOKS_ENABLE=1 turns on.

It runs mypyc on a temporary copy of the source. An extension module that was left in the checkout
would be imported instead of its `.py` file, and so would hide every later edit.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SETUP_SCRIPT = """
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify({arguments!r}, **{options!r})
for extension in extensions:
    extension.extra_compile_args = extension.extra_compile_args + {compiler_options!r}
setup(name="extensions", packages=[], ext_modules=extensions)
"""

# mypyc's error handling makes small functions too large for GCC's default inlining limits. Higher
# limits than these triple the build time and gain nothing. Clang ignores `--param`.
LINUX_COMPILER_OPTIONS = [
    "--param=builtin-expect-probability=100",
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=200",
    "--param=large-function-growth=400",
    "-fno-plt",
]


class CompileHook(BuildHookInterface):
    """Compiles the modules that `include` lists in pyproject.toml, and adds them to the wheel."""

    def initialize(self, version, build_data):
        if version == "editable":
            raise ValueError("An editable install can't be compiled. Omit -e, or the variable.")
        self.build_directory = tempfile.TemporaryDirectory()
        root, copy = Path(self.root), Path(self.build_directory.name)
        shutil.copytree(root / "src", copy / "src", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
        modules = [
            path.relative_to(copy / "src").as_posix()
            for pattern in self.config["include"]
            for path in sorted(copy.glob(pattern.removeprefix("/")))
        ]
        script = SETUP_SCRIPT.format(
            arguments=[*self.config["mypy-args"], *modules],
            options={"opt_level": os.environ.get("MYPYC_OPT_LEVEL", "3"), **self.config["options"]},
            compiler_options=LINUX_COMPILER_OPTIONS if sys.platform == "linux" else [],
        )
        output_directory = copy / "extensions"
        command = [sys.executable, "-c", script, "-q", "build_ext", "--build-lib", output_directory]
        subprocess.run(command, cwd=copy / "src", check=True)

        for path in output_directory.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = path.relative_to(output_directory).as_posix()
        build_data.update(infer_tag=True, pure_python=False)

    def finalize(self, version, build_data, artifact_path):
        self.build_directory.cleanup()
