"""Models that say what they are told to. Each imports its framework only when it is asked for."""


def openai_model(*steps):
    from agents.testing import ScriptedModel, assistant_message

    return ScriptedModel([[assistant_message(s)] if isinstance(s, str) else s for s in steps])


def adk_model(*replies):
    """A reply is text, or a tool's name and arguments. Each uses 100 tokens in and 15 out."""
    from google.adk.models import BaseLlm, LlmResponse
    from google.genai import types

    remaining = list(replies)

    class Scripted(BaseLlm):
        requests: list = []  # noqa: RUF012

        async def generate_content_async(self, llm_request, stream=False):
            self.requests.append(llm_request)
            reply = remaining.pop(0)
            if isinstance(reply, str):
                part = types.Part(text=reply)
            else:
                part = types.Part.from_function_call(name=reply[0], args=reply[1])
            yield LlmResponse(
                content=types.Content(role="model", parts=[part]),
                model_version="scripted-1",
                usage_metadata=types.GenerateContentResponseUsageMetadata(
                    prompt_token_count=100,
                    cached_content_token_count=40,
                    candidates_token_count=10,
                    thoughts_token_count=5,
                ),
            )

    return Scripted(model="scripted")


def strands_model(*replies):
    """A reply is text, or a tool's name and JSON arguments. Each uses 100 tokens in and 10 out."""
    from strands.models import Model

    remaining = list(replies)

    class Scripted(Model):
        def __init__(self):
            self.seen = []

        def update_config(self, **config):
            raise NotImplementedError

        def get_config(self):
            return {"model_id": "scripted", "context_window_limit": 100_000}

        def structured_output(self, *arguments, **options):
            raise NotImplementedError

        async def stream(self, messages, *arguments, **options):
            self.seen.append(list(messages))
            reply = remaining.pop(0)
            yield {"messageStart": {"role": "assistant"}}
            if reply == "REDACT":
                yield {"redactContent": {"redactUserContentMessage": "[redacted]"}}
            if isinstance(reply, str):
                yield {"contentBlockDelta": {"delta": {"text": reply}}}
            else:
                start = {"toolUse": {"name": reply[0], "toolUseId": f"t{len(remaining)}"}}
                yield {"contentBlockStart": {"start": start}}
                yield {"contentBlockDelta": {"delta": {"toolUse": {"input": reply[1]}}}}
            yield {"contentBlockStop": {}}
            reason = "end_turn" if isinstance(reply, str) else "tool_use"
            yield {"messageStop": {"stopReason": reason}}
            usage = {"inputTokens": 100, "outputTokens": 10, "totalTokens": 110}
            usage["cacheReadInputTokens"] = 40
            yield {"metadata": {"usage": usage, "metrics": {"latencyMs": 1}}}

    return Scripted()


def pydantic_model(*replies):
    """A reply is text, or a tool's name and arguments. Each uses 100 tokens in and 10 out."""
    from pydantic_ai import ModelResponse, RequestUsage, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    remaining = list(replies)

    def answer(messages, _):
        model.seen.append(messages)
        reply = remaining.pop(0)
        part = TextPart(reply) if isinstance(reply, str) else ToolCallPart(*reply)
        usage = RequestUsage(input_tokens=100, cache_read_tokens=40, output_tokens=10)
        return ModelResponse([part], usage=usage)

    model = FunctionModel(answer, model_name="scripted")
    model.seen = []
    return model
