"""What each compaction replaced."""

import random

from tests.support.helpers import assistant, say, user

SUMMARY = {"role": "user", "kind": "summary", "content": "So far"}


def runs(client, session_id, **options):
    return [
        (each.session_id, [(run.first_seq, run.last_seq) for run in each.replaced])
        for each in client.list_compactions(session_id, page_size=1, **options)
    ]


def cut(client, session_id, summary):
    token = client.prepare_compaction(session_id, keep_recent=5).token
    client.commit_compaction(session_id, token, summary)


def test_each_compaction_names_what_it_replaced_until_it_is_undone(client, sid):
    client.append_messages(sid, [{"role": "system", "content": "Be brief"}])
    say(client, sid, *(f"a{n}" for n in range(10)))
    client.save_snapshot(sid, anchors=["A fact"])
    cut(client, sid, "One")
    say(client, sid, *(f"b{n}" for n in range(10)))
    cut(client, sid, "Two")

    assert runs(client, sid) == [(sid, [(7, 11), (14, 18)]), (sid, [(2, 6)])]
    first = list(client.list_compactions(sid))[-1]
    assert (first.summary_seq, first.replaced_count, first.summary) == (13, 5, "")
    [named] = client.list_compactions(sid, summary_seq=13)
    assert named.summary.endswith("One")

    client.undo_compaction(sid)
    assert runs(client, sid) == [(sid, [(2, 6)])]
    client.rewrite_messages(sid, [user("Anew")])
    assert runs(client, sid) == []


def test_what_was_replaced_is_exactly_what_left_the_live_view(embedded):
    db, chance = embedded.connect(), random.Random(7)
    db.create_session(session_id="s")
    db.save_snapshot("s", anchors=["A fact"])
    for strategy in ["selective", "cut", "tiered", "cut", "semantic", "summarize"]:
        texts = ("Keep" if chance.random() < 0.1 else f"Chatter {n} " * 20 for n in range(50))
        db.append_messages("s", [user("Go"), *map(assistant, texts)])
        options = {} if strategy == "cut" else {"max_tokens": 2_000, "preserve_patterns": ["Keep"]}
        assert db.compact("s", strategy=strategy, **options).compacted

        live = {message.seq: message for message in db.list_messages("s")}
        log = {message.seq for message in db.list_messages("s", view="log")}
        replaced = (run for _, each in runs(db, "s") for run in each)
        seqs = [seq for first, last in replaced for seq in range(first, last + 1)]
        assert sorted(seqs) == sorted(log - live.keys())
        [named] = db.list_compactions("s", summary_seq=max(live))
        assert named.summary == live[max(live)].content


def test_a_fork_points_to_the_ancestor_that_has_the_messages(client, sid):
    say(client, sid, *(f"a{n}" for n in range(10)))
    client.fork_from_message(sid, "a9", new_session_id="early")
    cut(client, sid, "One")
    client.fork_from_message(sid, "a9", new_session_id="child")
    client.fork_from_message("child", "a8", new_session_id="grandchild")
    say(client, "early", "Its own eleventh")

    assert runs(client, "grandchild") == [(sid, [(1, 5)])]
    assert runs(client, "early") == []
    client.delete_session(sid)
    assert runs(client, "grandchild") == [("grandchild", [])]


def test_a_compaction_from_elsewhere_stands_for_what_came_since_the_last(client, sid, clock):
    client.append_messages(sid, [{"role": "system", "content": "Be brief"}, user("a"), SUMMARY])
    say(client, sid, "b", "c")
    clock.advance(minutes=1)
    client.append_messages(sid, [{"role": "system", "metadata": {"compacted": "true"}}])
    for summary in ("So far", ""):
        client.save_snapshot(sid, summary=summary)
    say(client, sid, "d")

    assert runs(client, sid) == [(sid, [(4, 5)]), (sid, [(2, 2)])]
