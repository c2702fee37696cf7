"""The ordered key-value spaces."""
