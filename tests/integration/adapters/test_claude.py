import asyncio
import json
from itertools import count

import pytest

pytest.importorskip("claude_agent_sdk")

import claude_agent_sdk as sdk
from claude_agent_sdk.testing import run_session_store_conformance

from sessiondb.adapters.claude import SessionStore

SESSION_ID = "5b1f0c52-7a3e-4d18-9c60-2e8f4a7d9b31"
KEY = {"project_key": "project", "session_id": SESSION_ID}


@pytest.fixture
def claude(client, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    return SessionStore(client)


def entry(number, role, content, **message):
    return {
        "type": role,
        "uuid": f"00000000-0000-4000-8000-{number:012}",
        "parentUuid": f"00000000-0000-4000-8000-{number - 1:012}" if number else None,
        "sessionId": SESSION_ID,
        "timestamp": f"2026-05-01T08:00:{number:02}Z",
        "message": {"role": role, "content": content, **message},
    }


def conversation():
    def billed(letter, output_tokens):
        usage = {"input_tokens": 100, "output_tokens": output_tokens, "cache_read_input_tokens": 50}
        return {"id": "msg_" + letter * 24, "model": "claude-test", "usage": usage}

    use = {"type": "tool_use", "id": "t1", "name": "weather", "input": {"city": "Oslo"}}
    return [
        {"type": "queue-operation", "operation": "enqueue"},
        entry(0, "user", "Weather in Oslo?"),
        entry(1, "assistant", [{"type": "text", "text": "Let me look"}], **billed("a", 1)),
        entry(2, "assistant", [use], **billed("a", 20)),
        entry(3, "user", [{"type": "tool_result", "tool_use_id": "t1", "content": "Sleet \ud83d"}]),
        entry(4, "assistant", [{"type": "text", "text": "Take a coat"}], **billed("b", 10)),
    ]


async def test_the_conformance_suite_passes_with_nothing_skipped(store):
    numbers = count()

    await run_session_store_conformance(
        lambda: SessionStore(store.connect(namespace=f"n{next(numbers)}"))
    )

    assert next(numbers) == 1 + 14  # A store to probe for methods, and one for each contract.


async def test_a_batch_that_comes_again_is_stored_once(claude, client):
    _, *entries = conversation()
    await claude.append(KEY, entries[:3])

    await asyncio.gather(*(SessionStore(client).append(KEY, entries) for _ in range(4)))
    summaries = await claude.list_session_summaries("project")
    await claude.append(KEY, [{**entries[0], "customTitle": "changed"}, entries[-1]])

    assert await claude.load(KEY) == entries
    assert await claude.list_session_summaries("project") == summaries
    assert summaries[0]["data"] == sdk.fold_session_summary(None, KEY, entries)["data"]


async def test_entries_without_a_uuid_are_always_appended_and_in_the_order_of_the_calls(claude):
    entries = [{"type": "tag", "tag": tag} for tag in "aabcb"]

    await asyncio.gather(*(claude.append(KEY, [each]) for each in entries))

    assert await claude.load(KEY) == entries


async def test_odd_keys_and_entries_come_back_exactly(claude):
    entries = [
        {"type": "x", "uuid": uuid, "n": [1.0, 2**70, None], "timestamp": "0001-01-01T00:00:00Z"}
        for uuid in ("a", " a", "a.1", "\ud83d", "x" * 2_000, "", "", 7)
    ]
    entries += [{"type": "user"}, {"type": "assistant", "message": {"usage": {"input_tokens": -1}}}]
    entries += [{"type": "user", "sessionId": "\ud83d", "message": {"content": [1, None, {}]}}]
    keys = [
        {"project_key": "a/b", "session_id": "c"},
        {"project_key": "a", "session_id": "b/c"},
        {"project_key": "a", "session_id": "c", "subpath": "b"},
        {"project_key": "", "session_id": " c"},
        {"project_key": "p" * 2_000, "session_id": "s" * 2_000, "subpath": "x/" * 2_000},
    ]
    for number, key in enumerate(keys):
        await claude.append(key, entries[number:])

    for number, key in enumerate(keys):
        assert json.dumps(await claude.load(key)) == json.dumps(entries[number:])
    assert await claude.list_subkeys(keys[-1]) == ["x/" * 2_000]
    assert [each["session_id"] for each in await claude.list_sessions("")] == [" c"]
    # Only its subagent has been written.
    assert await claude.load({"project_key": "a", "session_id": "c"}) is None
    assert [each["session_id"] for each in await claude.list_sessions("a")] == ["b/c"]


async def test_the_sdks_helpers_and_the_commands_see_the_conversation(
    claude, client, run, tmp_path
):
    folder = str(tmp_path)
    key = {"project_key": sdk.project_key_for_directory(folder), "session_id": SESSION_ID}
    for each in conversation():
        await claude.append(key, [each])
    assert "Weather in Oslo?" in run("list").stdout

    await sdk.rename_session_via_store(claude, SESSION_ID, "Packing", folder)
    fork = await sdk.fork_session_via_store(claude, SESSION_ID, folder)

    infos = await sdk.list_sessions_from_store(claude, folder)
    assert {info.summary for info in infos} == {"Packing", "Packing (fork)"}
    assert len(await sdk.get_session_messages_from_store(claude, fork.session_id, folder)) == 5
    assert "Packing (fork)" in run("list").stdout
    shown = run("show", SESSION_ID).stdout
    assert all(text in shown for text in ("weather", "Sleet \ufffd", "Take a coat"))
    assert "payload" not in shown
    assert SESSION_ID[:8] in run("search", "coat").stdout
    assert "330" in run("cost", SESSION_ID).stdout
    assert client.get_stats().tokens.output == 30


async def test_load_is_whole_after_a_clear(claude, client):
    await claude.append(KEY, conversation())

    client.clear_messages(f"{SESSION_ID}@claude/project")

    assert await claude.load(KEY) == conversation()


async def test_a_session_that_is_exported_and_imported_loads_there(claude, store, run, tmp_path):
    subagent = {**KEY, "subpath": "subagents/agent-1"}
    for key in (KEY, subagent):
        await claude.append(key, conversation())

    run("export", SESSION_ID, "-o", tmp_path / "out.jsonl")
    run("--namespace", "copy", "import", tmp_path / "out.jsonl")

    copy = SessionStore(store.connect(namespace="copy"))
    assert await copy.load(KEY) == await copy.load(subagent) == conversation()
    assert await copy.list_sessions("project") == await claude.list_sessions("project")


async def test_a_session_written_while_a_long_list_is_read_is_listed(
    store, claude, client, clock, monkeypatch
):
    for name in "abc":
        clock.advance(seconds=1)
        await claude.append({**KEY, "session_id": name}, [{"type": "tag"}])

    def write_between_pages(request):
        if getattr(request, "page_token", "") and not client.get_session("a@claude/project").title:
            clock.advance(seconds=1)
            client.update_session("a@claude/project", title="Moved to the front")

    monkeypatch.setattr("sessiondb.adapters._shared.listing._PAGE_SIZE", 1)
    spy = store.spy()
    spy.before = write_between_pages

    listed = await SessionStore(spy.client).list_sessions("project")

    assert sorted(each["session_id"] for each in listed) == list("abc")


async def test_a_session_larger_than_a_request_or_a_batch_arrives_whole(claude, client):
    usage = {"output_tokens": 1}
    entries = [entry(0, "user", "x" * 17 * 2**20), entry(1, "user", "y" * 17 * 2**20)]
    entries += (entry(n, "assistant", "z", id=f"m{n}", usage=usage) for n in range(2, 1_102))

    await claude.append(KEY, entries)

    assert await claude.load(KEY) == entries
    assert client.get_stats().tokens.output == 1_100


async def test_a_real_transcript_comes_back_and_costs_what_its_import_does(
    claude, client, run, samples
):
    (path,) = (samples / "claude-code" / "repeated-lines").glob("*.jsonl")
    entries = [json.loads(line) for line in path.read_bytes().splitlines()]
    firsts = {each.get("uuid") or n: each for n, each in reversed(list(enumerate(entries)))}

    for start in range(0, len(entries), 7):
        await claude.append(KEY, entries[start : start + 7])
    tokens = client.get_stats().tokens
    run("import", path)

    assert await claude.load(KEY) == [
        each for n, each in enumerate(entries) if firsts[each.get("uuid") or n] is each
    ]
    assert tokens.output > 0
    assert client.get_stats().tokens == tokens
