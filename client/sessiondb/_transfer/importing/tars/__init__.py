"""Stores the sessions of a TARS workspace."""
