"""TARS workspaces. A session there is spread over three files, and is imported whole."""
