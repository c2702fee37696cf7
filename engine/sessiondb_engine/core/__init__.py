"""What every operation shares: keys, tables, transactions, hooks, commits and waits."""
