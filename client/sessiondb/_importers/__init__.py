"""Reads other programs' transcripts into a store, through the public client."""

from .report import Listener, Problem, ProblemKind, Report
from .run import import_paths

__all__ = ["Listener", "Problem", "ProblemKind", "Report", "import_paths"]
