"""Tries to break sessiondb, and says whether it held. docs/reliability.md has the method."""
