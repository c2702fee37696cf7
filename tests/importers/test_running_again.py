import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from sessiondb._transfer import Listener, import_paths
from sessiondb._transfer.importing import writer
from tests.importers.transcripts import (
    as_lines,
    line,
    load,
    revision,
    snapshot,
    tool_result,
    tool_use,
    write_lines,
)
from tests.support.helpers import assistant, contents, user


def reply(output):
    return {"id": "m", "model": "big", "usage": {"input_tokens": 100, "output_tokens": output}}


TRANSCRIPT = [
    {"type": "summary", "summary": "A summary", "leafUuid": "4"},
    {"type": "attachment", "sessionId": "s1", "attachment": {"type": "skill_listing"}},
    line("user", "1", "Café?", 1, cwd="/app"),
    line("assistant", "2", [tool_use("t", "Task", prompt="Go")], 2, message=reply(9)),
    line("user", "3", "Go", 3, isSidechain=True),
    line("user", "4", [tool_result("t", "Gone")], 4, gitBranch="fix"),
    {"type": "ai-title", "aiTitle": "Generated", "sessionId": "s1"},
    line("assistant", None, "Yes", 3, message=reply(159)),
    line("user", "5", "So far", 5, isCompactSummary=True),
]
CHAT = [
    {"role": "system", "content": "S"},
    user("Café?"),
    assistant("Yes", usage={"prompt_tokens": 5}, tool_calls=[{"id": "1", "name": "look"}]),
    {"role": "tool", "tool_call_id": "1", "content": "Good"},
]
THREE = [line("user", str(number), f"m{number}", number) for number in range(3)]


@pytest.mark.parametrize(
    "source",
    [
        as_lines(*TRANSCRIPT),
        as_lines(*CHAT),
        as_lines({"messages": CHAT}, {"messages": CHAT[:3]}),
        json.dumps(CHAT, indent=1),
        json.dumps({"messages": CHAT[1:], "system": "S"}, indent=1),
    ],
    ids=["claude-code", "messages", "conversations", "array", "object"],
)
def test_a_prefix_and_then_the_whole_equals_the_whole(embedded, db, file, source):
    whole = source.encode()
    file.write_bytes(whole)
    load(db, file)
    line_ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]

    for cut in {*line_ends, *range(0, len(whole), len(whole) // 9)}:
        grown = embedded.connect(namespace=f"cut-{cut}")
        file.write_bytes(whole[:cut])
        load(grown, file)
        file.write_bytes(whole)

        assert load(grown, file) == []
        assert snapshot(grown) == snapshot(db), cut


def test_the_size_of_commits_makes_no_difference(embedded, db, file, monkeypatch):
    load(db, write_lines(file, *TRANSCRIPT))
    monkeypatch.setattr(writer, "MAX_FINDINGS_PER_COMMIT", 1)
    piecemeal = embedded.connect(namespace="piecemeal")

    load(piecemeal, file)

    assert snapshot(piecemeal) == snapshot(db)


def test_nothing_new_writes_nothing(db, folder):
    whole = write_lines(folder / "whole", *TRANSCRIPT)
    older = write_lines(folder / "older", *TRANSCRIPT[:3])
    load(db, whole)
    before = revision(db)

    report = import_paths(db, [whole, older])

    assert (report.new_messages, report.known_messages, revision(db)) == (0, 7, before)


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda db: db.pop_message("s1"), ["m0"]),
        (lambda db: db.clear_messages("s1"), []),
        (lambda db: db.rewrite_messages("s1", [user("redacted")]), ["redacted"]),
    ],
    ids=["pop", "clear", "rewrite"],
)
def test_messages_that_the_user_removed_stay_out(db, file, edit, left):
    load(db, write_lines(file, *THREE[:2]))
    edit(db)

    load(db, write_lines(file, *THREE))

    assert contents(db, "s1") == [*left, "m2"]


def test_the_users_title_and_labels_stay(db, file):
    load(db, write_lines(file, *TRANSCRIPT[:3]))
    edited = db.update_session("s1", title="Mine", labels={"team": "core"})

    load(db, write_lines(file, *TRANSCRIPT))

    session = db.get_session("s1")
    assert (session.title, session.labels) == ("Mine", {"team": "core", "git_branch": "fix"})
    assert session.updated_at == edited.updated_at


def test_a_deleted_session_is_imported_afresh(db, file):
    load(db, write_lines(file, *THREE))
    db.delete_session("s1")

    load(db, file)

    assert contents(db, "s1") == ["m0", "m1", "m2"]


def test_an_interrupted_import_carries_on(db, file, monkeypatch):
    class Impatient(Listener):
        def on_progress(self, done_bytes, total_bytes):
            raise KeyboardInterrupt

    monkeypatch.setattr(writer, "MAX_BYTES_PER_COMMIT", 1)
    with pytest.raises(KeyboardInterrupt):
        import_paths(db, [write_lines(file, *THREE)], Impatient())
    assert contents(db, "s1") == ["m0"]

    load(db, file)

    assert (contents(db, "s1"), db.get_session("s1").title) == (["m0", "m1", "m2"], "m0")


def test_imports_at_the_same_time_store_each_message_once(db, file, monkeypatch):
    monkeypatch.setattr(writer, "MAX_FINDINGS_PER_COMMIT", 2)
    write_lines(file, *(line("user", str(number), str(number), number) for number in range(40)))

    with ThreadPoolExecutor() as pool:
        problems = list(pool.map(lambda _: load(db, file), range(4)))

    assert problems == [[]] * 4
    assert contents(db, "s1") == [str(number) for number in range(40)]
