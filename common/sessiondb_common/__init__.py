"""What the client and the service both use: targets, credentials, channels and requests."""
