"""Transports carry requests to an engine. They hold no rules of their own."""
