"""What a provider's prompt cache can reuse, over a long session."""

import json
from itertools import takewhile
from statistics import mean

from tests.support.helpers import assistant, user


def test_consecutive_requests_begin_alike(embedded):
    db = embedded.connect()
    sid, shared, before = db.create_session().id, [], []
    db.save_tasks(sid, {"tasks": [{"id": f"{n}", "title": f"Task {n}"} for n in range(30)]})
    for turn in range(150):
        db.append_messages(sid, [user(f"Question {turn} " + "word " * 200)])
        request = db.build_request(sid, "anthropic", 20_000)
        sent = list(map(json.dumps, request["messages"]))
        if request.context.truncated:
            same = takewhile(lambda pair: pair[0] == pair[1], zip(before, sent, strict=False))
            shared.append(sum(len(pair[0]) for pair in same) / sum(map(len, sent)))
            assert 8_000 < request.context.tokens <= 20_000
        before = sent
        db.append_messages(sid, [assistant(f"Answer {turn} " + "word " * 200)])
        if turn % 5 == 0:
            db.update_task(sid, f"{turn // 5}", status="completed")

    assert len(shared) > 90
    assert mean(shared) >= 0.9
