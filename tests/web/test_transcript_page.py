"""Finding one's way in a transcript, and reading one message of it."""

import base64
import json
import re

import pytest

from tests.support.helpers import assistant, user
from tests.web.site import PNG, image_block, words


@pytest.fixture(autouse=True)
def _session(db):
    db.create_session(session_id="s", title="Parent")


def add(db, start, stop, session_id="s"):
    db.append_messages(session_id, [user(f"m{n}m", id=f"m{n}") for n in range(start, stop)])


def cut(db, summary, keep=5):
    db.commit_compaction("s", db.prepare_compaction("s", keep_recent=keep).token, summary)


def numbers(page, fate=r"\w*"):
    entries = re.findall(rf'<article[^>]*data-fate="{fate}".*?</article>', page.text, re.DOTALL)
    return [int(number) for entry in entries for number in re.findall(r"m(\d+)m", entry)]


@pytest.mark.parametrize(("session_id", "view"), [("s", "live"), ("s", "log"), ("fork", "log")])
def test_earlier_and_later_go_on_from_the_adjacent_message(site, db, session_id, view):
    add(db, 0, 250)
    cut(db, "In short", keep=200)
    add(db, 250, 300)
    db.fork_from_message("s", "m299", new_session_id="fork")
    expected = [*range(0 if (session_id, view) == ("s", "log") else 50, 300)]

    latest = site.get("session", id=session_id, view=view)
    earlier = site.follow(latest, "Earlier")
    first = site.follow(latest, "First")

    assert numbers(earlier) + numbers(latest) == expected
    assert numbers(first) + numbers(site.follow(first, "Later")) == expected
    assert numbers(site.follow(earlier, "Later")) == numbers(latest)
    assert "Compacted summary of earlier messages" in words(first)


def test_old_addresses_still_lead_somewhere(site, db):
    add(db, 0, 300)

    assert numbers(site.get("session", id="s", start=10)) == [*range(10, 210)]
    assert numbers(site.get("session", id="s", view="log", after=0)) == [*range(200)]
    assert numbers(site.get("session", id="s", view="log", before=9_999)) == [*range(100, 300)]
    assert numbers(site.get("session", id="s", at=9_999)) == [*range(100, 300)]


def test_a_compaction_leads_to_what_it_replaced_and_each_can_be_jumped_to(site, db):
    add(db, 0, 10)
    cut(db, "First summary")
    add(db, 10, 20)
    cut(db, "Second summary")
    db.pop_message("s")
    live = site.get("session", id="s")

    log = site.follow(live, "Show the 10 messages that this compaction replaced")

    assert numbers(log, "replaced") == [*range(5, 15)]
    assert numbers(log, "compacted") == [*range(5)]
    assert numbers(log, "removed") == [19]
    assert numbers(log, "") == [*range(15, 19)]
    assert re.search("m4m.*First summary.*m5m", words(site.follow(live, "Compaction 1")))
    assert re.search("Second summary.*m15m", words(site.follow(live, "Compaction 2")))
    assert "First summary" in site.get("message", id="s", seq=11).text


def test_a_fork_shows_where_it_starts_and_finds_replaced_messages_in_its_parent(site, db):
    add(db, 0, 10)
    cut(db, "In short")
    db.fork_from_message("s", "m7", new_session_id="fork", title="Branch")
    add(db, 100, 400, "fork")

    start = site.follow(site.get("session", id="fork"), "The start of this fork")

    assert re.search("m7m This fork starts here.*Parent.* m100m", words(start))
    assert numbers(site.follow(start, "that this compaction replaced"), "replaced") == [*range(5)]
    assert re.search("m7m Forked here: Branch .*m8m", site.words("session", id="s"))
    db.delete_session("s")
    assert "are not in this store" in site.words("session", id="fork", start=0)


@pytest.mark.parametrize("copied", [range(6), [0, 1, 5]], ids=["all", "past a rewind"])
def test_an_imported_fork_starts_after_its_copies_of_its_parents_messages(site, db, copied):
    add(db, 0, 10)
    copies = [user(f"m{n}m", id=f"m{n}") for n in copied]
    fork = {"id": "fork", "title": "Branch", "parent_session_id": "s", "root_session_id": "s"}
    db.import_session(fork, messages=copies)
    add(db, 100, 400, "fork")

    start = site.follow(site.get("session", id="fork"), "The start of this fork")

    assert re.search("m5m This fork starts here.*Parent.* m100m", words(start))
    assert re.search("m5m Forked here: Branch .*m6m", site.words("session", id="s"))
    db.delete_session("s")
    assert "This fork starts here" not in site.words("session", id="fork", start=0)


def test_a_whole_call_shows_its_file_as_a_file(site, db):
    text = 'print("a line")\n' * 400 + "the end"
    arguments = {"path": "a.py", "content": text, "edits": [{"new": "x\ny"}], "flags": ["a"]}
    db.append_messages("s", [assistant("", tool_calls=[{"name": "Write", "arguments": arguments}])])

    whole = site.follow(site.get("session", id="s"), "show the whole message")

    assert text.replace('"', "&#34;") in whole.text
    assert 'edits[0].new x y flags ["a"]' in words(whole)
    stored = site.follow(whole, "As stored")
    assert stored.headers["Content-Type"].startswith("text/plain")
    assert json.loads(stored.text.removeprefix("Write ")) == arguments


FAR = "filler\n" * 3_000 + "a <Needle> here" + "\nfiller" * 3_000
CALL = {"id": "c", "name": "run"}


@pytest.mark.parametrize(
    "messages",
    [
        [user(FAR)],
        [user("`a <Needle>` here")],
        [user(FAR, metadata={"injected": "true"})],
        [assistant("", metadata={"thinking": FAR})],
        [{"role": "system", "kind": "summary", "content": FAR}],
        [assistant("", tool_calls=[CALL | {"arguments": {"edits": [{"new": FAR}]}}])],
        [assistant("", tool_calls=[CALL] * 150 + [CALL | {"arguments": {"text": FAR}}])],
        [{"role": "tool", "content": "a \x1b[31m<Needle>\x1b[0m here"}],
        [assistant("", tool_calls=[CALL]), {"role": "tool", "tool_call_id": "c", "content": FAR}],
    ],
)
def test_a_hit_is_marked_wherever_it_is(site, db, messages):
    db.append_messages("s", [*messages, user("Another needle")])

    for match, query in [("words", "needles here"), ("exact", "<needle>")]:
        if match == "exact" and "thinking" in messages[0].get("metadata", ()):
            continue  # Only the ranked search reads it.
        found = site.get("search", q=query, match=match)
        [link] = re.findall(rf'href="([^"]*)#m{len(messages)}"', found.text)
        page = site.http.get(link.replace("&amp;", "&")).text

        marked = re.search("<mark>(&lt;)?Needle", page)
        assert marked
        fold = re.findall("<details[^>]*>|</details>", page[: marked.start()])[-1]
        assert fold == "</details>" or fold.endswith("open>")
        assert "Another needle" in page


@pytest.mark.parametrize(("text", "marked"), [("`mix", "`mix"), ('"tool": "mix', "tool")])
def test_a_match_that_takes_in_syntax_is_marked(site, db, text, marked):
    call = {"name": "run", "arguments": '{"tool": "mix"}'}
    db.append_messages("s", [assistant("Run `mix test`", tool_calls=[call])])

    assert f"<mark>{marked}</mark>" in site.get("session", id="s", at=1, mark=text).text


def test_only_stored_raster_images_are_shown(site, db):
    svg = base64.b64encode(b"<svg onload='alert(1)'/>").decode()
    remote = {"type": "image", "source": {"type": "url", "url": "https://example.com/a.png"}}
    blocks = [image_block(svg, "image/png"), remote, image_block(PNG, "image/svg+xml")]
    payload = json.dumps({"role": "user", "content": blocks}).encode()
    db.append_messages("s", [user("Look", payload=payload, payload_format="anthropic")])

    page = site.get("session", id="s")

    assert re.findall(r'<img src="[^"]*/image\?[^"]*number=(\d)', page.text) == ["2"]
    assert re.search("cannot be shown.*was not fetched: https://example.com/a.png", words(page))
    image = site.get("image", id="s", seq=1, number=2)
    assert (image.content, image.headers["Content-Type"]) == (base64.b64decode(PNG), "image/png")
    for number in (0, 1, 3):
        site.get("image", 404, id="s", seq=1, number=number)
