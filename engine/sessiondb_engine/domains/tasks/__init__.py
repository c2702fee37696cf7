"""Plans, contracts, tasks and evidence."""
