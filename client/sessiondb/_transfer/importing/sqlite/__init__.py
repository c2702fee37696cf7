"""Stores what is in the SQLite files of agent frameworks, as their adapters would have."""
