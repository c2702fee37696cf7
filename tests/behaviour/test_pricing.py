import sys

import sessiondb
from tests.support.helpers import fails

RATES = {"input": 5, "output": "25", "cache_write_5m": 6.25, "cache_write_1h": 10}
TABLE = {"Big": RATES}


def test_a_table_prices_each_kind_of_token_exactly(store, sid):
    db = store.connect(prices=TABLE)

    hour = db.record_usage(sid, model="big", cache_write_1h_tokens=344_139)
    with db.batch() as batch:
        minutes = batch.record_usage(sid, model="big-20260101", cache_write_5m_tokens=1_000_000)
        given = batch.record_usage(sid, model="big", input_tokens=9, cost_usd=0)

    assert (hour.usage.cost_nano_usd, hour.usage.cost_usd) == (3_441_390_000, 3.44139)
    assert (minutes.result().usage.cost_usd, given.result().usage.cost_nano_usd) == (6.25, 0)


def test_what_the_table_does_not_cover_is_unpriced(store, sid):
    db = store.connect(prices=TABLE)

    for model, kind in [("other", "input"), ("big-mini", "input"), ("big", "cache_read")]:
        usage = db.record_usage(sid, model=model, **{f"{kind}_tokens": 10}).usage
        assert (usage.unpriced_calls, usage.HasField("cost_usd")) == (1, False)
    for tokens in (-1, 2**63 - 1):
        with fails(sessiondb.InvalidArgument, match="input_tokens"):
            db.record_usage(sid, model="big", input_tokens=tokens)


def test_genai_prices_comes_after_the_table(store, sid):
    db = store.connect(prices=[{"claude-haiku-4-5": {"input": 7}}, "genai-prices"])

    def price(model, **tokens):
        return db.record_usage(sid, model=model, **tokens).usage

    each = ["input", "output", "cache_read", "cache_write_5m", "cache_write_1h"]
    million_of_each = {f"{kind}_tokens": 1_000_000 for kind in each}
    assert price("claude-opus-4-5", cache_write_1h_tokens=344_139).cost_usd == 3.44139
    assert price("claude-opus-4-5", **million_of_each).cost_usd == 5 + 25 + 0.5 + 6.25 + 10
    assert price("claude-haiku-4-5", input_tokens=1_000_000).cost_usd == 7
    assert price("no-such-model", input_tokens=1).unpriced_calls == 1


def test_bad_prices_are_refused_before_a_store_is_made(tmp_path, monkeypatch):
    rates = [3, {"inptu": 1}, {"input": -1}, {"input": float("nan")}, {"input": None}]
    for prices in ["cheap", *({"m": each} for each in rates)]:
        with fails(sessiondb.InvalidArgument, match="prices"):
            sessiondb.connect(tmp_path / "store", prices=prices)
    monkeypatch.setitem(sys.modules, "genai_prices", None)
    with fails(sessiondb.FailedPrecondition, "EXTRA_NOT_INSTALLED", match="pip install"):
        sessiondb.connect(tmp_path / "store", prices="genai-prices")
    assert list(tmp_path.iterdir()) == []


def price_of_a_million(db, model, kind="input", **more):
    usage = db.record_usage("s", model=model, **{f"{kind}_tokens": 100_000}, **more).usage
    return None if usage.unpriced_calls else round(usage.cost_usd * 10, 6)


def test_a_table_finds_a_model_behind_its_prefixes_and_prefers_the_exact_name(embedded):
    table = {"claude-sonnet-4-5": 3, "gpt-5": 1, "azure/gpt-5": 2, "llama3": 9}
    db = embedded.connect(prices={model: {"input": rate} for model, rate in table.items()})
    db.create_session(session_id="s")
    expected = {
        "anthropic/claude-sonnet-4-5": 3,
        "anthropic:claude-sonnet-4-5": 3,
        "us.anthropic.claude-sonnet-4-5-20250929-v1:0": 3,
        "bedrock/converse/anthropic.claude-sonnet-4-5-20250929-v1:0": 3,
        "vertex_ai/claude-sonnet-4-5@20250929": 3,
        "openai/gpt-5": 1,
        "litellm/azure/gpt-5-2025-08-07": 2,
        "openai/gpt-5-pro": None,
        "openai/gpt-5:free": None,
        "ft:gpt-5:acme::1": None,
        "llama3:70b": None,
    }

    assert {model: price_of_a_million(db, model) for model in expected} == expected


def test_genai_prices_goes_by_the_provider_in_a_prefix(embedded):
    db = embedded.connect(prices="genai-prices")
    db.create_session(session_id="s")
    regional = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
    expected = {
        "anthropic/claude-sonnet-4-5": 3,
        "anthropic/claude-sonnet-4.5": 3,
        "openrouter/anthropic/claude-sonnet-4.5": 3,
        "vertex_ai/claude-sonnet-4-5@20250929": 3,
        "global.anthropic.claude-sonnet-4-5-20250929-v1:0": 3,
        regional: 3.3,
        f"bedrock/{regional}": 3.3,
        f"arn:aws:bedrock:us-east-1:1:inference-profile/{regional}": 3.3,
        "amazon.nova-pro-v1:0": 0.8,
        "openai/gpt-5": 1.25,
        "openai:gpt-5": 1.25,
        "openai:o3-mini": 1.1,
        "litellm/azure/gpt-5": 1.25,
        "models/gemini-2.5-flash": 0.3,
        "gemini/gemini-2.5-flash": 0.3,
        "projects/p/locations/l/publishers/google/models/gemini-2.5-flash": 0.3,
        "ollama/deepseek-chat": None,
        "ft:gpt-4o-mini-2024-07-18:acme::1": None,
    }

    assert {model: price_of_a_million(db, model) for model in expected} == expected


def test_genai_prices_gives_a_tiers_price_or_none(embedded):
    db = embedded.connect(prices="genai-prices")
    db.create_session(session_id="s")
    expected = {
        ("gpt-5", "default"): 1.25,
        ("gpt-5", "flex"): 0.625,
        ("gpt-5", "priority"): 2.5,
        ("gpt-5", "scale"): None,
        ("azure/gpt-5", "flex"): None,
        ("claude-opus-4-5", "batch"): 2.5,
        ("claude-opus-4-5", "priority"): None,
        ("claude-opus-4-5", "fast"): None,
        ("claude-opus-5", "fast"): 10,
    }

    found = {key: price_of_a_million(db, key[0], service_tier=key[1]) for key in expected}

    assert found == expected
    assert price_of_a_million(db, "gpt-5", "cache_write_1h") is None
