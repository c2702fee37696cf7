"""Storage plug-ins for agent frameworks: one package for each, and an extra that installs it.

Each takes `db`, which is a target as `sessiondb.connect` takes it, or an open client of either
kind. An adapter's `close` closes a client that it opened, and never one that it was given. Its
`owner` is the user whose data it writes.
"""
