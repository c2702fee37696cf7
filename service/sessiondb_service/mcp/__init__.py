"""`sessiondb mcp`: past sessions, lessons and tasks, as tools for a coding agent."""
