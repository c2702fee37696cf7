"""The TypeScript adapters for the OpenAI Agents SDK, the Claude Agent SDK and the AI SDK."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from tests.integration.adapters.openai_items import ODD, user
from tests.support.items import holding

PAGE = Path(__file__).parents[3] / "docs" / "adapters-typescript.md"
SESSION_ID = "5b1f0c52-7a3e-4d18-9c60-2e8f4a7d9b31"
JS = "openai_agents_js"
DONE = {"status": "completed"}
REACH = "process.env.SESSIONDB_DB!, { namespace: process.env.SESSIONDB_NAMESPACE }"
# What each of the manual's examples takes for granted, and how it is set off.
AROUND_EXAMPLES = [
    (
        """import { assistantMessage, ScriptedModel } from "@openai/agents/testing";
        const model = new ScriptedModel([[assistantMessage("Take a coat")]]);""",
        "",
    ),
    ("", ""),
    (
        """import { scriptedModel } from "./ai-model.js";
        const model = scriptedModel("Take a coat");""",
        """const messages = [{ id: "1", role: "user", parts: [{ type: "text", text: "Pack?" }] }];
        const body = JSON.stringify({ id: "chat", messages });
        const response = await POST(new Request("http://localhost", { method: "POST", body }));
        // The user leaves the page, and asks again from another before the reply has come.
        const message = { id: "2", role: "user", parts: [{ type: "text", text: "Boots?" }] };
        void response.body!.cancel();
        await chats.saveMessage({ chatId: "chat", message: message as UIMessage });
        for (let tries = 0; tries < 600 && (await chats.loadChat("chat")).length < 3; tries++)
          await new Promise((resolve) => setTimeout(resolve, 50));
        const parts = (await chats.loadChat("chat")).flatMap((message) => message.parts);
        console.log(...parts.flatMap((part) => (part.type === "text" ? [part.text] : [])));""",
    ),
]


def assert_visible(npm, session_id, shown, found, tokens):
    assert all(text in npm.command("show", session_id).stdout for text in shown)
    assert session_id[:4] in npm.command("search", found).stdout
    assert tokens in npm.command("cost", session_id).stdout


def test_the_adapters_fit_the_frameworks_own_types(npm):
    npm.check_types("openai-agents.test.ts", "claude.test.ts", "ai.test.ts")


def test_openai_agents(npm):
    assert npm.prove("openai-agents.test.ts") == 19


def test_claude_with_its_14_contracts(npm):
    assert npm.prove("claude.test.ts") == 14 + 5


def test_the_ai_sdk(npm):
    assert npm.prove("ai.test.ts") == 8

    assert_visible(npm, "trip", ["Bergen", "weather", "Sleet", "Take a coat"], "coat", "660")
    assert [each.model for each in npm.db.list_spend("model")] == ["scripted-1"]


def test_the_ai_sdks_version_7(npm):
    for name in ("ai.test.ts", "ai-model.ts", "support.ts", "client/sdks.test.ts"):
        copy = npm.folder / "7" / name.replace(".test.", ".7.test.")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(re.sub(r'from "ai\b', 'from "ai-7', (npm.folder / name).read_text()))

    assert npm.prove(".7.test.ts") == 8 + 5


def test_the_manuals_examples_compile_and_run(npm):
    blocks = re.findall(r"^```ts\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)
    opening, *examples = (each.replace('"unix:./state/sessiondb.sock"', REACH) for each in blocks)
    names = [f"manual-{number}.ts" for number in range(len(examples))]
    for name, (before, after), example in zip(names, AROUND_EXAMPLES, examples, strict=True):
        (npm.folder / name).write_text("\n".join([before, opening, example, after, "db.close();"]))

    npm.check_types(*names, emit=True)
    printed = [npm.run("node", name.replace(".ts", ".js")) for name in names]

    assert printed == ["Take a coat\n", "[ 'Packing for Oslo' ]\n", "Pack? Boots? Take a coat\n"]
    assert npm.db.get_cost("chat").total_tokens == 110


def test_an_openai_session_begun_in_python_goes_on_in_typescript_and_back(npm, monkeypatch):
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    agents = pytest.importorskip("agents")
    from agents.testing import ScriptedModel, assistant_message, function_call

    from sessiondb.adapters.openai_agents import Session

    def run(agent, said):
        config = agents.RunConfig(tracing_disabled=True)
        asyncio.run(agents.Runner.run(agent, said, session=session, run_config=config))

    @agents.function_tool
    def weather() -> str:
        return "Sleet"

    session = Session("trip ", npm.db)  # The store cannot take that id as it is.
    calls = [[function_call(name, {}, call_id=name)] for name in ("weather", "transfer_to_packer")]
    model = ScriptedModel([*calls, [assistant_message("A coat")], [assistant_message("Bye")]])
    packer = agents.Agent(name="packer", model=model)
    run(agents.Agent(name="guide", model=model, tools=[weather], handoffs=[packer]), "Pack?")
    begun = asyncio.run(session.get_items())

    sent = json.loads(npm.run("node", "openai-agents-turn.mjs", "trip "))
    run(packer, "Thanks")

    exchange = ["function_call", "function_call_result"]
    assert [item["type"] for item in sent] == ["message", *exchange * 2, "message", "message"]
    assert (sent[2]["name"], sent[2]["output"]["text"]) == ("weather", "Sleet")
    said = {"type": "output_text", "text": "Buy mittens", "annotations": []}
    received = model.calls[-1].input
    assert received[: len(begun)] == begun
    assert [{k: v for k, v in item.items() if k != "id"} for item in received[len(begun) :]] == [
        {"role": "user", "content": "What else?"},
        {"type": "reasoning", "summary": [], "encrypted_content": "anM="},
        {"type": "function_call", "call_id": "js", "name": "shop", "arguments": "{}", **DONE},
        {"type": "function_call_output", "call_id": "js", "output": "Open", **DONE},
        {"type": "message", "role": "assistant", "content": [said], **DONE},
        {"role": "user", "content": "Thanks"},
    ]
    assert_visible(npm, "trip", ["Sleet", "shop", "Open", "Buy mittens"], "mittens", "1,554")


def test_pythons_session_and_the_apis_own_items_are_the_same_to_typescript(npm):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    items = json.loads((npm.folder / "responses-items.json").read_text())
    asyncio.run(Session("python", npm.db).add_items(items))
    asyncio.run(Session("odd", npm.db).add_items(ODD))

    respelt = list(npm.db.list_items("python", JS))

    assert respelt == list(npm.db.list_items(holding(npm.db, items, "openai_responses"), JS))
    assert asyncio.run(Session(holding(npm.db, respelt, JS), npm.db).get_items()) == items
    assert {"type": "message", **user("ok \ud83d")} in list(npm.db.list_items("odd", JS))


def test_each_language_goes_on_with_the_others_claude_transcripts(npm):
    sdk = pytest.importorskip("claude_agent_sdk")
    from sessiondb.adapters.claude import SessionStore

    def in_typescript(*calls):
        return json.loads(npm.run("node", "claude-calls.mjs", given=json.dumps(calls)))

    def entry(uuid, role, content, **message):
        said = {"role": role, "content": content, **message}
        return {"type": role, "uuid": uuid, "timestamp": "2026-05-01T08:00:00Z", "message": said}

    first = entry(" \ud83d", "user", "Pack for Oslo?") | {"gitBranch": "main"}
    usage = {"input_tokens": 700, "output_tokens": 77}
    second = entry("2", "assistant", "Take a coat", id="msg_" + "a" * 24, usage=usage)
    third = {"type": "tag", "tag": "winter"}
    names = [
        ("project", SESSION_ID, ""),
        ("project", SESSION_ID, "subagents/agent-1"),
        ("a/b", "c@d", "\x1f"),
        ("", "\ufeff\udc00😀" * 30, ""),
        ("é" * 121, "\x85", "x/" * 200),
    ]
    ours = [{"project_key": p, "session_id": s, "subpath": sub} for p, s, sub in names]
    theirs = [{"projectKey": p, "sessionId": s, "subpath": sub} for p, s, sub in names]
    store = SessionStore(npm.db)

    for key in ours:
        asyncio.run(store.append(key, [first]))
    in_typescript(*(["append", key, [first, second]] for key in theirs))
    for key in ours:
        asyncio.run(store.append(key, [second, third]))
    *loaded, subkeys, (summary,) = in_typescript(
        *(["load", key] for key in theirs),
        ["listSubkeys", theirs[0]],
        ["listSessionSummaries", "project"],
    )

    entries = [first, second, third]
    assert loaded == [asyncio.run(store.load(key)) for key in ours] == [entries] * len(names)
    assert subkeys == asyncio.run(store.list_subkeys(ours[0])) == ["subagents/agent-1"]
    (own,) = asyncio.run(store.list_session_summaries("project"))
    assert own["data"] == sdk.fold_session_summary(None, ours[0], entries)["data"]
    assert summary["mtime"] == own["mtime"]
    expected = {"firstPrompt": "Pack for Oslo?", "gitBranch": "main", "tag": "winter"}
    assert expected.items() <= summary["data"].items()
    assert_visible(npm, f"{SESSION_ID}@claude/project", ["Oslo", "Take a coat"], "coat", "777")
