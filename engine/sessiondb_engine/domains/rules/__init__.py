"""Rules that the store keeps. `core/rules.py` checks writes against them."""
