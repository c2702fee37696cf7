"""A session's critic and its feedback queue."""
