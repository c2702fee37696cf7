"""Records of tool calls, and their profile."""
