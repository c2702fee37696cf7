"""Reads files as text, JSON, JSON Lines or SQLite, whatever their format."""
