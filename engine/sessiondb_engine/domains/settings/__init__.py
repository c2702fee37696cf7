"""A namespace's stored settings."""
