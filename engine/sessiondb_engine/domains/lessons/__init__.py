"""Lessons that carry over between sessions: insights, conventions and failures."""
