"""Reads the messages and the usage that model providers send. It never touches the store."""
