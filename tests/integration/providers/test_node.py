"""Against what only npm has: the o200k_base tokenizer, and the AI SDK."""

from statistics import median

import pytest

from benchmarks.tokens import Tokenizer, ratios_by_kind, requests_of
from sessiondb._transfer.importing.run import import_paths
from tests.support.items import FORMATS, conversation, holding, text
from tools import npm

pytestmark = pytest.mark.skipif(not npm.has_node(), reason="Node and npm are not installed")

# The prompt that a model is given for each conversation. The SDK refuses one that is not valid.
PROMPTS = """
import { convertToModelMessages, generateText, validateUIMessages } from "ai";
import { MockLanguageModelV3 } from "ai/test";
const usage = { inputTokens: { total: 5 }, outputTokens: { total: 2 } };
const said = { content: [{ type: "text", text: "Hi" }], finishReason: { unified: "stop" }, usage };
answer = [];
for (let messages of given) {
  if (messages[0].parts) {
    messages = await convertToModelMessages(await validateUIMessages({ messages }));
  }
  const model = new MockLanguageModelV3({ doGenerate: { ...said, warnings: [] } });
  const result = await generateText({ model, messages });
  answer.push({ prompt: model.doGenerateCalls[0].prompt, result, response: result.response });
}
"""


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    return Tokenizer(tmp_path_factory.mktemp("tokenizer"))


def test_the_estimate_errs_high_on_code_json_base64_and_other_scripts(tokenizer):
    ratios = ratios_by_kind(tokenizer, 15)
    ratios.pop("Welsh, Irish, Afrikaans", None)  # The manual says that it is low for these.

    assert {kind: each for kind, each in ratios.items() if not 1 < median(each) < 2} == {}
    assert min(min(ratios[kind]) for kind in ("Go and TypeScript", "JSON", "Base64")) >= 1


def test_no_request_of_the_samples_is_over_its_budget(tokenizer, embedded, samples):
    db = embedded.connect()
    import_paths(db, [samples])

    measured = list(requests_of(tokenizer, db, ["anthropic", "openai_responses"]))

    filled = [each.real / each.budget for each in measured if each.is_truncated]
    assert [each for each in measured if each.real > each.budget] == []
    assert len(filled) > 40
    assert median(filled) >= 0.5


def test_the_ai_sdk_takes_our_requests_and_reads_ui_messages_as_we_do(embedded, tmp_path):
    db, step = embedded.connect(), {"type": "step-start"}
    tool = {"type": "tool-ls", "input": {"path": "."}}
    parts = [
        *(step, text("Hm", "reasoning") | {"providerMetadata": {"anthropic": {"signature": "s"}}}),
        tool | {"toolCallId": "a", "state": "output-available", "output": {"files": 2}},
        tool | {"toolCallId": "b", "state": "output-error", "errorText": "No"},
        *(
            step,
            tool
            | {
                "toolCallId": "c",
                "state": "output-available",
                "output": "x",
                "providerExecuted": True,
            },
        ),
        *({"type": "source-url", "sourceId": "1", "url": "https://example.com"}, text("Done")),
    ]
    ui = [
        {"id": "1", "role": "user", "parts": [text("U")]},
        {"id": "2", "role": "assistant", "parts": parts},
    ]
    sessions = [holding(db, conversation(name), name) for name in FORMATS if name != "ai_sdk"]
    sessions.append(holding(db, ui, "ai_sdk"))
    requests = [db.build_request(sid, "ai_sdk", 10_000)["messages"] for sid in sessions]
    npm.install(tmp_path, "ai@6", "zod@4")

    *foreign, ours, theirs = npm.run_script(tmp_path, PROMPTS, [*requests, ui])

    assert ours["prompt"] == theirs["prompt"]
    for each in foreign:
        assert [m["role"] for m in each["prompt"]] == ["user", "assistant", "tool", "assistant"]
    for key in ("result", "response"):
        (reply,) = db.list_items(holding(db, [ours[key]], "ai_sdk"), "ai_sdk")
        assert reply == {"role": "assistant", "content": [text("Hi")]}
