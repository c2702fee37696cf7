"""The lease operations. `core/leases.py` keeps the leases, and fences writes."""
