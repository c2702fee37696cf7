import asyncio
import inspect
import os

import pytest

from tests.cli.commands import Command

# Before any framework is imported.
os.environ |= {"OPENAI_AGENTS_DISABLE_TRACING": "1", "OTEL_SDK_DISABLED": "true"}


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_generate_tests(metafunc):
    """An adapter makes its own asyncio client, so the other two transports would add nothing."""
    if "store" in metafunc.fixturenames:
        two = pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)
        metafunc.definition.add_marker(two)


@pytest.fixture
def run(store, monkeypatch):
    """The command line, on the same store."""
    monkeypatch.delenv("SESSIONDB_NAMESPACE", raising=False)
    return Command(store.target)
