"""One package for each service. Importing a module registers the handlers in it."""

import importlib
import pkgutil

from ..core.operations import OPERATIONS
from ..methods import METHODS


def load_handlers() -> None:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        if "._" not in module.name:  # A private package loads when its handler first runs.
            importlib.import_module(module.name)
    unhandled = [m.name for m in METHODS if not m.streams and m.request_type not in OPERATIONS]
    assert not unhandled, f"these RPCs have no handler: {unhandled}"
