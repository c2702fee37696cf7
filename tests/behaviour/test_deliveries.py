import sessiondb
from sessiondb import types
from sessiondb.types import CONFIDENCE_HIGH as HIGH
from sessiondb.types import CONFIDENCE_LOW as LOW
from sessiondb.types import CONFIDENCE_MEDIUM as MEDIUM
from tests.support.helpers import fails, say

# With 500 tokens gone by, these windows give high, medium and low confidence.
WINDOWS = (10_000, 1000, 500)


def symbol(key, content_hash, start, end):
    return {"key": key, "hash": content_hash, "start_byte": start, "end_byte": end}


def name_of(decision):
    return types.DeliveryStrategy.Name(decision.strategy).removeprefix("DELIVERY_STRATEGY_").lower()


def test_confidence_falls_as_the_window_goes_by(client):
    for since, window, expected in [
        (0, 0, LOW),
        (100, -1, LOW),
        (299, 1000, HIGH),
        (-5, 1000, HIGH),
        (300, 1000, MEDIUM),
        (699, 1000, MEDIUM),
        (700, 1000, LOW),
    ]:
        assert client.estimate_confidence(since, context_window=window).confidence == expected
    for window, models in {
        200_000: [" ", " Claude-Opus "],
        1_000_000: ["gemini-1.5-pro", "gemini-2.5"],
        128_000: ["gemini-pro", "gpt-4o", "o1", "o3", "llama"],
        16_000: ["GPT-3.5"],
    }.items():
        for model in models:
            assert client.estimate_confidence(0, model=model).context_window == window


def test_a_file_ages_by_the_ledger_or_by_the_context(client, sid):
    def confidence(path, **options):
        return client.decide_delivery(sid, path, "h", 400, **options).confidence

    client.record_delivery(
        sid, "a", "h", "full_fresh", delivered_tokens=40_000, context_used=20_000
    )
    client.record_savings(sid, "other", delivered_tokens=10_000)
    for used, expected in [(0, HIGH), (60_000, MEDIUM), (10_000, LOW)]:
        assert confidence("a", context_window=100_000, context_used=used) == expected

    client.record_savings(sid, "other", delivered_tokens=99_500)
    late = client.record_delivery(sid, "b", "h", "full_fresh", delivered_tokens=500)
    assert (late.token_distance_at_send, confidence("b"), confidence("c")) == (150_000, HIGH, LOW)
    assert client.track_file(sid, "c", "h").token_distance_at_send == 150_000


def test_only_a_compaction_after_the_sending_lowers_confidence(client, sid):
    def send_and_ask(between):
        client.record_delivery(sid, "a", "h", "full_fresh", delivered_tokens=1)
        between()
        return client.decide_delivery(sid, "a", "h", 400).confidence

    say(client, sid, *"abcdefgh")
    for shrink in (
        lambda: client.save_snapshot(sid, summary="So far"),
        lambda: client.compact(sid, keep_recent=2),
        lambda: client.update_live_state(sid, compaction_count_delta=1),
    ):
        assert send_and_ask(shrink) == LOW
        assert send_and_ask(lambda: client.update_live_state(sid, message_count_delta=1)) == HIGH


def test_the_window_that_the_agent_reported_comes_before_its_models(client, sid):
    client.track_file(sid, "a", "h")
    client.record_savings(sid, "other", delivered_tokens=500)
    client.update_live_state(sid, max_context_tokens=1000)

    assert client.decide_delivery(sid, "a", "h", 400, model="claude").confidence == MEDIUM
    assert client.decide_delivery(sid, "a", "h", 400, context_window=10_000).confidence == HIGH


def test_every_cell_of_the_decision_table(client, sid):
    sent = {"content_hash": "h", "symbol_hashes": {"f": "1"}}
    files = [{"path": str(n), "access_count": n, **sent} for n in (1, 2, 3)]
    graphs = [{"path": f"graph://{n}", "access_count": n, **sent} for n in (1, 2)]
    client.import_tracker(sid, files + graphs)
    client.record_savings(sid, "other", delivered_tokens=500)

    def decide(path, content_hash, size=2400, **options):
        return [
            client.decide_delivery(sid, path, content_hash, size, context_window=each, **options)
            for each in WINDOWS
        ]

    def row(*arguments, **options):
        return " ".join(map(name_of, decide(*arguments, **options)))

    assert row("new", "h") == row("1", "changed") == "full_fresh full_fresh full_fresh"
    delta = row("1", "changed", symbols=[symbol("f", "1", 0, 200)])
    assert delta == "semantic_delta semantic_delta full_fresh"
    assert row("1", "h") == row("graph://1", "h") == "sha_pointer sha_pointer full_fresh"
    assert row("2", "h") == "sha_pointer session_signature full_fresh"
    assert row("3", "h") == "sha_pointer escalated_full escalated_full"
    assert row("graph://2", "h") == "sha_pointer full_fresh full_fresh"
    assert row("graph://1", "h", 2399) == "full_fresh full_fresh full_fresh"
    assert row("2", "h", 8, signature_bytes=12) == "full_fresh full_fresh full_fresh"
    assert [each.symbol_form for each in decide("1", "h")] == [
        types.SYMBOL_FORM_REFERENCE,
        types.SYMBOL_FORM_SIGNATURE,
        types.SYMBOL_FORM_FULL,
    ]
    assert [decide("1", "h", size)[0].original_tokens for size in (0, 1, 11)] == [0, 1, 2]


def test_a_chain_of_pointers_still_ages(client, sid):
    def read(tokens):
        decision = client.decide_delivery(sid, "a.py", "0123456789", 400, context_window=1000)
        amounts = {"original_tokens": decision.original_tokens, "delivered_tokens": tokens}
        file = client.record_delivery(sid, "a.py", "0123456789", decision.strategy, **amounts)
        return file.disclosure_level, file.token_distance_at_send, decision.pointer

    assert read(100) == ("full-fresh", 100, "")
    assert read(10) == ("sha-pointer", 100, "[a.py unchanged, 01234567, sent 1x]")
    assert client.get_savings(sid).total_delivered_tokens == 110
    client.record_savings(sid, "other", delivered_tokens=400)
    assert read(20) == ("session-signature", 100, "")


def test_a_delta_must_be_sound_and_smaller(client, sid):
    f, g = symbol("f", "1", 0, 200), symbol("g", "2", 200, 400)
    twins = [symbol("twin", "3", 0, 100), symbol("twin", "3", 100, 200)]
    first = client.record_delivery(
        sid, "a", "h1", "full_fresh", symbols=[f, g, *twins], delivered_tokens=100, context_used=7
    )
    assert first.symbol_hashes == {"f": "1", "g": "2"}

    def unchanged(*symbols, **options):
        decision = client.decide_delivery(sid, "a", "h2", 400, symbols=symbols, **options)
        assert name_of(decision) == (
            "semantic_delta" if decision.unchanged_symbols else "full_fresh"
        )
        return decision.unchanged_symbols

    edited = {**g, "hash": "new"}
    assert (unchanged(g, f), unchanged(f, edited)) == (["f", "g"], ["f"])
    assert unchanged(edited) == unchanged(f, f) == unchanged(f, pointer_bytes=200) == []
    assert unchanged(f, {**g, "start_byte": 199}) == unchanged(f, {**g, "end_byte": 401}) == []

    after = client.record_delivery(
        sid, "a", "h2", "semantic_delta", symbols=[f, edited], delivered_tokens=60, context_used=99
    )
    assert (after.content_hash, after.symbol_hashes["g"]) == ("h2", "new")
    assert (after.token_distance_at_send, after.context_used_at_send) == (100, 7)


def test_content_that_was_not_all_sent_goes_in_the_ledger_only(client, sid):
    client.record_delivery(sid, "a", "h", "full_fresh", delivered_tokens=50_000, partial=True)
    client.record_delivery(sid, "b", "h", "sha_pointer", delivered_tokens=10)
    for strategy in (0, 9):
        with fails(sessiondb.InvalidArgument, match="strategy"):
            client.record_delivery(sid, "a", "h", strategy)

    assert client.get_savings(sid).total_delivered_tokens == 50_010
    assert client.get_tracker(sid).file_count == 0


def test_no_pointer_refers_to_a_transcript_that_was_cleared_or_rewritten(client, sid):
    for empty in (client.clear_messages, lambda sid: client.rewrite_messages(sid, [])):
        client.append_messages(sid, [{"role": "tool", "content": "The file"}])
        client.record_delivery(sid, "a", "h", "full_fresh", delivered_tokens=1)
        assert client.decide_delivery(sid, "a", "h", 400).pointer

        empty(sid)

        decision = client.decide_delivery(sid, "a", "h", 400)
        assert (decision.confidence, decision.pointer) == (LOW, "")
