"""Real transcripts, against counts that were made independently."""

import json

import pytest

import sessiondb
from tests.importers.transcripts import load, revision, sessions
from tests.support.processes import sidecar


@pytest.fixture(params=["embedded", "sidecar"])
def target(request, samples, short_path):
    if request.param == "embedded":
        yield short_path / "store"
    else:
        with sidecar(short_path / "store") as server:
            yield server.target


def test_each_sample_gives_its_counts_and_a_second_import_changes_nothing(samples, target):
    references = json.loads((samples / "expected.json").read_text())
    readable = {k: v for k, v in references.items() if v["format"] in ("claude-code", "chat")}
    assert readable

    for number, (name, expected) in enumerate(readable.items()):
        with sessiondb.connect(target, namespace=f"sample-{number}") as db:
            assert load(db, samples / name) == [], name
            stats, before = db.get_stats(), revision(db)
            counts = (stats.tool_calls, stats.tool_results)
            assert counts == (expected["tool_calls"], expected["tool_results"]), name
            assert stats.sessions == expected.get("conversations", stats.sessions), name
            if '"ai-title"' not in (samples / name).read_text():
                prompt = " ".join((expected["first_prompt_40"] or "").split())
                assert any(each.title.startswith(prompt) for each in sessions(db)), name

            assert load(db, samples / name) == [], name
            assert revision(db) == before, name
            assert db.check().fault_count == 0
