"""The read-only web page that `sessiondb ui` serves."""
