"""Storage on PostgreSQL: one table, shared by any number of hosts."""
