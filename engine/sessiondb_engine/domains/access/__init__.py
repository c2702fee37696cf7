"""The tokens that servers accept, and what each allows."""
