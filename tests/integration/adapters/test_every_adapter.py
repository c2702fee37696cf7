import ast
import asyncio
import importlib
import inspect
import re
import sys
from pathlib import Path

import pytest

import sessiondb
from sessiondb.adapters._shared.connection import Connection
from tests.integration.adapters import models
from tests.support.helpers import fails

PAGE = Path(__file__).parents[3] / "docs" / "adapters.md"
FRAMEWORKS = {
    "openai_agents": "agents",
    "adk": "google.adk",
    "claude": "claude_agent_sdk",
    "strands": "strands",
    "pydantic_ai": "pydantic_ai",
}


@pytest.mark.parametrize("connect", [sessiondb.connect, sessiondb.connect_async])
async def test_a_client_that_was_given_stays_open_and_one_that_was_opened_is_closed(store, connect):
    client = connect(store.target, namespace="mine")
    given, opened = Connection(client), Connection(store.target)
    await given.aio.create_session(session_id="s")

    await given.aclose()
    await opened.aclose()

    assert [session.id for session in given.sync.list_sessions()] == ["s"]
    with fails(sessiondb.FailedPrecondition, "CLIENT_CLOSED"):
        opened.sync.get_stats()
    if inspect.isawaitable(closing := client.close()):
        await closing
    with fails(sessiondb.InvalidArgument, "INVALID_TARGET"):
        Connection(None)


@pytest.mark.parametrize("adapter", FRAMEWORKS)
def test_a_missing_framework_names_the_extra(adapter, monkeypatch):
    framework = FRAMEWORKS[adapter]
    for name in [framework, *(name for name in sys.modules if name.startswith(f"{framework}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    for name in [name for name in sys.modules if name.startswith(f"sessiondb.adapters.{adapter}")]:
        monkeypatch.delitem(sys.modules, name)

    with pytest.raises(ImportError, match=f"'{adapter.replace('_', '-')}' extra"):
        importlib.import_module(f"sessiondb.adapters.{adapter}")


@pytest.mark.parametrize(
    ("heading", "adapter", "make_model", "said"),
    [
        ("OpenAI Agents SDK", "openai_agents", models.openai_model, "Take a coat"),
        ("Google ADK", "adk", models.adk_model, "Take a coat"),
        ("Claude Agent SDK", "claude", lambda *_: None, "Packing"),
        ("Strands", "strands", models.strands_model, "Take a coat"),
        ("Pydantic AI", "pydantic_ai", models.pydantic_model, "Take a coat"),
    ],
)
def test_the_example_of_each_section_runs(
    heading, adapter, make_model, said, store, tmp_path, monkeypatch, capsys
):
    pytest.importorskip(FRAMEWORKS[adapter])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    section = PAGE.read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    source = "\n".join(re.findall(r"^```python\n(.*?)^```", section, re.DOTALL | re.MULTILINE))
    source = source.replace('"./state"', repr(store.target))
    code = compile(source, PAGE.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)

    if running := eval(code, {"model": make_model("Take a coat", "Yes")}):
        asyncio.run(running)

    assert said in capsys.readouterr().out
    assert len(list(store.holder.list_sessions())) == 1
