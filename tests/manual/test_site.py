"""Tests of the docs site from MkDocs and from Zensical. docs/releasing.md gives the command."""

import functools
import http.server
import os
import re
import shutil
import subprocess
import sys
import threading

import pytest
from manual_snippets import PAGES
from packaging_fixtures import SECRET_CONTENT, add_unpublishable_files, copy_project
from playwright.sync_api import expect, sync_playwright
from support import ROOT

PHONE_VIEWPORT = {"width": 360, "height": 640}
RUNTIME_PATH = "examples/table/runtime"
# Every table of the manual, without its relative links, so that one page load checks them all.
MARKDOWN_TABLES = [
    re.sub(r"\]\([^)]*\)", "](#)", table)
    for markdown in PAGES.values()
    for table in re.findall(r"(?:^\|.*\n)+", markdown, re.MULTILINE)
]
# Lists each way in which the current page's tables are hard to read.
FIND_TABLE_ERRORS_SCRIPT = """() => {
    const errors = [];
    for (const cell of document.querySelectorAll("article td:not(:empty)")) {
        const text = cell.textContent;
        const { right, width } = cell.getBoundingClientRect();
        const heading = cell.closest("table").rows[0].cells[cell.cellIndex];
        const label = getComputedStyle(cell, "::before").content;
        if (right > innerWidth) errors.push(`Outside the viewport: ${text}`);
        if (text.length > 40 && width < 150) errors.push(`Only ${width} px wide: ${text}`);
        if (!heading.checkVisibility() && !label.includes(heading.textContent.split('"')[0])) {
            errors.push(`No column heading: ${text}`);
        }
    }
    for (const code of document.querySelectorAll("article td code")) {
        const isFlagOrName = /^(--[\\w-]+|\\w+)$/.test(code.textContent);
        if (isFlagOrName && code.getClientRects().length > 1) {
            errors.push(`Wrapped: ${code.textContent}`);
        }
    }
    return errors;
}"""
PYCON_MARKDOWN = """# A session

```pycon
>>> for n in (1, 2):
...     print(n)
1
2
>>> int("x")
Traceback (most recent call last):
  ...
ValueError: not a number

```
"""


def list_files(directory):
    """Return the relative POSIX path of every file under `directory`."""
    return {
        path.relative_to(directory).as_posix() for path in directory.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site_directory(request, tmp_path_factory):
    project = copy_project(tmp_path_factory.mktemp("project"))
    shutil.copytree(ROOT / "docs" / RUNTIME_PATH, project / "docs" / RUNTIME_PATH)
    with (project / "docs/releasing.md").open("a", encoding="utf-8") as file:
        file.write("\n".join(["", *MARKDOWN_TABLES, PYCON_MARKDOWN]))
    add_unpublishable_files(project)
    subprocess.run([sys.executable, "-m", request.param, "build", "-s"], cwd=project, check=True)
    return project / "site"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser, site_directory):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site_directory)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        base_url = f"http://127.0.0.1:{server.server_port}"
        context = browser.new_context(
            base_url=base_url,
            viewport=PHONE_VIEWPORT,
            permissions=["clipboard-read", "clipboard-write"],
        )
        yield context.new_page()
        context.close()
        server.shutdown()


def test_site_excludes_unpublishable_files(site_directory):
    assert [
        name
        for name in list_files(site_directory)
        if (site_directory / name).read_bytes() == SECRET_CONTENT
    ] == []


def test_every_image_and_example_is_published(site_directory):
    command = ["git", "ls-files", "examples", "images", ":!*.md"]
    tracked = subprocess.check_output(command, cwd=ROOT / "docs", encoding="utf-8").splitlines()
    runtime_files = {f"{RUNTIME_PATH}/{name}" for name in list_files(ROOT / "docs" / RUNTIME_PATH)}
    assert tracked
    assert {*tracked, *runtime_files} - list_files(site_directory) == set(), (
        "Add these files to `exclude_docs` in mkdocs.yml."
    )


def test_play_link_is_in_the_initial_viewport_and_in_the_navigation(page):
    failed_urls = []
    page.on("response", lambda response: response.ok or failed_urls.append(response.url))
    page.goto("/")
    expect(page.get_by_role("link", name="Play in your browser")).to_be_in_viewport(ratio=1)
    expect(page.locator('nav a[href$="examples/table/solo.html"]').first).to_contain_text("Play")
    assert [url for url in failed_urls if "/assets/" in url or url.endswith((".css", ".svg"))] == []


def test_every_table_is_readable_on_a_phone_and_on_a_desktop(page):
    page.goto("/releasing/")
    assert page.locator("article table").count() >= len(MARKDOWN_TABLES) > 20
    assert page.evaluate(FIND_TABLE_ERRORS_SCRIPT) == []
    page.set_viewport_size({"width": 1280, "height": 640})
    assert page.evaluate(FIND_TABLE_ERRORS_SCRIPT) == []


def test_reference_signatures_are_highlighted_and_fit_a_phone(page):
    page.goto("/reference/modules/serialization/")
    signatures = page.locator(".language-pyi code")
    expect(signatures.locator(".nf", has_text="to_json")).to_have_count(1)
    assert not signatures.evaluate_all(
        "elements => elements.some(element => element.scrollWidth > element.clientWidth)"
    )


def test_copy_button_copies_only_the_code(page):
    page.goto("/releasing/")
    page.locator(".language-pycon [data-clipboard-target]").last.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == 'for n in (1, 2):\n    print(n)\nint("x")'
