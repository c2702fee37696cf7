"""A model behind the APIs of Anthropic, OpenAI, Google and Bedrock, on a loopback port.

It reads a file whenever it is spoken to, thinks first, and answers 400 to a request that breaks a
documented rule, or that has reasoning which it did not write or is missing some that it did.
"""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise

from tests.support import api_rules


class MockApi(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        # By the id of each call that it made: the reasoning that came before it.
        self._reasoning = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, path, request):
        self.requests.append(request)
        number = len(self.requests)
        signature = base64.b64encode(b"\xfb\xff signed %d" % number).decode()
        name = path.rpartition("/")[2].partition("?")[0].rpartition(":")[2]
        return getattr(self, f"_{name.lower()}")(request, number, signature)

    def _messages(self, request, number, signature):
        api_rules.anthropic(request)
        for message in request["messages"]:
            blocks = message["content"] if isinstance(message["content"], list) else []
            own = [self._reasoning[b["id"]] for b in blocks if b.get("id", "")[:6] == "toolu_"]
            assert [b for b in blocks if b["type"] == "thinking"] == own, "thinking was changed"
            assert all(None not in block.values() for block in blocks)
        thinking = {"type": "thinking", "thinking": f"Thought {number}", "signature": signature}
        self._reasoning[f"toolu_{number}"] = thinking
        call = {"type": "tool_use", "id": f"toolu_{number}", "name": "read", "input": {"n": number}}
        return {
            "type": "message",
            "id": f"msg_{number}",
            "role": "assistant",
            "model": request["model"],
            "content": [thinking, {"type": "text", "text": "Reading"}, call],
            "stop_reason": "tool_use",
            "usage": {"input_tokens": 100, "output_tokens": 10},
        }

    def _completions(self, request, number, signature):
        api_rules.openai_chat(request)
        keys = {"role", "content", "tool_calls", "tool_call_id", "refusal", "annotations"}
        assert all(message.keys() <= keys for message in request["messages"])
        function = {"name": "read", "arguments": "{}"}
        calls = [{"id": f"call_{number}", "type": "function", "function": function}]
        message = {"role": "assistant", "content": None, "refusal": None, "tool_calls": calls}
        return {
            "id": f"chatcmpl-{number}",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
        }

    def _responses(self, request, number, signature):
        api_rules.openai_responses(request)
        for before, item in pairwise([{}, *request["input"]]):
            assert None not in item.values()
            assert not item.keys() & {"parsed", "parsed_arguments"}
            if item.get("type") == "function_call" and "id" in item:
                assert before == self._reasoning[item["id"]], "a call needs its reasoning item"
            if before.get("type") == "reasoning":
                assert self._reasoning.get(item.get("id")) == before, "reasoning needs its call"
        thought = {"type": "reasoning", "id": f"rs_{number}", "summary": []}
        thought = self._reasoning[f"fc_{number}"] = thought | {"encrypted_content": signature}
        call = {
            "id": f"fc_{number}",
            "call_id": f"call_{number}",
            "name": "read",
            "arguments": "{}",
        }
        return {
            "id": f"resp_{number}",
            "object": "response",
            "model": request["model"],
            "output": [thought, {"type": "function_call", **call}],
            "usage": {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110},
        }

    def _generatecontent(self, request, number, signature):
        api_rules.gemini(request)
        for part in (part for content in request["contents"] for part in content["parts"]):
            if own := self._reasoning.get(part.get("functionCall", {}).get("args", {}).get("own")):
                assert base64.urlsafe_b64decode(part["thoughtSignature"]) == base64.b64decode(own)
        self._reasoning[f"gemini {number}"] = signature
        call = {"name": "read", "args": {"own": f"gemini {number}"}}
        content = {
            "role": "model",
            "parts": [{"functionCall": call, "thoughtSignature": signature}],
        }
        return {
            "responseId": f"gemini-{number}",
            "candidates": [{"content": content}],
            "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 10},
        }

    def _converse(self, request, number, signature):
        api_rules.bedrock(request)
        for before, block in pairwise(b for each in request["messages"] for b in each["content"]):
            if (call_id := block.get("toolUse", {}).get("toolUseId", "")).startswith("tooluse_"):
                assert before == self._reasoning[call_id], "reasoning was changed"
        thought = {"reasoningContent": {"redactedContent": signature}}
        self._reasoning[f"tooluse_{number}"] = thought
        call = {"toolUse": {"toolUseId": f"tooluse_{number}", "name": "read", "input": {}}}
        return {
            "output": {"message": {"role": "assistant", "content": [thought, call]}},
            "stopReason": "tool_use",
            "usage": {"inputTokens": 100, "outputTokens": 10, "totalTokens": 110},
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, answer = 200, self.server.answer(self.path, request)
        except (AssertionError, LookupError) as broken:
            status, answer = 400, {"error": {"message": repr(broken)}, "message": repr(broken)}
        body, content_type = json.dumps(answer), "application/json"
        if request.get("stream") and status == 200:
            body, content_type = "".join(_events(answer)), "text/event-stream"
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("x-amzn-RequestId", f"request-{len(self.server.requests)}")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _events(message):
    """A message of Anthropic's as a stream."""

    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    yield event("message_start", message=message | {"content": []})
    for index, block in enumerate(message["content"]):
        yield event("content_block_start", index=index, content_block=block)
        yield event("content_block_stop", index=index)
    yield event("message_delta", delta={"stop_reason": "tool_use"}, usage=message["usage"])
    yield event("message_stop")
