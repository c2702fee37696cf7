"""The formats that are read. A new one is a module with a `Format`, named here."""

from .base import Format
from .chat.reader import Chat
from .chatgpt import ChatGpt
from .claude_code.reader import ClaudeCode
from .codex.reader import Codex
from .copilot import Copilot
from .exported import OwnExport
from .gemini_cli import GeminiDocument, GeminiLines
from .pi import Pi

# The first that recognises a file gets it.
FORMATS: tuple[type[Format], ...] = (
    OwnExport,
    Pi,
    Copilot,
    GeminiLines,
    Codex,
    ClaudeCode,
    GeminiDocument,
    ChatGpt,
    Chat,
)
