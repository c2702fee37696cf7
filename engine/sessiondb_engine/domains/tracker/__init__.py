"""The files that a session has been sent, and how to send them next."""
