"""Context snapshots and their anchors."""
