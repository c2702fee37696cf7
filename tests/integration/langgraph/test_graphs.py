import asyncio

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

import sessiondb
from sessiondb.adapters.langgraph import Saver
from tests.integration.langgraph.graphs import approval, chat, counted, on, say, tally
from tests.support.helpers import fails

DURABILITIES = ["sync", "async", "exit"]


def outline(graph, config):
    return [(s.values, s.next, s.metadata["step"]) for s in graph.get_state_history(config)]


def test_interrupt_resume_and_time_travel_go_as_with_langgraphs_own_saver(saver):
    def story(make_graph):
        config = on("t")
        asked = make_graph().invoke({"steps": []}, config)["__interrupt__"][0].value
        graph = make_graph()
        inner = graph.get_state(config, subgraphs=True).tasks[0].state
        done = graph.invoke(Command(resume="yes"), config)
        before = next(s for s in graph.get_state_history(config) if s.next == ("review",))
        graph.invoke(None, graph.update_state(before.config, {"steps": ["edit"]}, as_node="left"))
        redone = graph.invoke(Command(resume="no"), config)
        return asked, inner.values, inner.next, done, redone, outline(graph, config)

    reference = InMemorySaver()
    ours = story(lambda: approval(saver))

    assert ours == story(lambda: approval(reference))
    assert ours[3:5] == (
        {"steps": ["left", "right", "yes", "finish"]},
        {"steps": ["left", "right", "edit", "no", "finish"]},
    )


def test_one_saver_serves_several_event_loops_and_an_async_client(store):
    client = sessiondb.connect_async(store.target)
    graph = approval(Saver(client))

    async def finish():
        state = await graph.ainvoke(Command(resume="yes"), on("t"))
        history = [each async for each in graph.aget_state_history(on("t"), limit=2)]
        await client.close()
        return state, [each.next for each in history]

    asyncio.run(graph.ainvoke({"steps": []}, on("t")))

    assert asyncio.run(finish()) == (
        {"steps": ["left", "right", "yes", "finish"]},
        [(), ("finish",)],
    )


def test_a_thread_outlives_the_saver_that_opened_its_store(tmp_path):
    with Saver(tmp_path / "own") as saver:
        say(chat(saver), on("t"), "a")
    with fails(sessiondb.FailedPrecondition):
        saver.get_tuple(on("t"))

    with Saver(tmp_path / "own") as saver:
        assert say(chat(saver), on("t"), "b") == ["a", "re a", "b", "re b"]


def test_two_branches_from_one_checkpoint_keep_their_own_values(saver):
    graph = chat(saver)
    say(graph, on("t"), "a")
    fork = graph.get_state(on("t")).config
    say(graph, fork, "left")
    left = graph.get_state(on("t")).config

    assert say(graph, fork, "right") == ["a", "re a", "right", "re right"]
    assert say(graph, left, "on") == ["a", "re a", "left", "re left", "on", "re on"]


@pytest.mark.parametrize("durability", DURABILITIES)
def test_delta_channels_survive_pruning_and_copying_at_every_step(saver, durability):
    graph = tally(saver)
    for turn in range(1, 10):
        assert graph.invoke({}, on("t"), durability=durability) == counted(turn)
        saver.prune(["t"])
        saver.copy_thread("t", f"copy {turn}")

        assert graph.get_state(on(f"copy {turn}")).values == counted(turn)

    # What is left of the history is short, and none of it has lost part of its state.
    history = [state.values for state in graph.get_state_history(on("t"))]
    assert len(history) < 9
    assert history == [counted(len(values["often"])) for values in history]


def test_delta_history_is_what_the_base_class_works_out(saver):
    graph = tally(saver)
    for _ in range(5):
        graph.invoke({}, on("t"))
    graph.invoke({}, list(graph.get_state_history(on("t")))[6].config)

    for each in [on("t"), on("absent"), *(found.config for found in saver.list(on("t")))]:
        question = {"config": each, "channels": ["often", "seldom", "unknown"]}
        expected = super(Saver, saver).get_delta_channel_history(**question)
        assert saver.get_delta_channel_history(**question) == expected
    assert asyncio.run(graph.aget_state(on("t"))).values == counted(4)


def test_deleting_runs_spares_what_a_later_run_is_rebuilt_from(saver):
    graph = tally(saver)
    for turn in range(9):
        graph.invoke({}, {**on("t"), "metadata": {"run_id": f"run {turn}"}})

    saver.delete_for_runs([f"run {turn}" for turn in range(8)])

    assert graph.get_state(on("t")).values == counted(9)
    assert list(saver.list(None, filter={"run_id": "run 2"})) == []
    saver.delete_for_runs(["run 8"])
    saver.delete_for_runs([f"run {turn}" for turn in range(8)])
    assert list(saver.list(None)) == []


def test_a_run_from_a_pruned_checkpoint_fails_and_does_not_come_back_empty(saver):
    graph = tally(saver)
    graph.invoke({}, on("t"))
    old = saver.get_tuple(on("t"))
    for _ in range(21):
        graph.invoke({}, on("t"))
    saver.prune(["t"])

    with fails(sessiondb.FailedPrecondition, "CHECKPOINT_PRUNED"):
        saver.get_delta_channel_history(config=old.config, channels=["often"])
    with fails(sessiondb.FailedPrecondition, "CHECKPOINT_PRUNED"):
        saver.put(old.config, {**old.checkpoint, "id": "z"}, old.metadata, {})
    assert graph.get_state(on("t")).values == counted(22)


def test_an_interrupted_subgraph_resumes_after_a_prune_and_in_a_copy(saver):
    graph = approval(saver)
    graph.invoke({"steps": []}, on("t"))

    saver.prune(["t"])
    saver.copy_thread("t", "copy")

    for thread_id in ("t", "copy"):
        state = graph.invoke(Command(resume=thread_id), on(thread_id))
        assert state == {"steps": ["left", "right", thread_id, "finish"]}
