"""The saver for LangGraph.js."""

import re
from pathlib import Path

import pytest

import sessiondb
from tests.support.helpers import fails

PAGE = Path(__file__).parents[3] / "docs" / "langgraph.md"
REACH = "process.env.SESSIONDB_DB!, { namespace: process.env.SESSIONDB_NAMESPACE }"
UNTRACED = {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false"}


def run_example(npm, thread_id="trip"):
    (example,) = re.findall(r"^```ts\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)
    example = example.replace('"unix:./state/sessiondb.sock"', REACH).replace("trip", thread_id)
    (npm.folder / "langgraph-manual.ts").write_text(example)
    npm.check_types("langgraph-manual.ts", emit=True)
    return npm.run("node", "langgraph-manual.js", **UNTRACED)


def test_all_718_of_langgraphs_own_tests_pass_and_its_8_of_delta_channels(npm):
    assert npm.prove("langgraph-validation.test.ts", **UNTRACED) == 718 + 8


def test_real_graphs_run_and_their_threads_are_sessions(npm):
    npm.check_types("langgraph.test.ts", "langgraph-validation.test.ts")
    assert npm.prove("langgraph.test.ts", **UNTRACED) == 18

    shown = npm.command("show", "trip").stdout
    assert [text for text in ("pack?", "weather", "Bergen", "Sleet") if text not in shown] == []
    assert "trip" in npm.command("search", "coat").stdout
    assert "220" in npm.command("cost", "trip").stdout
    assert [each.model for each in npm.db.list_spend("model")] == ["echo-1"]
    assert npm.db.get_session("trip").title == "What should I pack?"
    assert "langgraph-js" in npm.command("compact", "trip").stderr


def test_the_manuals_example_runs_and_neither_language_writes_the_others_thread(npm):
    pytest.importorskip("langgraph.checkpoint.conformance")
    from sessiondb.adapters.langgraph import Saver
    from tests.integration.langgraph.graphs import on, put_state

    assert run_example(npm) == "Message 3\n"
    put_state(saver := Saver(npm.db), on("python"), {"v": 1})

    with fails(sessiondb.FailedPrecondition, "THREAD_OF_OTHER_LANGUAGE"):
        put_state(saver, on("trip"), {"v": 1})
    with pytest.raises(AssertionError, match="belongs to LangGraph for Python"):
        run_example(npm, "python")
    assert len(list(saver.list(None))) == 1
