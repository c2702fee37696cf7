"""The ledger of tokens that tools saved."""
