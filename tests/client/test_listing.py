import sessiondb
from sessiondb_engine import limits
from tests.support.helpers import say


def test_a_listing_is_true_if_any_page_has_an_item(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS_SCANNED_PER_PAGE", 2)
    with sessiondb.connect(tmp_path) as db:
        say(db, db.create_session().id, "a", "b", "c", "needle")

        assert not next(db.search_messages("needle").pages()).hits
        assert db.search_messages("needle")
        assert not db.search_messages("absent")


def test_a_listing_prints_its_first_items_briefly_and_makes_no_call(tmp_path):
    with sessiondb.connect(tmp_path) as db:
        db.create_session(session_id="s")
        db.append_messages("s", [{"role": "user", "content": "\x1b[2J\n" + "long" * 1000}])
        say(db, "s", *"abcdefghijk")
        whole, paged = db.list_messages("s"), db.list_messages("s", page_size=2)
        items, empty = db.list_items("s", format="openai_chat"), db.list_values()

    heading, first, *others = str(whole).splitlines()
    assert (heading, len(others), others[-1]) == ("<Listing of messages: 12", 10, "  ...>")
    assert "role='user', content='\\x1b[2J\\nlong" in first
    assert "kind='ordinary'" in first
    assert len(first) < 300
    assert str(paged).startswith("<Listing of messages: 2 so far\n")
    assert "{'content': 'a', 'role': 'user'}" in str(items)
    assert str(empty) == "<Listing of values: 0>"
