"""The formats that are read. A new one is a module with a `Format`, named here."""

from .base import Format
from .chat import Chat
from .claude_code import ClaudeCode

# The first that recognises a file gets it.
FORMATS: tuple[type[Format], ...] = (ClaudeCode, Chat)
