"""Files as people save them, damaged files, and files that are something else."""

import gzip
import json
import os
import tracemalloc

import pytest
import zstandard

from sessiondb._formats.chat import reader as chat
from sessiondb._formats.files import source
from sessiondb._transfer.importing import writer
from sessiondb_engine import limits
from tests.importers.transcripts import (
    as_lines,
    conversations,
    line,
    load,
    revision,
    sessions,
    write_lines,
)
from tests.support.helpers import contents, user

WORDS = ["Café 😀", "a\u2028b\x85c\0d"]
SOURCES = {
    "claude-code": as_lines(*(line("user", each[0], each) for each in WORDS)),
    "chat-lines": as_lines(*map(user, WORDS)),
    "chat-document": json.dumps(list(map(user, WORDS)), indent=2, ensure_ascii=False) + "\n",
}
WAYS_TO_SAVE = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "nul-padding": lambda text: f"\0\0\0\0{text}\0\0\0".encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "zstd": lambda text: zstandard.compress(text.encode()),
    "zstd-utf-16": lambda text: zstandard.compress(text.encode("utf-16")),
    "utf-32": lambda text: text.encode("utf-32"),
}


@pytest.mark.parametrize("text", SOURCES.values(), ids=SOURCES)
def test_the_way_a_file_was_saved_makes_no_difference(embedded, file, text):
    for way, save in WAYS_TO_SAVE.items():
        db = embedded.connect(namespace=way)
        file.write_bytes(save(text))

        assert (load(db, file), conversations(db)) == ([], [WORDS]), way


@pytest.mark.parametrize("text", SOURCES.values(), ids=SOURCES)
def test_another_encoding_is_named_and_not_guessed_at(db, file, text):
    file.write_bytes(text.encode().replace("é".encode(), b"\xe9"))

    (problem,) = load(db, file)

    assert "0xE9 is not UTF-8" in problem.message
    assert conversations(db) == [WORDS[1:]]


@pytest.mark.parametrize("make", [lambda word: line("user", word, word), user])
def test_damaged_lines_are_numbered_and_the_rest_arrives(db, file, make):
    stub = '{"type":"user","mess' + json.dumps(make("lost"))
    write_lines(file, stub, make("a"), "", "7", "[" * 100_000, make("b"))
    file.write_text(file.read_text() + '{"type":"us')

    problems = load(db, file)

    assert [(each.path, each.line) for each in problems] == [(file, n) for n in (1, 4, 5, 7)]
    assert "still being written" in problems[-1].message
    assert conversations(db) == [["a", "b"]]


@pytest.mark.parametrize("make", [lambda word: line("user", word[0], word), user])
def test_a_message_over_the_limit_is_left_out_alone(db, file, make, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGE_BYTES", 2_000)
    write_lines(file, make("a"), make("x" * 2_000), make("b"))
    load(db, file)
    before = revision(db)

    (problem,) = load(db, file)

    assert (problem.line, conversations(db), revision(db)) == (2, [["a", "b"]], before)
    assert "the limit is 2,000" in problem.message


def test_an_id_that_another_message_has_is_reported(db, file):
    db.create_session(session_id="s1", title="Mine")
    db.append_messages("s1", [user("mine", id="1")])

    (problem,) = load(db, write_lines(file, line("user", "1", "a"), line("user", "2", "b")))

    assert (problem.line, contents(db, "s1")) == (1, ["mine", "b"])
    assert db.get_session("s1").title == "Mine"


@pytest.mark.parametrize("text", ["", "\ufeff\n", "[]", '{"messages": []}', "[\n]"])
def test_an_empty_file_is_no_problem_and_no_session(db, file, text):
    file.write_text(text)

    assert (load(db, file), sessions(db)) == ([], [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'[{"type": "session_meta", "payload": {"id": "x"}}]', "Codex rollout that has been"),
        (gzip.compress(b"[]", mtime=0), "gzip"),
        (b'[{"type": "user", "parentUuid": null}]', "reformatted"),
        (b'```json\n[\n{"role": "user", "content": ""}\n]\n```', "code fence"),
        (b"# Notes\n", "it looks like"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "it looks like"),
        (b'[{"name": "Ada", "role": "admin"}]', "it looks like"),
        (b'{\n"messages": {"hello": "Hallo"}\n}', "it looks like"),
        (b"[\n{'role': 'user'}\n]", "line 2 is not valid JSON"),
    ],
    ids=range(9),
)
def test_other_files_are_skipped_with_the_reason(db, file, content, reason):
    file.write_bytes(content)

    (problem,) = load(db, file)

    assert (problem.kind, sessions(db)) == ("skipped", [])
    assert reason in problem.message


def test_a_folder_may_hold_loops_dead_links_pipes_and_the_store(db, tmp_path, folder):
    write_lines(folder / "deep" / "er" / "chat", user("Hi"))
    (folder / "loop").symlink_to(folder)
    (folder / "dead").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe")

    problems = {each.path.name: each for each in load(db, tmp_path)}

    assert conversations(db) == [["Hi"]]
    assert (problems["dead"].kind, problems["pipe"].kind) == ("damaged", "skipped")
    assert "database file" in problems["lock.mdb"].message


@pytest.mark.parametrize(
    "render",
    [
        lambda words: as_lines(*(line("user", each[:4], each) for each in words)),
        lambda words: json.dumps({"messages": list(map(user, words))}),
    ],
    ids=["lines", "document-on-one-line"],
)
def test_memory_does_not_grow_with_the_file(db, file, render, monkeypatch):
    monkeypatch.setattr(writer, "MAX_BYTES_PER_COMMIT", 200_000)
    monkeypatch.setattr(source, "_HEAD_CHARACTERS", 200_000)
    monkeypatch.setattr(chat, "_SPOOL_MEMORY_BYTES", 200_000)
    file.write_text(render([f"{number:04}" * 5_000 for number in range(500)]))

    tracemalloc.start()
    try:
        load(db, file)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert db.get_stats().messages == 500
    assert peak_bytes < file.stat().st_size / 3
