"""For `commands/copy.py`. New code imports from `presentation`."""

from ...presentation.wording import counted

__all__ = ["counted"]
