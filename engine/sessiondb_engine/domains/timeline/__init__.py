"""A session's timeline of events."""
