"""Group commit, clean-up that nobody asks for, and a fault at each stage of a write."""

import asyncio
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress

import pytest

import sessiondb
from sessiondb_engine.core import request_ids, txn, writer
from sessiondb_engine.domains.transcripts import transcript
from sessiondb_engine.storage.lmdb import commits
from sessiondb_proto.v1.critic_pb2 import TakePendingCriticFeedbackRequest
from tests.support.helpers import contents, fails, say, user


def test_writers_that_arrive_together_share_a_commit_and_one_failure_sinks_no_other(tmp_path):
    async def main():
        async with sessiondb.connect_async(tmp_path) as db:
            await db.create_session(session_id="s")
            all_queued = threading.Event()
            await db.add_hook(None, lambda txn, change: all_queued.wait())
            commits_before = db._transport.engine.version()
            writes = [
                asyncio.ensure_future(db.append_messages(name, [user(str(number))]))
                for number, name in enumerate(["s", "s", "ghost", "s"])
            ]
            await asyncio.sleep(0)
            assert await db.list_messages("s") == []
            all_queued.set()

            outcomes = await asyncio.gather(*writes, return_exceptions=True)

            assert db._transport.engine.version() == commits_before + 1
            assert [isinstance(each, sessiondb.NotFound) for each in outcomes] == [0, 0, 1, 0]
            assert [message.content for message in await db.list_messages("s")] == ["0", "1", "3"]

    asyncio.run(main())


@pytest.mark.parametrize(
    ("owner", "stage"),
    [
        (request_ids, "recall"),
        (txn.WriteTxn, "publish"),
        (transcript, "store_session"),
        (request_ids, "remember"),
        (commits, "encode_record"),
    ],
)
def test_a_fault_at_any_stage_leaves_nothing_and_tells_no_secret(
    client, sid, monkeypatch, owner, stage
):
    def fault(*_):
        raise RuntimeError("stored text")

    with monkeypatch.context() as broken:
        broken.setattr(owner, stage, fault)
        with fails(sessiondb.Internal) as caught:
            client.append_messages(sid, [user("a")], request_id="r1")

    assert "stored text" not in str(caught.value)
    assert (contents(client, sid), client.get_stats().messages) == ([], 0)
    assert client.append_messages(sid, [user("a")], request_id="r1").receipts[0].seq == 1


def test_clean_up_happens_unasked(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(writer, "_CLEAN_UP_SECONDS_AT_CLOSE", 60)
    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.create_session(session_id="kept")
        rows_of_one_session = db.check().checked_rows
        db.create_session(session_id="big", request_id="r1")
        db.append_messages("big", [user("x")] * 2500)
        db.put_value("k", b"", ttl_seconds=1)
        clock.advance(days=2)
        db.delete_session("big")

    with sessiondb.connect(tmp_path) as db:
        assert db.get_stats().messages == 0
        assert len(db.read_events(from_oldest=True).events) == 1
        assert db.check().checked_rows == rows_of_one_session + 3  # Three more counters.


def test_a_closing_store_finishes_the_writes_that_it_accepted(tmp_path):
    async def main():
        db = sessiondb.connect_async(tmp_path)
        await db.create_session(session_id="s")
        writes = [asyncio.ensure_future(say(db, "s", str(number))) for number in range(20)]
        await asyncio.sleep(0)
        await db.close()
        return await asyncio.gather(*writes)

    assert len(asyncio.run(main())) == 20
    with sessiondb.connect(tmp_path) as db:
        assert len(contents(db, "s")) == 20


def test_writes_may_arrive_while_a_group_is_being_taken(tmp_path):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with sessiondb.connect(tmp_path) as db, ThreadPoolExecutor(16) as pool:
            assert len(set(pool.map(lambda _: db.create_session().id, range(3_000)))) == 3_000
    finally:
        sys.setswitchinterval(interval)


def test_a_take_that_is_cancelled_as_feedback_arrives_takes_it_or_leaves_it(tmp_path):
    request = TakePendingCriticFeedbackRequest(session_id="s", wait_seconds=60)
    with sessiondb.connect(tmp_path) as db:
        db.set_critic(db.create_session(session_id="s").id, {})
        for reads in range(40):
            take = db._transport.submit(request)
            db.put_value("k", "written after the first try has found nothing")
            db.push_critic_feedback("s", "precious")
            for _ in range(reads):  # So that it is caught at each point on its way to the writer.
                db.get_stats()

            take.cancel()

            taken = ""
            with suppress(CancelledError):
                taken = take.result().feedback
            assert taken + db.take_pending_critic_feedback("s").feedback == "precious"
