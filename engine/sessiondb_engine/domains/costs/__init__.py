"""What calls to models used and cost, and budgets."""
