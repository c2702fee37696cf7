"""The engine behind sessiondb. Private: programs use the `sessiondb` package."""
