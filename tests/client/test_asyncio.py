"""What only the asyncio client can do. The behaviour suite covers the rest."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.server.servers import calls_in
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say

pytestmark = pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)


def test_an_async_callback_runs_on_the_loop_and_may_use_the_client(store, client, sid):
    async def main():
        async with await sessiondb.connect_async(store.target) as db:

            async def note(session_id, tasks):
                await say(db, session_id, tasks.plan.goal)

            await db.on_tasks_saved(note)
            for goal in "ab":
                await db.save_tasks(sid, {"plan": {"goal": goal}})

    asyncio.run(main())

    assert contents(client, sid) == ["a", "b"]


def test_async_functions_are_refused_where_nothing_would_await_them(store):
    async def never_awaited(*_): ...

    with fails(sessiondb.InvalidArgument, "INVALID_CALLBACK"):
        store.holder.on_tasks_saved(never_awaited)
    with fails(sessiondb.InvalidArgument, "INVALID_HOOK"):
        store.holder.add_hook(None, never_awaited)


def test_one_client_serves_many_threads_and_loops(store, client, sid):
    db = sessiondb.connect_async(store.target)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: asyncio.run(say(db, sid, f"{number:02}")), range(20)))
    asyncio.run(db.close())

    assert sorted(contents(client, sid)) == [f"{number:02}" for number in range(20)]


def test_a_cancelled_wait_takes_nothing(store, client, sid, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    client.set_critic(sid, {})

    def server_has_heard():
        return ("TakePendingCriticFeedback", "CANCELLED") in calls_in(caplog)

    async def main():
        async with sessiondb.connect_async(store.target) as db:
            take = asyncio.create_task(db.take_pending_critic_feedback(sid, wait_seconds=60))
            await asyncio.sleep(0)
            await db.put_value("k", "Once this is answered, the take has arrived")
            take.cancel()
            await asyncio.wait([take])
            assert not store.target.startswith("unix:") or eventually(server_has_heard)

            client.push_critic_feedback(sid, "still here")
            client.put_value("k", "A wait that was still there has had its turn")
            return client.take_pending_critic_feedback(sid)

    assert asyncio.run(main()).feedback == "still here"


def test_what_a_cancelled_take_had_taken_goes_to_the_next(store, client, sid):
    taking, release = threading.Event(), threading.Event()
    store.holder.add_hook("feedback_taken", lambda txn, change: (taking.set(), release.wait()))
    client.set_critic(sid, {})
    client.set_critic(client.create_session(session_id="other").id, {})
    for text in ("first", "second"):
        client.push_critic_feedback(sid, text)

    async def main():
        async with sessiondb.connect_async(store.target) as db:
            take = asyncio.create_task(db.take_pending_critic_feedback(sid, wait_seconds=60))
            await asyncio.to_thread(taking.wait)
            take.cancel()
            await asyncio.wait([take])
            release.set()
            assert take.cancelled()
            sessions = ["other", sid, sid, sid]
            return [(await db.take_pending_critic_feedback(each)).feedback for each in sessions]

    assert asyncio.run(main()) == ["", "first", "second", ""]


def test_an_async_callback_may_close_its_client(store):
    async def main():
        db, closed = sessiondb.connect_async(store.target), asyncio.Event()

        async def leave(event):
            await db.close()
            closed.set()

        await db.on("session_created", leave)
        store.holder.create_session()
        await asyncio.wait_for(closed.wait(), 30)

    asyncio.run(main())
