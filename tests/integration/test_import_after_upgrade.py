"""Importing again puts right what the first release made of today's files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import sessiondb
from sessiondb._transfer import ProblemKind
from tests.importers.test_codex_lineage import Codex
from tests.importers.test_histories import OPUS, assert_claude_code_is_exact, assert_codex_is_exact
from tests.importers.transcripts import load, revision, sessions

FIRST_RELEASE = "92eb1d2"
PACKAGES = ("client", "engine", "proto/python", "service")
IMPORT = "from sessiondb_service.cli.main import main; main()"
FOLDERS = (
    "codex-0.177",
    "claude-code-2.1.358",
    "bedrock-converse",
    "vercel-ai",
    "openai-responses",
)


@pytest.fixture
def sources(samples, tmp_path):
    if not (histories := samples.parent / "histories").is_dir():
        pytest.skip("the third-party histories are not beside the checkout")
    # The fork repeats a prompt that it inherits, so that the two were given one id.
    codex = Codex(tmp_path / "sessions")
    codex.turn(codex.start(), "Again")
    fork = codex.start(codex.threads[0], 1)
    for text in ("Other", "Again"):
        codex.turn(fork, text)
    claude = samples / "claude-code" / "long-compacted"
    return [*(histories / name for name in FOLDERS), claude, codex.folder]


@pytest.fixture
def old(sources, tmp_path):
    command = ["git", "archive", FIRST_RELEASE, *PACKAGES]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip("the checkout lacks the first release's commit")
    subprocess.run(["tar", "-x"], cwd=tmp_path, input=archive.stdout, check=True)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(PACKAGES)}
    command = [sys.executable, "-c", IMPORT, "--db", "store", "import", *sources]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "new sessions" in done.stdout, done.stderr
    with sessiondb.connect(tmp_path / "store") as db:
        yield db
        assert not list(db.check().faults)


def outline(db):
    def said(session, view):
        messages = db.list_messages(session.id, view=view)
        return [(m.role, m.content, len(m.tool_calls), "injected" in m.metadata) for m in messages]

    def calls(session):
        rows = db.list_spend("call", session_id=session.id)
        return [(row.call_id, row.usage.total_tokens) for row in rows]

    return {s.id: (s.title, said(s, "live"), said(s, "log"), calls(s)) for s in sessions(db)}


def test_the_store_becomes_what_a_new_import_makes(old, sources, tmp_path):
    assert load(old, *sources, prices=OPUS) == []

    with sessiondb.connect(tmp_path / "new") as new:
        load(new, *sources, prices=OPUS)
        assert outline(old) == outline(new)
    before = revision(old)
    assert (load(old, *sources, prices=OPUS, reread=True), revision(old)) == ([], before)
    for made_up in (each for each in sessions(old) if each.id.startswith("0000")):
        old.delete_session(made_up.id)
    assert_codex_is_exact(old)
    assert_claude_code_is_exact(old)


def test_a_session_that_was_edited_is_reported_and_left(old, sources):
    edited = [each.id for each in sessions(old) if each.id.endswith(("773c5a5", "134a8f0"))]
    for session_id in edited:
        old.append_messages(session_id, [{"role": "user", "content": "Mine"}])
    before = [list(old.list_messages(each)) for each in edited]

    notes = load(old, *sources)

    assert [note.kind for note in notes] == [ProblemKind.NOTE] * 2
    assert all(any(each in note.message for note in notes) for each in edited)
    assert [list(old.list_messages(each)) for each in edited] == before
