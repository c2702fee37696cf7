"""Each host that searches PostgreSQL keeps an index of its own."""

import pytest
import tantivy

import sessiondb
from tests.support.helpers import say


@pytest.fixture
def on_host(postgres, tmp_path, monkeypatch):
    url = postgres.new_store_url()

    def connect(name):
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / name))
        return sessiondb.connect(url)

    return connect


def words_in(cache):
    """Every word in the index's files, those of deleted messages too."""
    searchers = (tantivy.Index.open(str(m.parent)).searcher() for m in cache.rglob("meta.json"))
    return {
        word for each in searchers for word in ("zebra", "okapi") if each.doc_freq("text", word)
    }


def test_an_erased_owners_words_leave_every_host(on_host, tmp_path):
    with on_host("a") as db:
        for owner, word in (("ana", "zebra"), ("bo", "okapi")):
            say(db, db.create_session(owner=owner).id, word)
    for host in "ab":
        with on_host(host) as db:
            assert len(list(db.search("zebra okapi"))) == 2
        assert words_in(tmp_path / host) == {"zebra", "okapi"}

    with on_host("a") as db:
        db.erase_owner("ana")
    assert words_in(tmp_path / "a") == set()

    with on_host("b") as db:
        assert [hit.snippet for hit in db.search("zebra okapi")] == ["okapi"]
    assert words_in(tmp_path / "b") == {"okapi"}
