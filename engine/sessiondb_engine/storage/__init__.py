"""Ordered byte keys with snapshot reads and atomic commits. Only this package knows LMDB."""
