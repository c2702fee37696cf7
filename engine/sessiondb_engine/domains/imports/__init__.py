"""Sessions that began in another store."""
