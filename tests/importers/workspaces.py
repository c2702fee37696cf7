"""Builds small TARS workspaces."""

from tests.importers.transcripts import write_json, write_lines

TIME = "2026-04-01T10:00:00Z"


def said(content, role="user", **extra):
    return {"role": role, "content": content, "timestamp": TIME, **extra}


def write_workspace(root, **sessions):
    """Each keyword is an id with its index entry. Its `lines` and `tasks` go to their own files."""
    folder = root / "sessions"
    folder.mkdir(parents=True, exist_ok=True)
    index = {}
    for name, given in sessions.items():
        entry = {"id": name, "title": name, "created_at": TIME, "updated_at": TIME, **given}
        if "lines" in entry:
            write_lines(folder / f"{name}.jsonl", *entry.pop("lines"))
        if "tasks" in entry:
            write_json(folder / f"{name}.tasks.json", entry.pop("tasks"))
        index[name] = entry
    write_json(folder / "sessions.json", index)
    return root
