"""One codec for each format of items."""

from typing import Any

from ..checks import NotAnItem
from ..codec import Codec
from ..json_values import list_at, text_at
from ..parts import Other
from .ai_sdk import AiSdk
from .anthropic import Anthropic
from .bedrock import Bedrock
from .gemini import Gemini
from .langchain import LangChain
from .openai_agents_js import OpenAIAgentsJs
from .openai_chat import OpenAIChat
from .openai_responses import OpenAIResponses

OPENAI_CHAT = OpenAIChat()
OPENAI_RESPONSES = OpenAIResponses()
ANTHROPIC = Anthropic()
GEMINI = Gemini()
BEDROCK = Bedrock()
AI_SDK = AiSdk()
LANGCHAIN = LangChain()
OPENAI_AGENTS_JS = OpenAIAgentsJs()

# In the order in which `recognise` tries them: LangChain takes nearly anything, so it is last.
_RECOGNISED = (OPENAI_CHAT, ANTHROPIC, OPENAI_RESPONSES, BEDROCK, GEMINI, AI_SDK, LANGCHAIN)
CODECS: dict[str, Codec] = {codec.name: codec for codec in (*_RECOGNISED, OPENAI_AGENTS_JS)}


def recognise(item: Any, preferred: Codec = OPENAI_CHAT) -> Codec | None:
    """The format of an item that does not name it: the first that knows the most of its blocks.

    A message of plain text counts as openai_chat, unless anthropic is preferred.
    """
    candidates = [preferred] * (preferred is ANTHROPIC) + [*_RECOGNISED]
    fitting = (codec for codec in candidates if _takes(codec, item))
    return min(fitting, key=lambda codec: _unknown_count(codec, item), default=None)


def _takes(codec: Codec, item: Any) -> bool:
    try:
        codec.check(item)
    except NotAnItem:
        return False
    return True


def _unknown_count(codec: Codec, item: Any) -> int:
    # These read the blocks of other formats as well, so what they read tells nothing.
    if codec in (OPENAI_CHAT, OPENAI_RESPONSES, LANGCHAIN):
        blocks = list_at(item, "content")
        return sum(text_at(block, "type") not in codec.block_shapes for block in blocks)
    return sum(type(part) is Other and not part.is_known for part in codec.read_parts(item)[1])
