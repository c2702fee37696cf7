"""A session's goal, and verdicts on it."""
