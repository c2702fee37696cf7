"""Importing and exporting. The command line uses these names, and nothing beneath them."""

from sessiondb._formats.files.record_files import file_error, replacing
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb._formats.tool_folders import installed_folders

from .documents import accounting
from .documents.agentwatch import export_agentwatch, import_agentwatch
from .documents.lessons import lesson_file, load_lessons, save_lessons
from .documents.prices import read_prices
from .documents.timelines import load_timeline, save_timeline
from .exporting.records import first_line, json_line, session_lines
from .exporting.selection import every_session, with_subagents
from .importing.following import Follower
from .importing.report import Listener, Report
from .importing.run import import_paths

__all__ = [
    "Follower",
    "Listener",
    "Problem",
    "ProblemKind",
    "Report",
    "accounting",
    "every_session",
    "export_agentwatch",
    "file_error",
    "first_line",
    "import_agentwatch",
    "import_paths",
    "installed_folders",
    "json_line",
    "lesson_file",
    "load_lessons",
    "load_timeline",
    "read_prices",
    "replacing",
    "save_lessons",
    "save_timeline",
    "session_lines",
    "with_subagents",
]
