import asyncio
import inspect
import os

import pytest

from tests.cli.commands import Command
from tests.support.stores import Store

# Before any framework is imported.
os.environ |= {"OPENAI_AGENTS_DISABLE_TRACING": "1", "OTEL_SDK_DISABLED": "true"}


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


@pytest.fixture(params=["embedded", "grpc"])
def store(request, tmp_path, clock, loop):
    opened = Store(tmp_path / "store", request.param, clock, loop)
    yield opened
    opened.check_and_close()


@pytest.fixture
def run(store, monkeypatch):
    """The command line, on the same store."""
    monkeypatch.delenv("SESSIONDB_NAMESPACE", raising=False)
    return Command(store.target)
