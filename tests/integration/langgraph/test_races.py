import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.checkpoint.conformance.test_utils import generate_checkpoint

import sessiondb
from sessiondb.adapters.langgraph import Saver
from tests.integration.langgraph.graphs import chat, counted, noise, on, put_state, say, tally
from tests.support.helpers import contents, fails

OLD, NEW = {"v": noise(1, 60_000)}, {"v": noise(2, 60_000)}


def interfere(spy, position, action):
    """Runs `action` just before the call at that position. Returns whether it has."""
    calls = []

    def intercept(request):
        calls.append(request)
        if len(calls) == position + 1:
            action()

    spy.before = intercept
    return lambda: len(calls) > position


def at_every_call(store, scenario):
    """`scenario(saver, rival, thread_id)` sets up, and gives the work and what interrupts it."""
    rival = Saver(store.connect())
    for position in range(100):
        spy = store.spy()
        work, action, check = scenario(Saver(spy.client), rival, f"t{position}")
        has_run = interfere(spy, position, action)
        result = work()
        if not has_run():
            assert position > 1
            return
        check(result)
    pytest.fail("The work never ended.")


def states(saver, thread_id):
    return [each.checkpoint["channel_values"] for each in saver.list(on(thread_id))]


def two_states(saver, thread_id):
    return [put_state(saver, on(thread_id), values) for values in (OLD, NEW)]


@pytest.mark.parametrize("strategy", ["keep_latest", "delete"])
def test_a_put_that_counts_on_chunks_survives_their_removal_at_any_moment(store, strategy):
    def scenario(saver, rival, thread_id):
        put_state(saver, on(thread_id), OLD)  # What it remembers of this is then out of date.
        two_states(rival, thread_id)

        def check(_):
            assert states(rival, thread_id)[0] == OLD

        return (
            lambda: put_state(saver, on(thread_id), OLD),
            lambda: rival.prune([thread_id], strategy=strategy),
            check,
        )

    at_every_call(store, scenario)


def test_a_prune_that_stalls_past_its_lease_at_any_moment_harms_no_put(store, clock):
    def scenario(saver, rival, thread_id):
        two_states(rival, thread_id)

        def overtake():
            clock.advance(minutes=1)
            put_state(rival, on(thread_id), OLD)

        def check(_):
            assert states(rival, thread_id) in ([OLD], [OLD, NEW])

        return lambda: saver.prune([thread_id]), overtake, check

    at_every_call(store, scenario)


def test_a_read_or_a_copy_is_whole_whenever_a_prune_comes(store):
    def scenario(saver, rival, thread_id):
        put_state(rival, on(thread_id), OLD)

        def read_and_copy():
            found = saver.get_tuple(on(thread_id))
            saver.copy_thread(thread_id, f"{thread_id} copy")
            return found.checkpoint["channel_values"]

        def replace():
            put_state(rival, on(thread_id), NEW)
            rival.prune([thread_id])

        def check(values):
            assert values in (OLD, NEW)
            assert states(rival, f"{thread_id} copy") in ([OLD], [NEW])

        return read_and_copy, replace, check

    at_every_call(store, scenario)


def test_a_writer_waits_for_the_lease_of_a_prune_that_died(store, saver, clock):
    two_states(saver, "t")
    store.holder.put_value(["langgraph", "lease"], b"", ttl_seconds=15, session_id="t")

    spy, calls = store.spy(), []

    def expire_after_several_tries(request):
        calls.append(request)
        if len(calls) == 10:
            assert states(saver, "t") == [NEW, OLD]
            clock.advance(seconds=15)

    spy.before = expire_after_several_tries
    put_state(Saver(spy.client), on("t"), {"v": 3})

    assert len(calls) > 10
    assert states(saver, "t") == [{"v": 3}, NEW, OLD]


def test_a_checkpoint_and_its_messages_commit_together(store, saver):
    def veto(txn, change):
        raise sessiondb.PermissionDenied("NO", "Not today.")

    store.holder.add_hook("messages_appended", veto)

    with fails(sessiondb.PermissionDenied):
        put_state(saver, on("t"), {"messages": [{"role": "user", "content": "a"}]})
    assert saver.get_tuple(on("t")) is None


def test_concurrent_writers_of_one_thread_lose_nothing(store, saver):
    def write(writer):
        own = Saver(store.connect())
        own.put_writes(on("t", checkpoint_id="0"), [("v", writer)], "contested")
        for n in range(5):
            messages = [{"role": "user", "content": f"{writer}.{n}"}]
            put_state(own, on("t"), {**OLD, "messages": messages})
            own.put_writes(on("t", checkpoint_id="0"), [("v", OLD["v"])], f"{writer}.{n}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))

    assert len({each["messages"][0]["content"] for each in states(saver, "t")}) == 20
    config = saver.put(on("t"), generate_checkpoint(checkpoint_id="0"), {}, {})
    *writes, contested = [value for _, _, value in saver.get_tuple(config).pending_writes]
    assert (writes, contested in range(4)) == ([OLD["v"]] * 20, True)


def test_graphs_run_on_while_their_threads_are_pruned_over_and_over(store, client, saver):
    pruner, is_done = Saver(store.connect()), threading.Event()

    def prune():
        while not is_done.wait(0.005):
            pruner.prune(["tally", "chat"])

    texts = [noise(n, 1_500).hex() for n in range(12)]
    with ThreadPoolExecutor() as pool:
        pruning = pool.submit(prune)
        try:
            for turn, text in enumerate(texts, 1):
                assert tally(saver).invoke({}, on("tally")) == counted(turn)
                said = say(chat(saver), on("chat"), text)
        finally:
            is_done.set()
        pruning.result()

    assert said == contents(client, "chat") == [t for text in texts for t in (text, f"re {text}")]
    assert len(list(saver.list(on("chat")))) < 3 * len(texts)


def test_a_copy_writes_nothing_while_its_source_is_being_pruned(store, client, saver):
    say(chat(saver), on("t"), "a")
    client.put_value(["langgraph", "lease"], b"", session_id="t")
    spy, looks = store.spy(), []

    def end_the_prune_at_the_third_look(request):
        if "lease" in getattr(request, "names", ()) and request.session_id == "t":
            looks.append(len(list(client.list_sessions())))
            if len(looks) == 3:
                client.delete_value(["langgraph", "lease"], session_id="t")

    spy.before = end_the_prune_at_the_third_look
    Saver(spy.client).copy_thread("t", "copy")

    assert looks[:3] == [1, 1, 1]
    assert say(chat(saver), on("copy"), "b") == ["a", "re a", "b", "re b"]
