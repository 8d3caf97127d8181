import shutil

import pytest


@pytest.fixture(scope="package")
def tab():
    """One for all tests, since a browser and its pages are slow to start."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_context().new_page()


@pytest.fixture
def open_page(tab, tmp_path):
    """Opens a page, with no work yet. Any error, breach of its policy or other request fails the test."""
    report, trouble = tmp_path / "report.html", []
    listeners = {
        "pageerror": lambda error: trouble.append(error),
        "console": lambda message: trouble.append(message.text),
        "request": lambda request: request.url == report.as_uri() or trouble.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_html(html, width=1280):
        report.write_text(html, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 720})
        tab.goto(report.as_uri())
        return tab

    yield open_html
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.goto("about:blank")
    assert trouble == []
