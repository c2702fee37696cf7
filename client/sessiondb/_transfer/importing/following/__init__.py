"""An import that goes on as the files grow."""

from .follower import Follower

__all__ = ["Follower"]
