"""Reading sessions in a real Chromium, from a folder, a server and PostgreSQL."""

import json
from contextlib import ExitStack

import pytest

import sessiondb
from tests.support.helpers import assistant, user
from tests.support.processes import sidecar
from tests.web.browser import expect, serving_page
from tests.web.site import PNG, image_block

PHONE = {"width": 375, "height": 700}


@pytest.fixture(scope="module", params=["folder", "grpc", "postgres"])
def target(request, tmp_path_factory):
    with ExitStack() as stack:
        place = tmp_path_factory.mktemp("store")
        if request.param == "postgres":
            place = request.getfixturevalue("postgres").new_store_url()
        elif request.param == "grpc":
            place = stack.enter_context(sidecar(place, "--listen", "127.0.0.1:0")).target
        yield place


@pytest.fixture(scope="module")
def db(target):
    with sessiondb.connect(target) as client:
        yield client


@pytest.fixture(scope="module")
def server(db, target):
    with serving_page(target) as process:
        yield process


@pytest.fixture
def sid(db):
    return db.create_session(title="A session").id


def add(db, sid, word, count):
    db.append_messages(sid, [user(f"{word} {n}.") for n in range(count)])


def call(name, arguments, output, **fields):
    return [
        assistant("", tool_calls=[{"id": name, "name": name, "arguments": arguments}]),
        {"role": "tool", "tool_call_id": name, "content": output, **fields},
    ]


def said(page, text):
    return page.locator(".prose").get_by_text(text, exact=True)


def top_of(locator):
    return round(locator.bounding_box()["y"])


def test_a_short_session_stays_put_and_a_notice_leads_to_the_first_unread(page, db, sid):
    asked, answered = call("run", {"command": "make"}, "All built")
    db.append_messages(sid, [user("Build it"), asked])
    page.goto(f"session?id={sid}")
    page.get_by_text("no result").click()

    db.append_messages(sid, [answered, *(user(f"New {n}.") for n in range(500))])

    notice = page.get_by_role("status").get_by_role("link")
    expect(notice).to_contain_text("new messages")
    expect(page.get_by_text("All built")).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    unread = int(notice.inner_text().split()[0])
    notice.click()
    expect(said(page, f"New {500 - unread}.")).to_be_in_viewport()
    page.get_by_role("link", name="Later →").scroll_into_view_if_needed()
    expect(notice).to_contain_text("103 new messages")
    notice.click()
    expect(said(page, "New 397.")).to_be_in_viewport()


def test_the_end_of_a_long_session_stays_put_unless_it_is_followed(page, db, sid):
    add(db, sid, "Old", 300)
    page.goto(f"session?id={sid}#end")
    before = top_of(said(page, "Old 299."))

    add(db, sid, "New", 60)
    expect(page.get_by_role("status")).to_contain_text("new messages")
    assert top_of(said(page, "Old 299.")) == before

    page.get_by_label("Follow").check()
    add(db, sid, "Late", 200)
    expect(said(page, "Late 199.")).to_be_in_viewport()
    page.get_by_label("Follow").uncheck()
    db.compact(sid, keep_recent=5)
    expect(page.get_by_role("status")).to_contain_text("compacted or removed")
    expect(said(page, "Late 190.")).to_be_attached()
    page.get_by_role("status").get_by_role("link").click()

    page.get_by_role("link", name="555 messages that this compaction replaced").click()
    expect(page.get_by_text("Replaced by the compaction")).to_be_in_viewport()
    expect(page.locator("article[data-fate=replaced]").first).to_contain_text("Old 0.")
    page.get_by_text("Jump to").click()
    page.get_by_role("link", name="Compaction 1").click()
    expect(page.locator(".marker .prose")).to_be_in_viewport()


@pytest.mark.parametrize("target", ["folder"], indirect=True)  # It is the browser's doing.
def test_every_way_back_leads_to_the_place_that_was_left(page, db, sid):
    helper = db.create_session(title="Helper", spawned_by=sid).id
    add(db, sid, "Early", 150)
    db.append_messages(
        sid, call("Task", {"text": "x" * 5_000}, "Done", metadata={"subagent": helper})
    )
    add(db, sid, "Late", 100)
    page.goto(f"session?id={sid}")
    page.get_by_text("Task", exact=True).click()

    for link, way_back in [
        ("Open the subagent's session", page.go_back),
        ("show the whole message", page.go_back),
        ("Open the subagent's session", page.locator(".byline a").click),
        ("show the whole message", page.get_by_text("Back to the transcript").click),
    ]:
        leaving = page.get_by_role("link", name=link)
        leaving.evaluate("link => link.scrollIntoView({block: 'center'})")
        left_at = top_of(leaving)
        leaving.click()
        expect(leaving).to_have_count(0)
        add(db, sid, "Meanwhile", 5)
        way_back()
        expect(leaving).to_be_in_viewport()
        assert top_of(leaving) == left_at

    page.set_viewport_size({"width": 375, "height": 250})
    page.get_by_role("link", name="Earlier").click()
    expect(said(page, "Early 51.")).to_be_in_viewport()
    page.get_by_role("link", name="Later").click()
    expect(said(page, "Early 52.")).to_be_in_viewport()
    page.keyboard.press("j")
    expect(said(page, "Early 52.")).to_be_focused()
    page.evaluate("addEventListener('scrollend', () => document.title = 'Scrolled')")
    page.keyboard.press("PageDown")
    expect(page).to_have_title("Scrolled")
    expect(page.locator(":focus")).not_to_be_in_viewport()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("j")
    expect(page.locator(":focus")).to_be_in_viewport()
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=20)


def test_a_hit_deep_in_a_file_is_in_view_on_a_phone_and_so_is_an_image(page, db, sid):
    lines = [f'print("quokka {n}")' for n in range(2_000)]
    lines[1_500] = "the quokka hides a marzipan"
    db.append_messages(sid, call("Write", {"content": "\n".join(lines)}, "Written"))
    payload = json.dumps({"role": "user", "content": [image_block(PNG)]}).encode()
    db.append_messages(sid, [user("Look", payload=payload, payload_format="anthropic")])
    page.set_viewport_size(PHONE)
    page.goto(f"search?q=quokkas+marzipan&id={sid}")

    page.locator(".hits > a").first.click()
    expect(page.locator("mark", has_text="marzipan")).to_be_in_viewport()
    page.locator("main img").scroll_into_view_if_needed()
    expect(page.locator("main img")).to_have_js_property("naturalWidth", 1)

    page.get_by_role("link", name="earlier characters").click()
    expect(page.locator("mark", has_text="marzipan")).to_be_in_viewport()
    assert page.locator("pre").inner_text() == "\n".join(lines)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_sessions_and_costs_agree_for_a_project_and_a_source(page, db):
    labels = {"cwd": "/src/shop", "source": "codex"}
    for title, parent, cost in [("Dear", None, 1), ("Part", "Dear", 4), ("Cheap", None, 2)]:
        fields = {"spawned_by": parent, "hidden": bool(parent), "labels": labels}
        db.create_session(session_id=title, title=title, **fields)
        db.record_usage(
            title, input_tokens=1, cost_usd=cost, timestamp=f"202{cost}-01-01T12:00:00Z"
        )
    page.goto("sessions")

    page.get_by_role("link", name="shop").first.click()
    page.get_by_role("link", name="Costliest").click()
    expect(page.locator("tbody tr")).to_contain_text(["$5.00", "$2.00"])

    page.get_by_role("link", name="Costs").click()
    page.get_by_role("link", name="codex").click()
    expect(page.get_by_role("row", name="Dear")).to_contain_text("$5.00")
    page.get_by_label("Last day").fill("2022-06-30")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".tiles")).to_contain_text("$3.00")
    expect(page.get_by_text("Outside these days")).to_contain_text("$4.00")
