"""Lists of a provider's messages, in JSON or JSON Lines."""
