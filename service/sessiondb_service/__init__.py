"""The server and the command line. Private: only the commands and the RPCs are public."""
