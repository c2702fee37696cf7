"""Real transcripts, against counts that were made independently."""

import json

from tests.importers.transcripts import load, revision, sessions
from tests.support.stores import Store

KINDS = ("input", "output", "cache_read", "cache_creation")
# Each of these has usage, and is small.
OVER_GRPC = ("claude-code/image-result/", "codex/rollout-2026-08")


def assert_imports_as_expected(db, path, expected):
    assert load(db, path) == [], path
    stats, before = db.get_stats(), revision(db)
    tokens = {kind: getattr(stats.tokens, kind) for kind in KINDS}
    assert (tokens if stats.HasField("tokens") else None) == expected["tokens"], path
    counts = (stats.tool_calls, stats.tool_results)
    assert counts == (expected["tool_calls"], expected["tool_results"]), path
    assert sum(row.calls for row in db.list_tool_profiles()) == expected["tool_calls"], path
    assert stats.sessions == expected.get("conversations", stats.sessions), path
    if b'"ai-title"' not in path.read_bytes():
        prompt = " ".join((expected["first_prompt_40"] or "").split())
        assert any(each.title.startswith(prompt) for each in sessions(db)), path

    assert (load(db, path), revision(db)) == ([], before), path


def references(samples):
    expected = json.loads((samples / "expected.json").read_text())
    # The reference leaves out two calls of a subagent, which only its `progress` lines have.
    (name,) = (each for each in expected if "long-compacted" in each)
    for kind, count in zip(KINDS, (9, 2, 12_118, 22_041), strict=True):
        expected[name]["tokens"][kind] += count
    return expected


def test_each_sample_gives_its_counts_and_a_second_import_changes_nothing(samples, embedded):
    expected = references(samples)
    assert {each["format"] for each in expected.values()} == {"chat", "claude-code", "codex"}

    for number, name in enumerate(expected):
        db = embedded.connect(namespace=f"sample-{number}")
        assert_imports_as_expected(db, samples / name, expected[name])


def test_the_same_holds_over_grpc(samples, tmp_path, clock, loop):
    expected = references(samples)
    store = Store(tmp_path / "store", "grpc", clock, loop)
    try:
        for number, start in enumerate(OVER_GRPC):
            (name,) = (each for each in expected if each.startswith(start))
            db = store.connect(namespace=f"sample-{number}")
            assert_imports_as_expected(db, samples / name, expected[name])
    finally:
        store.check_and_close()
