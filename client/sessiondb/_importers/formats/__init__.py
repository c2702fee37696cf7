"""The formats that are read. A new one is a module with a `Format`, named here."""

from .base import Format
from .chat import Chat
from .claude_code import ClaudeCode
from .codex import Codex
from .exported import OwnExport

# The first that recognises a file gets it.
FORMATS: tuple[type[Format], ...] = (OwnExport, Codex, ClaudeCode, Chat)
