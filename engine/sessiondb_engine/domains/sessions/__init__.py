"""Session records, their indexes and their lists."""
