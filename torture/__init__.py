"""Faults, races and bad input at full size: `make torture`."""
