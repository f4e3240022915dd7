"""Write Pyodide and the pure-Python wheels to runtime/, so that solo.html needs no CDN.

Run `python docs/examples/table/prepare.py` before `mkdocs build`. It needs npm.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PYODIDE_PACKAGE = "pyodide@314.0.8"
PYODIDE_FILE_PATTERNS = ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"]
PIP_COMMAND = [sys.executable, "-m", "pip", "--quiet"]
ROOT_DIRECTORY = Path(__file__).resolve().parents[3]
RUNTIME_DIRECTORY = Path(__file__).resolve().with_name("runtime")

if __name__ == "__main__":
    npm = shutil.which("npm") or sys.exit("npm was not found on PATH. Install Node.js 26 or later.")
    shutil.rmtree(RUNTIME_DIRECTORY, ignore_errors=True)
    command = [*PIP_COMMAND, "wheel", "--no-deps", "-w", RUNTIME_DIRECTORY, ROOT_DIRECTORY]
    subprocess.run(command, env=os.environ | {"HATCH_BUILD_NO_HOOKS": "1"}, check=True)
    # By default pip would select this machine's compiled wheels, which Pyodide cannot load.
    command = [*PIP_COMMAND, "download", "--platform=any", "--only-binary=:all:"]
    subprocess.run([*command, *RUNTIME_DIRECTORY.glob("*.whl")], cwd=RUNTIME_DIRECTORY, check=True)
    wheel_names = [path.name for path in RUNTIME_DIRECTORY.glob("*.whl")]
    (RUNTIME_DIRECTORY / "wheels.json").write_text(json.dumps(wheel_names))
    with tempfile.TemporaryDirectory() as install_directory:
        command = [npm, "install", "--silent", "--prefix", install_directory, PYODIDE_PACKAGE]
        subprocess.run(command, check=True)
        for pattern in PYODIDE_FILE_PATTERNS:
            for path in Path(install_directory, "node_modules", "pyodide").glob(pattern):
                shutil.copy(path, RUNTIME_DIRECTORY)
