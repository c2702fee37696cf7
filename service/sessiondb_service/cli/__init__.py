"""The `sessiondb` command."""
