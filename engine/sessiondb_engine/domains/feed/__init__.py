"""Reading the feed, and the consumers whose place in it is stored."""
