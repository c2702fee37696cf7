"""Ways to choose a shorter live view, and the one way to put it in place."""
