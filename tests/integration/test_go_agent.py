"""The Go client with other people's libraries: a provider's SDK, and OpenTelemetry."""

import re

import pytest

import sessiondb
from tests.integration.providers.mock_api import MockApi
from tests.integration.test_languages import GO, run

# The first run downloads and compiles both.
pytestmark = pytest.mark.timeout(900)

OUTSIDERS = GO / "internal/outsiders"
# Optimising the SDK would cost more than the rest of the test.
UNOPTIMISED = "-gcflags=github.com/anthropics/...=-N -l -dwarf=false"


class OneCall(MockApi):
    def _messages(self, request, number, signature):
        reply = super()._messages(request, number, signature)
        answer = {"content": [{"type": "text", "text": "3 degrees."}], "stop_reason": "end_turn"}
        return reply if number == 1 else reply | answer


def test_the_readmes_agent_runs(tmp_path):
    (source,) = re.findall(
        r"```go\n(package main.*?)```", (GO / "README.md").read_text(), re.DOTALL
    )
    (tmp_path / "main.go").write_text(source)
    run("go", "build", UNOPTIMISED, "-o", tmp_path / "agent", tmp_path / "main.go", cwd=OUTSIDERS)

    with OneCall() as model:
        variables = {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}
        said = run(tmp_path / "agent", cwd=tmp_path, **variables)
        model.shutdown()

    assert said == "4 items\n"
    _, (_, reply, result) = (request["messages"] for request in model.requests)
    assert [block["type"] for block in reply["content"]] == ["thinking", "text", "tool_use"]
    assert result["content"][0]["tool_use_id"] == "toolu_1"
    with sessiondb.connect(tmp_path / "state") as db:
        (session,) = db.list_sessions()
        assert db.get_cost(session.id).total_tokens == 220


def test_opentelemetry_sees_each_call():
    said = run("go", "test", "-count=1", "-vet=off", "-v", ".", cwd=OUTSIDERS)

    assert "--- PASS: TestOpenTelemetry" in said
