"""Writes sessions out, through the public client."""
