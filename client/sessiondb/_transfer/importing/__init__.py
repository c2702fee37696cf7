"""Stores what the formats find in other programs' files, through the public client."""
