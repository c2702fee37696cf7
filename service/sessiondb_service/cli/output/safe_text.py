"""For `commands/copy.py`. New code imports from `presentation`."""

from ...presentation.safe_text import safe_line

__all__ = ["safe_line"]
