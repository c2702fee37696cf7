"""Takes an owner out of the spend. The namespace's totals stay, as the money was spent."""

from itertools import islice

from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_proto.v1.costs_pb2 import Spend

from .calls import CALLS
from .indexes import Facet, index_key
from .totals import OWNER_NAMES_KEY, SPEND, owner_digest, owner_key


def forget_owner(txn: WriteTxn, owner: str, max_rows: int) -> bool:
    """One step, once the owner's sessions are deleted. Returns whether more may remain."""
    digest = owner_digest(owner)
    if txn.get(name := OWNER_NAMES_KEY + pack(owner)) is not None:
        txn.remove(SPEND, name, Spend())
    # These go first, so that no call is taken back from totals that are half gone.
    sessions = list(islice(txn.scan(index_key(Facet.DELETED_BY_OWNER, None, digest)), max_rows))
    for _, key in sessions:
        remains = txn.follow(CALLS, key)
        remains.ClearField("owner_digest")
        if remains.revision:
            txn.save(CALLS, key, remains)
        else:
            txn.remove(CALLS, key, txn.follow(CALLS, key))
    rows = list(islice(txn.records(SPEND, owner_key(digest)), max_rows - len(sessions)))
    for key, row in rows:
        txn.remove(SPEND, key, row)
    return len(sessions) + len(rows) == max_rows
