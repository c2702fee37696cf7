"""Threads that the first release wrote, whose chunks it cut itself."""

import sessiondb
from sessiondb.adapters.langgraph import Saver
from tests.integration.langgraph.graphs import chat, noise, on, say
from tests.support import first_release
from tests.support.helpers import contents

TEXTS = [noise(n, 20_000).hex() for n in range(3)]
WRITE = """
from sessiondb.adapters.langgraph import Saver
from tests.integration.langgraph.graphs import chat, noise, on, say
with Saver({path!r}) as saver:
    say(chat(saver), on("t"), *[noise(n, 20_000).hex() for n in range(3)])
"""


def said(*texts):
    return [each for text in texts for each in (text, f"re {text}")]


def test_they_load_continue_and_are_copied_and_pruned(tmp_path):
    path = str(tmp_path / "store")
    with first_release.running(first_release.unpack(tmp_path)) as evaluate:
        assert evaluate(f"exec({WRITE.format(path=path)!r}, {{}})") == "None"

    with sessiondb.connect(path) as db:

        def chunk_levels(thread_id):
            chunks = db.list_values(prefix=["langgraph", "chunk"], session_id=thread_id)
            return {"new" if value.deduplicated else value.key[-1][0] for value in chunks}

        saver = Saver(db)
        assert chunk_levels("t") >= {"0", "1"}
        assert say(chat(saver), on("t"), "more") == contents(db, "t") == said(*TEXTS, "more")
        saver.copy_thread("t", "copy")
        history = [each.checkpoint for each in saver.list(on("t"))]
        assert [each.checkpoint for each in saver.list(on("copy"))] == history
        assert len(history) == 12

        saver.prune(["t"])

        assert chunk_levels("t") == {"new"}
        assert say(chat(saver), on("t"), "last") == said(*TEXTS, "more", "last")
        assert list(db.check().faults) == []
