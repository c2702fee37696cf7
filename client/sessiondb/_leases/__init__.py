"""Writing under a lease, keeping one alive, and running a tool once."""
