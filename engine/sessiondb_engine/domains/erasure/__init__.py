"""Erasing all that belongs to an owner, or to a namespace."""
