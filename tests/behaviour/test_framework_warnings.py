"""A compaction or a fork says so when the session's framework will not see it."""

import pytest

from tests.support.helpers import say


@pytest.mark.parametrize(
    ("labels", "compaction_says", "fork_warns"),
    [
        ({"source": "openai-agents"}, "", False),
        ({"source": "mine", "framework_reads": "log"}, "('mine') reads the log", False),
        ({"framework_reads": "state"}, "'s' reads state of its own", True),
        ({"source": "strands"}, "('strands') reads state of its own", True),
    ],
)
def test_the_answers_warn(client, labels, compaction_says, fork_warns):
    client.create_session(session_id="s", labels=labels)
    say(client, "s", *"abcdefghijkl")

    fork = client.fork_from_message("s", "l")
    prepared = client.prepare_compaction("s", keep_recent=5)
    results = [
        client.compact("s", keep_recent=5, dry_run=True),
        client.commit_compaction("s", token=prepared.token, summary="Letters"),
        client.compact("s"),
    ]

    assert [result.compacted for result in results] == [True, True, False]
    (warning,) = {result.warning for result in results}
    assert compaction_says in warning
    assert bool(warning) == bool(compaction_says)
    assert ("cannot continue" in fork.warning) == bool(fork.warning) == fork_warns
    assert client.get_session(fork.id).warning == ""
    # A fork that no framework reads is an ordinary session.
    assert bool(client.compact(fork.id).warning) == (labels.get("framework_reads") == "log")
