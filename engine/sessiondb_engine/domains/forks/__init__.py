"""Sessions that begin with part of another's transcript."""
