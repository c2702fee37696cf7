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
