"""Each provider's and framework's own usage, given to `record_usage`."""

import json

import pytest

import sessiondb
from tests.support.helpers import fails

KINDS = ("input", "output", "cache_read", "cache_write_5m", "cache_write_1h")
RATES = {"input": 2, "output": 10, "cache_read": 0.2, "cache_write_5m": 2.5, "cache_write_1h": 4}
ANTHROPIC = {
    "input_tokens": 100,
    "output_tokens": 50,
    "cache_read_input_tokens": 600,
    "cache_creation_input_tokens": 300,
    "cache_creation": {"ephemeral_5m_input_tokens": 200, "ephemeral_1h_input_tokens": 100},
    "output_tokens_details": {"thinking_tokens": 40},
}
CHAT = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
RESPONSES = {"input_tokens": 1000, "output_tokens": 50, "total_tokens": 1050}
CAMEL = {"inputTokens": 1000, "outputTokens": 50, "totalTokens": 1050}
CACHE = {"cached_tokens": 600, "cache_write_tokens": 300}
GEMINI = {"promptTokenCount": 200, "candidatesTokenCount": 1000, "thoughtsTokenCount": 900}
READ_AND_WRITTEN = {"cacheReadInputTokens": 600, "cacheWriteInputTokens": 300}

# The format, the usage or the response, and the five counts.
READINGS = [
    ("anthropic", ANTHROPIC, (100, 50, 600, 200, 100)),
    ("anthropic", {"output_tokens": 9, "input_tokens": None}, (0, 9, 0, 0, 0)),
    (
        "anthropic",
        {"type": "message_start", "message": {"usage": ANTHROPIC}},
        (100, 50, 600, 200, 100),
    ),
    (
        "langchain",
        {"generations": [[{"message": {"usage_metadata": RESPONSES}}]]},
        (1000, 50, 0, 0, 0),
    ),
    (
        "openai_responses",
        {"input_tokens": 1000, "cache_read_tokens": 600, "cache_write_tokens": 300},
        (100, 0, 600, 300, 0),
    ),
    ("openai_chat", CHAT | {"prompt_tokens_details": CACHE}, (100, 50, 600, 300, 0)),
    (
        "openai_chat",
        CHAT | {"completion_tokens_details": {"reasoning_tokens": 40}},
        (1000, 50, 0, 0, 0),
    ),
    # xAI leaves reasoning out of the completion, and Gemini's endpoint has it only in the total.
    (
        "openai_chat",
        CHAT | {"total_tokens": 1450, "completion_tokens_details": {"reasoning_tokens": 400}},
        (1000, 450, 0, 0, 0),
    ),
    ("openai_chat", CHAT | {"total_tokens": 1450}, (1000, 450, 0, 0, 0)),
    ("openai_chat", CHAT | {"prompt_cache_hit_tokens": 600}, (400, 50, 600, 0, 0)),
    (
        "openai_chat",
        CHAT | {"cache_read_input_tokens": 600, "cache_creation_input_tokens": 300},
        (100, 50, 600, 300, 0),
    ),
    (
        "openai_chat",
        CHAT | {"total_tokens": 1650, "cache_read_input_tokens": 600},
        (1000, 50, 600, 0, 0),
    ),
    ("openai_responses", RESPONSES | {"input_tokens_details": CACHE}, (100, 50, 600, 300, 0)),
    (
        "openai_responses",
        RESPONSES
        | {
            "input_tokens_details": CACHE
            | {"cache_write_tokens_details": {"ttl_12h_tokens": 100, "ttl_30m_tokens": 200}}
        },
        (100, 50, 600, 200, 100),
    ),
    (
        "openai_responses",
        RESPONSES | {"input_token_details": {"cached_tokens": 600, "audio_tokens": 700}},
        (400, 50, 600, 0, 0),
    ),
    ("openai_responses", RESPONSES | {"cached_input_tokens": 600}, (400, 50, 600, 0, 0)),
    ("gemini", GEMINI | {"totalTokenCount": 2100}, (200, 1900, 0, 0, 0)),
    ("gemini", GEMINI, (200, 1900, 0, 0, 0)),
    # ADK through LiteLLM, where the output includes the thoughts.
    ("gemini", GEMINI | {"totalTokenCount": 1200}, (200, 1000, 0, 0, 0)),
    (
        "gemini",
        {
            "prompt_token_count": 900,
            "cached_content_token_count": 600,
            "tool_use_prompt_token_count": 100,
            "response_token_count": 50,
            "total_token_count": 1050,
        },
        (400, 50, 600, 0, 0),
    ),
    (
        "gemini",
        {"promptTokenCount": 10, "cachedContentTokenCount": 600, "totalTokenCount": 10},
        (10, 0, 0, 0, 0),
    ),
    (
        "gemini",
        {"usage_metadata": {"prompt_token_count": 1000}, "cache_creation_token_count": 300},
        (700, 0, 0, 300, 0),
    ),
    (
        "bedrock",
        CAMEL
        | READ_AND_WRITTEN
        | {
            "totalTokens": 1950,
            "cacheDetails": [{"ttl": "1h", "inputTokens": 100}, {"ttl": "5m", "inputTokens": 200}],
        },
        (1000, 50, 600, 200, 100),
    ),
    # Strands, with a provider whose input includes the cache.
    ("bedrock", CAMEL | READ_AND_WRITTEN, (100, 50, 600, 300, 0)),
    (
        "ai_sdk",
        CAMEL | {"inputTokenDetails": {"cacheReadTokens": 600, "cacheWriteTokens": 300}},
        (100, 50, 600, 300, 0),
    ),
    ("ai_sdk", CAMEL | {"inputTokenDetails": {}, "raw": ANTHROPIC}, (100, 50, 600, 200, 100)),
    (
        "ai_sdk",
        CAMEL | {"cachedInputTokens": 600, "reasoningTokens": 400, "totalTokens": 1450},
        (400, 450, 600, 0, 0),
    ),
    (
        "ai_sdk",
        {
            "usage": CAMEL | {"cachedInputTokens": 600},
            "providerMetadata": {"anthropic": {"cacheCreationInputTokens": 300}},
        },
        (1000, 50, 600, 300, 0),
    ),
    ("ai_sdk", {"promptTokens": 1000, "completionTokens": 50}, (1000, 50, 0, 0, 0)),
    (
        "langchain",
        RESPONSES
        | {
            "input_token_details": {
                "cache_read": 600,
                "cache_creation": 0,
                "ephemeral_5m_input_tokens": 200,
                "ephemeral_1h_input_tokens": 100,
            }
        },
        (100, 50, 600, 200, 100),
    ),
    (
        "langchain",
        RESPONSES
        | {
            "input_token_details": {"flex": 400, "flex_cache_read": 600, "flex_cache_creation": 300}
        },
        (100, 50, 600, 300, 0),
    ),
    (
        "langchain",
        {
            "type": "ai",
            "data": {"usage_metadata": RESPONSES, "response_metadata": {"usage": ANTHROPIC}},
        },
        (100, 50, 600, 200, 100),
    ),
]

# A response, and the tier that it names.
TIERS = [
    (
        {
            "usage": ANTHROPIC
            | {"service_tier": "standard", "speed": "standard", "inference_geo": "global"}
        },
        "",
    ),
    ({"usage": ANTHROPIC | {"speed": "fast"}}, "fast"),
    ({"usage": ANTHROPIC | {"service_tier": "batch"}}, "batch"),
    ({"usage": ANTHROPIC | {"service_tier": "batch", "inference_geo": "us"}}, "us+batch"),
    ({"usage": CHAT, "service_tier": "default"}, ""),
    ({"usage": CHAT, "service_tier": "flex"}, "flex"),
    ({"custom_id": "1", "response": {"body": {"usage": CHAT, "service_tier": "default"}}}, "batch"),
    ({"usageMetadata": GEMINI | {"trafficType": "ON_DEMAND"}}, ""),
    ({"usageMetadata": GEMINI | {"trafficType": "ON_DEMAND_PRIORITY"}}, "priority"),
    ({"usageMetadata": GEMINI | {"serviceTier": "flex"}}, "flex"),
    ({"usage": CAMEL, "serviceTier": {"type": "reserved"}}, "reserved"),
    ({"usage": CAMEL, "performanceConfig": {"latency": "optimized"}}, "optimized"),
    ({"usage": CAMEL, "providerMetadata": {"openai": {"serviceTier": "flex"}}}, "flex"),
    ({"usage_metadata": RESPONSES | {"input_token_details": {"priority": 1000}}}, "priority"),
    (
        {
            "usage_metadata": RESPONSES,
            "response_metadata": {"usage": ANTHROPIC | {"speed": "fast"}},
        },
        "fast",
    ),
]


def counts(usage):
    return tuple(getattr(usage, f"{kind}_tokens") for kind in KINDS)


def session_of(store, **options):
    db = store.connect(**options)
    db.create_session(session_id="s", exist_ok=True)
    return db


def test_each_format_is_read_into_counts_that_do_not_overlap(embedded):
    db = session_of(embedded)

    with db.batch() as batch:
        named = [batch.record_usage("s", usage=given, format=name) for name, given, _ in READINGS]
        unnamed = [batch.record_usage("s", usage=given) for _, given, _ in READINGS]

    for answers in (named, unnamed):
        assert [counts(each.result().usage) for each in answers] == [row[2] for row in READINGS]


@pytest.mark.parametrize(("response", "tier"), TIERS)
def test_a_tier_has_its_own_rates_or_no_price(embedded, response, tier):
    standard = session_of(embedded, prices={"m": RATES})
    doubled = {kind: rate * 2 for kind, rate in RATES.items()}
    tiered = session_of(embedded, prices={"m": RATES | {"tiers": {tier or "other": doubled}}})

    plain = standard.record_usage("s", usage=response, model="m").usage
    priced = tiered.record_usage("s", usage=response, model="m").usage

    at_standard_rates = sum(n * rate for n, rate in zip(counts(plain), RATES.values(), strict=True))
    assert plain.unpriced_calls == bool(tier)
    assert priced.cost_usd == pytest.approx(at_standard_rates * (2 if tier else 1) / 1e6)


def test_a_whole_response_names_its_call_and_is_counted_once(store):
    db = session_of(store, prices={"m": RATES})
    response = {"id": "msg_1", "model": "m-20260101", "content": [], "usage": ANTHROPIC}

    first = db.record_usage("s", usage=response, format="anthropic", request_id="r")
    retry = db.record_usage("s", usage=response, format="anthropic", request_id="r")
    again = db.record_usage("s", usage=json.dumps(response))

    assert (first == retry, again.changed, first.usage.cost_usd) == (True, False, 0.00172)
    (row,) = db.list_spend("call", session_id="s")
    assert (row.call_id, row.model, row.usage.calls) == ("msg_1", "m-20260101", 1)


def iteration(kind, input_tokens, output_tokens, **more):
    return {"type": kind, "input_tokens": input_tokens, "output_tokens": output_tokens, **more}


def test_a_compaction_counts_with_its_call_and_each_prompt_is_priced_by_its_own_length(embedded):
    db = session_of(embedded, prices="genai-prices")
    iterations = [iteration("compaction", 180_000, 3_500), iteration("message", 23_000, 1_000)]
    usage = {"input_tokens": 23_000, "output_tokens": 1_000, "iterations": iterations}

    counted = db.record_usage("s", usage=usage, model="claude-sonnet-4-5").usage

    assert (counted.calls, counted.input_tokens, counted.output_tokens) == (1, 203_000, 4_500)
    assert counted.cost_usd == (203_000 * 3 + 4_500 * 15) / 1e6


def test_a_nested_call_counts_under_its_own_model(store):
    db = session_of(store, prices={"m": RATES, "big": {"input": 20, "output": 100}})
    iterations = [
        iteration("message", 500, 0, model="big-declined"),
        iteration("message", 100, 10, model="m"),
        iteration("advisor_message", 1_000, 200, model="big"),
        iteration("fallback_message", 300, 40, model="m"),
    ]
    usage = {"input_tokens": 400, "output_tokens": 50, "iterations": iterations}

    for _ in range(2):
        answer = db.record_usage("s", usage={"id": "msg_1", "model": "m", "usage": usage})

    rows = {row.model: row.usage for row in db.list_spend("model")}
    assert {model: (row.total_tokens, row.cost_nano_usd) for model, row in rows.items()} == {
        "big": (1_200, 40_000_000),
        "big-declined": (500, 0),
        "m": (450, 1_300_000),
    }
    assert (answer.usage.calls, answer.usage.unpriced_calls) == (3, 1)


def test_each_step_of_a_run_is_a_call(embedded):
    db = session_of(embedded)
    steps = [{"usage": CAMEL, "response": {"id": f"r{n}", "modelId": "m"}} for n in range(2)]
    entries = [RESPONSES | {"input_tokens_details": {}}] * 2
    run = {"requests": 2, "input_tokens": 2000, "output_tokens": 100}

    db.record_usage("s", usage={"steps": steps, "totalUsage": CAMEL}, format="ai_sdk")
    db.record_usage(
        "s",
        usage=run | {"request_usage_entries": entries},
        format="openai_responses",
        call_id="run",
    )

    rows = db.list_spend("call", session_id="s")
    assert {row.call_id: row.usage.total_tokens for row in rows} == dict.fromkeys(
        ["r0", "r1", "run", "run/1"], 1050
    )


def test_what_has_a_rate_of_its_own_is_never_priced_as_text(embedded):
    special = {"web_search": 10, "audio_input": 40, "image_output": 30, "cache_write_12h": 5}
    plain = session_of(embedded, prices={"m": RATES})
    full = session_of(embedded, prices={"m": RATES | special})
    lasting = {"cache_write_tokens": 1000, "cache_write_tokens_details": {"ttl_12h_tokens": 1000}}
    drawn = [{"modality": "IMAGE", "tokenCount": 1000}]

    for usage, dollars in [
        ({"input_tokens": 1000, "server_tool_use": {"web_search_requests": 2}}, 0.022),
        ({"prompt_tokens": 1000, "prompt_tokens_details": {"audio_tokens": 500}}, 0.021),
        ({"input_tokens": 1000, "input_tokens_details": lasting}, 0.005),
        ({"candidatesTokenCount": 1000, "candidatesTokensDetails": drawn}, 0.03),
    ]:
        assert plain.record_usage("s", usage=usage, model="m").usage.unpriced_calls == 1
        assert full.record_usage("s", usage=usage, model="m").usage.cost_usd == dollars


def test_a_given_cost_comes_before_the_providers_and_that_before_any_price(embedded):
    db = session_of(embedded, prices={"m": RATES})
    billed = CHAT | {"cost": 0.5}

    def cost(usage, **more):
        return db.record_usage("s", usage=usage, model="m", **more).usage.cost_usd

    assert (cost(billed, cost_usd=1), cost(billed)) == (1, 0.5)
    assert cost(billed | {"is_byok": True}) == 0.0025


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"usage": ANTHROPIC, "format": "openai_responses"}, "those of anthropic"),
        ({"usage": ANTHROPIC, "format": "claude"}, "Use one of: openai_chat"),
        ({"usage": {"tokens": 5}}, "no count of tokens"),
        ({"usage": [ANTHROPIC]}, "an object was expected"),
        ({"usage": "{"}, "not JSON"),
        ({"usage": {"input_tokens": -1}}, "input_tokens is not a whole number"),
        ({"usage": {"prompt_tokens": "12"}}, "prompt_tokens is not a whole number"),
        ({"usage": CHAT | {"cost": -1}}, "cost is not from 0"),
        ({"usage": ANTHROPIC, "input_tokens": 1}, "exclude each other"),
        ({"format": "anthropic"}, "usage is missing"),
    ],
)
def test_usage_that_cannot_be_read_is_refused(embedded, arguments, said):
    db = session_of(embedded, prices={"m": RATES})

    with fails(sessiondb.InvalidArgument, match=said):
        db.record_usage("s", model="m", **arguments)

    assert db.get_cost("s").own.calls == 0


def test_real_responses_add_up_to_their_own_totals(embedded, samples):
    db = session_of(embedded, prices="genai-prices")
    paths = sorted(samples.parent.glob("providers/*/*.response.json"))

    for path in paths:
        response = json.loads(path.read_text())
        usage = response.get("usage") or response["usageMetadata"]
        counted = db.record_usage("s", usage=response, format=path.parent.name).usage
        total = next((n for key, n in usage.items() if key.startswith("total")), None)
        total = total or sum(n for key, n in usage.items() if key.endswith("_tokens"))
        is_model_named = path.parent.name != "bedrock"
        assert (counted.total_tokens, counted.cost_usd > 0) == (total, is_model_named), path.name
    assert paths
