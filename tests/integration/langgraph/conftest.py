"""This folder has no __init__.py, so that it never stands in for the package of the same name."""

from importlib.util import find_spec

import pytest

NEEDED = ("langgraph.graph", "langgraph.checkpoint.conformance", "langgraph.checkpoint.sqlite")


class _Skipped(pytest.Module):
    def collect(self):
        pytest.skip("LangGraph is not installed; the `integration` extra has it")


def pytest_pycollect_makemodule(module_path, parent):
    if not (find_spec("langgraph") and all(map(find_spec, NEEDED))):
        return _Skipped.from_parent(parent, path=module_path)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_generate_tests(metafunc):
    # The adapters make their own clients of both kinds, so only the transport matters.
    if "store" in metafunc.fixturenames:
        transports = pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)
        metafunc.definition.add_marker(transports)


@pytest.fixture(autouse=True)
def no_telemetry(monkeypatch):
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        monkeypatch.setenv(f"{prefix}_TRACING", "false")
        monkeypatch.setenv(f"{prefix}_TRACING_V2", "false")


@pytest.fixture
def saver(client):
    from sessiondb.adapters.langgraph import Saver

    return Saver(client)
