"""The formats that are read. A new one is a module with a `Format`, named here."""

from .base import Format
from .chat.reader import Chat
from .claude_code.reader import ClaudeCode
from .codex.reader import Codex
from .exported import OwnExport

# The first that recognises a file gets it.
FORMATS: tuple[type[Format], ...] = (OwnExport, Codex, ClaudeCode, Chat)
