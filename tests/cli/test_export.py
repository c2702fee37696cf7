import json
import stat

from markdown_it import MarkdownIt

from tests.support.helpers import assistant, contents, say, user

MARKUP = "<script>x</script> ![a](http://b) ``` `` *c* \x1b]0;t\x07\n```\n# d\n~~~"


def test_a_session_goes_with_its_subagents_and_all_go_together(run, db, tmp_path):
    say(db, db.create_session(session_id="first").id, "Café")
    db.create_session(session_id="helper", spawned_by="first", hidden=True)
    db.create_session(session_id="other")
    path = tmp_path / "out.jsonl"

    assert run.json("export", "fir", "-o", path) == {"path": str(path), "sessions": 2}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert run("export", "first").stdout_bytes == path.read_bytes()

    assert run("export", "--all", "-o", path).stdout == f"Exported 3 sessions to {path}.\n"
    assert run.json("--namespace", "copy", "import", path)["new_sessions"] == 3
    assert run("--namespace", "copy", "export", "--all").stdout_bytes == path.read_bytes()


def test_chat_messages_are_the_live_view_or_the_log_and_import_again(run, db, tmp_path):
    db.create_session(session_id="s")
    db.append_messages("s", [user("Hi"), assistant("Hello"), user("Popped")])
    db.pop_message("s")

    def exported(*options):
        return json.loads(run("export", "s", "--format", *options).stdout)["messages"]

    assert exported("openai") == [user("Hi"), assistant("Hello")]
    assert exported("anthropic", "--log")[2] == user([{"type": "text", "text": "Popped"}])
    run("export", "s", "--format", "anthropic", "-o", tmp_path / "chat.json")
    run("import", tmp_path / "chat.json")
    (copy,) = db.list_sessions(labels={"source": "chat"})
    assert contents(db, copy.id) == ["Hi", "Hello"]


def test_markdown_keeps_all_stored_text_as_text(run, db):
    db.create_session(session_id="s", title=MARKUP, labels={MARKUP: MARKUP})
    call = {"id": "1", "name": MARKUP, "arguments": MARKUP}
    result = {"role": "tool", "tool_name": MARKUP, "content": MARKUP}
    reply = assistant("", tool_calls=[call], metadata={"thinking": MARKUP})
    db.append_messages("s", [{"role": MARKUP, "content": MARKUP}, reply, result])

    text = run("export", "s", "--format", "markdown").stdout

    blocks = MarkdownIt().parse(text)
    spans = {span.type for block in blocks for span in block.children or ()}
    assert spans == {"text", "code_inline"}
    assert [block.tag for block in blocks if block.type == "heading_open"] == ["h1", *["h2"] * 3]
    shown = MARKUP.replace("\x1b", "\\x1b").replace("\x07", "\\x07") + "\n"
    assert [block.content for block in blocks if block.type == "fence"] == [shown] * 4


def test_mistakes_are_explained_and_leave_a_file_as_it_was(run, db, tmp_path):
    db.create_session(session_id="s")
    path = tmp_path / "kept"
    path.write_text("kept")

    assert "SESSION or --all" in run("export", status=2).stderr
    assert "no session 'x'" in run("export", "x", "-o", path, status=1).stderr
    assert "Cannot write" in run("export", "s", "-o", tmp_path / "no" / "file", status=1).stderr
    assert path.read_text() == "kept"


def test_half_an_emoji_is_exported_in_every_form_and_its_payload_comes_back(run, db, tmp_path):
    db.create_session(session_id="s")
    payload = rb'"ok \ud83d"'
    result = {"role": "tool", "tool_call_id": "c", "content": "ok \ud83d", "payload": payload}
    db.append_messages("s", [assistant("", tool_calls=[{"id": "c", "name": "run"}]), result])

    for form in ("jsonl", "openai", "anthropic", "markdown"):
        run("export", "s", "--format", form, "-o", tmp_path / form)
        assert "ok \ufffd" in (tmp_path / form).read_text("utf-8")

    run("--namespace", "copy", "import", tmp_path / "jsonl")
    _, message = run.json("--namespace", "copy", "show", "s")["messages"]
    assert message["payload"] == payload.decode()
