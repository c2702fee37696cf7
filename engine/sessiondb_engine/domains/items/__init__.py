"""Messages in the formats of model providers."""
