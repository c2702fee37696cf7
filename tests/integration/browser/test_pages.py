"""The web page in a real Chromium, served by the real command."""

from urllib.parse import urlencode

import pytest

import sessiondb
from tests.support.helpers import assistant
from tests.web.browser import expect, serving_page
from tests.web.site import fill_with_hostile_text


@pytest.fixture
def db(tmp_path):
    with sessiondb.connect(tmp_path) as client:
        yield client


@pytest.fixture
def server(db, tmp_path):
    with serving_page(tmp_path) as process:
        yield process


def test_agents_follow_the_feed_and_a_lost_server_is_reported(page, db, server):
    page.goto("./")
    expect(page.get_by_text("No agents are reporting")).to_be_visible()

    db.update_live_state("s", slug="fixer", activity="working", current_tool="Bash")
    expect(page.locator(".agents")).to_contain_text("working Bash")
    page.get_by_role("link", name="fixer").focus()
    db.update_live_state("s", activity="idle", context_tokens=50, max_context_tokens=200)
    db.update_live_state("t", slug="asker", activity="waiting")
    expect(page.locator(".agents tbody")).to_contain_text(["asker", "25%"])
    expect(page.get_by_role("link", name="fixer")).to_be_focused()

    server.terminate()
    expect(page.get_by_role("status")).to_contain_text("not answering")


def test_the_keyboard_is_enough(page, db):
    db.create_session(session_id="s", title="Parser")
    call = {"id": "c", "name": "run", "arguments": {"command": "jk needle"}}
    result = {"role": "tool", "tool_call_id": "c", "content": "It passed"}
    db.append_messages("s", [assistant("", tool_calls=[call]), result])
    page.goto("./")

    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.keyboard.type("/jk needle\n")
    page.wait_for_url("**/search?q=jk+needle")
    page.keyboard.type("j\n")
    page.wait_for_url("**/session?*")
    expect(page.get_by_text("It passed")).to_be_visible()
    page.keyboard.type("j\n")
    expect(page.get_by_text("It passed")).to_be_hidden()


def test_hostile_text_stays_text_and_fits_a_narrow_screen(page, db):
    page.set_viewport_size({"width": 375, "height": 700})

    for path, query in fill_with_hostile_text(db):
        page.goto(f"./{path}?{urlencode(query)}")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")

        assert "<script>alert(1)</script>" in page.inner_text("main"), path
        assert page.locator("main script, main img").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path


def test_the_colours_follow_the_system(page):
    page.goto("./")
    reds = {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        reds[scheme] = int(colour.removeprefix("rgb(").partition(",")[0])

    assert reds["dark"] < 64 < 192 < reds["light"]
