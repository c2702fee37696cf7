"""Every module that has handlers. Importing one registers them."""

from ..core.operations import OPERATIONS
from ..critic import handlers as critic
from ..feed import consumers, events
from ..forks import handlers as forks
from ..methods import METHODS
from ..sessions import handlers as sessions
from ..sessions import listing
from ..tasks import handlers as tasks
from ..transcripts import handlers as transcripts
from ..values import handlers as values
from . import check, handlers

MODULES = (
    check, consumers, critic, events, forks, handlers, listing, sessions, tasks, transcripts, values
)  # fmt: skip

_unhandled = [m.name for m in METHODS if not m.streams and m.request_type not in OPERATIONS]
assert not _unhandled, f"these RPCs have no handler: {_unhandled}"
