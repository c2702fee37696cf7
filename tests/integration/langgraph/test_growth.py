from langgraph.graph import MessagesState

import sessiondb
from sessiondb.adapters.langgraph import Saver
from tests.engine.rows import value_bytes
from tests.integration.langgraph.graphs import chat, noise, on, one_node, put_state, say


def grow(saver, thread_id, count):
    """Each checkpoint is the whole state, 1 KB longer than the last, and does not compress."""
    config, parts = on(thread_id), []
    for n in range(count):
        parts.append(noise(f"{thread_id}{n}", 1_000))
        config = put_state(saver, config, {"parts": parts})
    return {"parts": parts}


def test_200_growing_checkpoints_are_small_prune_to_the_same_state_and_free_their_space(tmp_path):
    def file_bytes():
        return (tmp_path / "data.mdb").stat().st_size

    with sessiondb.connect(tmp_path) as client:
        saver = Saver(client)
        state = grow(saver, "t", 200)
        first_bytes = file_bytes()
        assert first_bytes < 3_000_000  # The checkpoints add up to 20 MB.

        saver.prune(["t"])

        assert [each.checkpoint["channel_values"] for each in saver.list(on("t"))] == [state]
    assert value_bytes(tmp_path) < 230_000
    with Saver(tmp_path) as saver:
        grow(saver, "next", 200)
        assert file_bytes() - first_bytes < 0.7 * first_bytes


def test_a_subgraph_that_is_handed_the_conversation_does_not_store_it_again(tmp_path):
    def stored_after(*texts):
        with Saver(tmp_path) as saver:
            say(one_node(MessagesState, chat(None), saver), on("t"), *texts)
        return value_bytes(tmp_path)

    before = stored_after(noise(1, 100_000).hex())

    assert stored_after("a", "b") - before < 200_000  # The state is 400 KB, and was put 16 times.


def test_reading_the_latest_takes_as_many_calls_however_long_the_history(store):
    spy = store.spy()
    saver, calls = Saver(spy.client), spy.responses

    def cost_after(count):
        for n in range(count):
            put_state(saver, on("t"), {"v": noise(1, 30_000), "n": n % 10})
        calls.clear()
        saver.get_tuple(on("t"))
        next(saver.list(on("t")))
        return len(calls), sum(len(response.values) for response in calls)

    assert cost_after(40) == cost_after(80)
