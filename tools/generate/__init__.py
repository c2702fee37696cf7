"""Turns the proto files into message classes, typed clients and the API reference."""
