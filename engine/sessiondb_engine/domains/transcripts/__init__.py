"""Messages, the segments that hold them, and the views that order them."""
