"""A store of every released format opens whole. Never change a sample to make this pass."""

import json
from pathlib import Path

import pytest

import sessiondb
from tests.formats.samples import NOW, answer, unpack
from tests.support.helpers import contents, reclaim_all, user

RELEASED_FORMATS = sorted(each.name for each in Path(__file__).parent.glob("[0-9]"))


@pytest.fixture(params=RELEASED_FORMATS)
def sample(request):
    return Path(__file__).with_name(str(request.param))


@pytest.fixture
def db(sample, tmp_path):
    unpack(sample, tmp_path)
    with sessiondb.connect(tmp_path, clock=lambda: NOW) as db:
        yield db
        assert db.check(all_namespaces=True).faults == []


def as_far_as(recorded, given):
    """Leaves out the fields that an answer has gained since it was recorded."""
    if isinstance(recorded, dict) and isinstance(given, dict):
        return {key: as_far_as(recorded[key], given[key]) for key in recorded if key in given}
    if isinstance(recorded, list) and isinstance(given, list) and len(recorded) == len(given):
        return list(map(as_far_as, recorded, given))
    return given


def test_it_answers_as_it_did(db, sample):
    for line in (sample / "answers.jsonl").read_text().splitlines():
        method, arguments, recorded = json.loads(line)

        assert any(recorded), f"{method} was recorded with nothing to read"
        assert as_far_as(recorded, answer(db, method, arguments)) == recorded, method


def test_it_remembers_what_no_read_shows(db):
    before = contents(db, "s")
    db.append_messages("s", [user("Once")], request_id="remembered")
    assert contents(db, "s") == before

    assert not db.record_usage("s", call_id="c1", model="m", input_tokens=9).changed
    assert db.claim_auto_continue("fork").used == 2
    assert db.undo_compaction("s").message_count == 20
    assert db.take_pending_critic_feedback("s").feedback == "Cover empty input"


def test_its_unfinished_clean_up_is_finished(db):
    kept = contents(db, "fork")
    db.delete_session("s")
    for only_since_format_2 in ("popped", "sharer"):
        db.delete_session(only_since_format_2)
    reclaim_all(db)

    assert contents(db, "fork") == kept
    assert db.get_stats().messages == len(kept) + 2
