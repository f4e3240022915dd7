"""The browser table in real browsers. docs/how-to/browser.md gives the command."""

import contextlib
import functools
import http.server
import os
import shutil
import threading
from urllib.parse import urlsplit

import pytest
from page_helpers import DESKTOP_VIEWPORT, PHONE_VIEWPORT, TIMEOUT_MS, open_solo_page, wait_for_turn
from playwright.sync_api import expect, sync_playwright
from server_fixtures import TABLE_DIRECTORY

expect.set_options(timeout=TIMEOUT_MS)


class QuietRequestHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def solo_url():
    """Serve the table's directory on loopback, and yield the solo page's URL."""
    assert (TABLE_DIRECTORY / "runtime").exists(), "Run prepare.py first."
    handler = functools.partial(QuietRequestHandler, directory=TABLE_DIRECTORY)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/solo.html"
        server.shutdown()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    executable_path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=executable_path)


@contextlib.contextmanager
def open_monitored_page(browser, viewport):
    """Yield a page with isolated storage. Fail on an uncaught error or an external request."""
    errors = []

    def record_external_request(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            errors.append(request)

    with browser.new_context(viewport=viewport) as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", record_external_request)
        yield context.new_page()
    assert not errors


@pytest.fixture
def new_page(browser):
    with contextlib.ExitStack() as stack:
        yield lambda viewport=PHONE_VIEWPORT: stack.enter_context(
            open_monitored_page(browser, viewport)
        )


@pytest.fixture(scope="module")
def loaded_page(browser, solo_url):
    with open_monitored_page(browser, DESKTOP_VIEWPORT) as page:
        open_solo_page(page, solo_url)
        yield page


@pytest.fixture
def page(loaded_page):
    """Return the solo page. Tests share it, because Pyodide takes seconds to load."""
    loaded_page.set_viewport_size(DESKTOP_VIEWPORT)
    wait_for_turn(loaded_page)  # The previous test's bots may still be playing.
    loaded_page.evaluate("document.querySelector('dialog')?.close()")
    return loaded_page
