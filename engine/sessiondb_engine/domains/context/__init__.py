"""Choosing the messages to send to a model."""
