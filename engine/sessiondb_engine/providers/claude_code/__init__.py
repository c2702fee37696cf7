"""The lines of a Claude Code transcript, which the Claude Agent SDK calls entries."""
