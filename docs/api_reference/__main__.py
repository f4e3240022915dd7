"""Generate the API reference from the source: `python docs/api_reference [OUTPUT_DIRECTORY]`.

The source is parsed and never imported, so the text is the same for every Python and every wheel.
tests/project/test_api_reference.py fails when the committed pages are stale.
"""

import argparse
from pathlib import Path

from package import load_package
from pages import render_pages

ROOT = Path(__file__).resolve().parents[2]

parser = argparse.ArgumentParser(description="Generate the API reference from the source.")
parser.add_argument("output_directory", nargs="?", type=Path, default=ROOT / "docs/reference")
output_directory = parser.parse_args().output_directory

for relative_path, markdown in render_pages(load_package(ROOT / "src")).items():
    path = output_directory / relative_path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(markdown, "utf-8", newline="\n")
