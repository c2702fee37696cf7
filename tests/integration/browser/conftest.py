import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=path) as app,
    ):
        yield app


@pytest.fixture
def page(browser, server):
    """Afterwards, no script may have failed and no request have gone elsewhere."""
    problems, requests = [], []
    with browser.new_context(base_url=server.address) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: problems.append(error))
        opened.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
        opened.on("console", lambda line: "Policy" in line.text and problems.append(line.text))
        opened.on("request", lambda request: requests.append(request.url))
        yield opened
    assert problems == []
    assert {url[: len(server.address)] for url in requests} == {server.address}
