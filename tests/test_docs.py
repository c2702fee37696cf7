"""The manual tells the truth: its examples run, its links lead somewhere, its figures hold."""

import inspect
import re
import sys
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

import sessiondb
from sessiondb import types
from sessiondb_service.cli.main import main
from tests.support.stores import Store

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text()
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```\n?", re.DOTALL | re.MULTILINE)
# Code, and the output that directly follows it, if any does.
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.DOTALL | re.MULTILINE)
# The comment after a `print` on these pages is what it prints, embedded and through a sidecar.
EXACT_PAGES = [
    f"docs/{name}.md"
    for name in (
        "context",
        "items",
        "lessons",
        "python",
        "search",
        "sessions",
        "tasks",
        "timeline",
        "tutorial",
        "values",
        "workers",
    )
]


def needs_only_a_folder(page):
    """A page that needs a framework or a server is tested with that."""
    code = "\n".join(code for code, _ in EXAMPLE.findall(PAGES[page]))
    modules = re.findall(r"^\s*(?:from|import) ([\w.]+)", code, re.MULTILINE)
    is_plain = all(
        name in ("sessiondb", "sessiondb.types") or name.split(".")[0] in sys.stdlib_module_names
        for name in modules
    )
    targets = re.findall(r"connect(?:_async)?\(\s*([^,)]*)", code)
    return is_plain and targets and all(re.fullmatch(r'"[^:]+"', target) for target in targets)


@pytest.fixture
def run_page(tmp_path, monkeypatch, capsys):
    """Runs a page's examples in order. With a target, they connect to that in place of a folder."""
    clients, connect, connect_async = [], sessiondb.connect, sessiondb.connect_async

    def run(page, *, is_exact, target=None):
        def tracked(given, **options):
            clients.append(connect(target or given, **options))
            return clients[-1]

        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sessiondb, "connect", tracked)
        monkeypatch.setattr(
            sessiondb, "connect_async", lambda given, **o: connect_async(target or given, **o)
        )
        names = {"__name__": "__main__"}
        for example in EXAMPLE.finditer(PAGES[page]):
            code, output = example.groups()
            lines_before = "\n" * PAGES[page].count("\n", 0, example.start(1))
            exec(compile(lines_before + code, ROOT / page, "exec"), names)
            promised = output or "\n".join(re.findall(r"\bprint\(.*\) +# (.*)", code))
            printed = capsys.readouterr().out
            assert not is_exact or printed.strip() == promised.strip(), code

    yield run
    for client in clients:
        client.close()


@pytest.mark.parametrize("page", sorted({*filter(needs_only_a_folder, PAGES), *EXACT_PAGES}))
def test_the_examples_of_a_page_run(page, run_page):
    run_page(page, is_exact=page in (*EXACT_PAGES, "docs/hooks.md"))


@pytest.mark.parametrize("page", EXACT_PAGES)
def test_they_print_the_same_through_a_sidecar(page, run_page, tmp_path, clock, loop):
    store = Store(tmp_path / "served", "grpc", clock, loop)
    try:
        run_page(page, is_exact=True, target=store.target)
    finally:
        store.check_and_close()


def anchors(text):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_relative_links_lead_somewhere():
    known, broken = {ROOT / page: anchors(text) for page, text in PAGES.items()}, []
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCE.sub("", text)):
            name, _, anchor = unquote(link).partition("#")
            path = ((ROOT / page).parent / name).resolve() if name else ROOT / page
            if not path.exists() or (anchor and anchor not in known.get(path, [anchor])):
                broken.append(f"{page}: {link}")
    assert broken == []


def test_every_command_is_in_the_table():
    table = re.findall(r"^\| \[?`([a-z][\w-]*)", PAGES["docs/command-line.md"], re.MULTILINE)

    assert set(main.list_commands(click.Context(main))) <= set(table)


def exists(name):
    """For `method`, `method(parameter, …)`, `Type`, `Type.field` or `sessiondb.name`."""
    head, _, parameters = name.rstrip(")").partition("(")
    owner, _, member = head.partition(".")
    if owner == "sessiondb":
        return member in sessiondb.__all__
    if owner[0].isupper():
        found = getattr(types, owner, None)
        return found is not None and (not member or member in found.DESCRIPTOR.fields_by_name)
    method = getattr(sessiondb.Client, head, None)
    wanted = set(re.findall(r"\w+", parameters))
    return method is not None and wanted <= inspect.signature(method).parameters.keys()


def test_our_names_for_theirs_exist():
    ours = re.findall(r"^\|[^|]*\|([^|]*)\|$", PAGES["docs/names.md"], re.MULTILINE)
    names = re.findall(r"`([^`]+)`", " ".join(ours))

    assert len(names) > 100
    assert [name for name in names if not exists(name)] == []


def test_the_hooks_page_lists_every_kind_of_event():
    kinds = {name.removeprefix("EVENT_KIND_").lower() for name in types.EventKind.keys()[1:]}

    assert kinds - set(re.findall(r"`(\w+)`", PAGES["docs/hooks.md"])) == set()
