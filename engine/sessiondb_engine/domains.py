"""Loads the handlers. Those of the service in `x.proto` are in the package `x`."""

import importlib
import pkgutil
from pathlib import PurePosixPath

from sessiondb_proto.v1 import SERVICES

from .core.operations import OPERATIONS
from .methods import METHODS


def load_handlers() -> None:
    for service in SERVICES:
        package = importlib.import_module(f".{PurePosixPath(service.file.name).stem}", __package__)
        for module in pkgutil.iter_modules(package.__path__):
            importlib.import_module(f".{module.name}", package.__name__)
    unhandled = [m.name for m in METHODS if not m.streams and m.request_type not in OPERATIONS]
    assert not unhandled, f"these RPCs have no handler: {unhandled}"
