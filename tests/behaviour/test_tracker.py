import random

import sessiondb
from sessiondb import types
from tests.support.helpers import fails


def paths(client, session_id, **options):
    return [file.path for file in client.list_tracked_files(session_id, **options)]


def track(client, session_id, names):
    for name in names:
        client.track_file(session_id, name, "h")


def test_the_least_recent_file_is_evicted(client, sid):
    assert client.get_tracker(sid).max_files == 50_000
    client.resize_tracker(sid, 2)
    track(client, sid, "abc")
    assert paths(client, sid) == ["c", "b"]

    assert client.reset_tracker(sid) == types.Tracker(max_files=2)
    track(client, sid, "ab")
    client.lookup_file(sid, "a", content_hash="another")
    client.peek_file(sid, "b")
    client.update_tracked_file(sid, "b", context_used_at_send=1)
    track(client, sid, "c")
    assert paths(client, sid) == ["c", "a"]

    assert client.resize_tracker(sid, 1).file_count == 1
    assert (client.resize_tracker(sid, -1).max_files, paths(client, sid)) == (50_000, ["c"])


def test_new_content_replaces_the_entry_and_clears_what_described_the_old(client, sid):
    client.track_file(sid, "a", "h1", token_distance_at_send=100, disclosure_level="full")
    client.update_tracked_file(sid, "a", context_used_at_send=9, symbol_hashes={"f": "1"})
    kept = client.update_tracked_file(sid, "a", context_used_at_send=0)
    assert (kept.context_used_at_send, kept.symbol_hashes) == (9, {"f": "1"})
    assert client.update_tracked_file(sid, "a", symbol_hashes={"g": "2"}).symbol_hashes == {
        "g": "2"
    }

    client.track_file(sid, "a", "h2", token_distance_at_send=200, disclosure_level="signature")
    lookup = client.lookup_file(sid, "a", content_hash="h1")

    assert (lookup.found, lookup.hash_matches) == (True, False)
    assert (lookup.file.access_count, lookup.file.token_distance_at_send) == (2, 200)
    assert (lookup.file.context_used_at_send, lookup.file.symbol_hashes) == (0, {})


def test_an_untracked_path_is_a_miss_and_writes_nothing(client, sid):
    cursor = client.read_events().cursor

    assert client.lookup_file(sid, "a") == client.peek_file(sid, "a") == types.FileLookup()
    assert client.update_tracked_file(sid, "a", context_used_at_send=5) == types.TrackedFile()
    client.reset_tracker(sid)

    assert client.read_events(cursor=cursor).events == []


def test_paths_may_be_long_and_only_their_backslashes_change(client, sid):
    long = "folder\\" * 500
    track(client, sid, [long + "a", long + "b", "./A ", "a"])

    assert client.peek_file(sid, "folder/" * 500 + "a", content_hash="h").hash_matches
    assert paths(client, sid, limit=3, page_size=2) == ["a", "./A ", "folder/" * 500 + "b"]
    assert len(paths(client, sid, limit=-1)) == len(paths(client, sid, limit=9)) == 4
    with fails(sessiondb.InvalidArgument):
        track(client, sid, [""])
    with fails(sessiondb.LimitExceeded):
        track(client, sid, ["x" * 8193])
    with fails(sessiondb.LimitExceeded):
        client.resize_tracker(sid, 1_000_001)


def test_forgotten_files_stay_forgotten_while_their_rows_are_removed(client, sid):
    client.import_tracker(sid, [{"path": f"f{n}", "access_count": 7} for n in range(250)])
    assert paths(client, sid, limit=2) == ["f0", "f1"]
    with fails(sessiondb.AlreadyExists):
        client.import_tracker(sid, [])

    client.reset_tracker(sid)

    assert not client.peek_file(sid, "f0").found
    assert client.track_file(sid, "f0", "h").access_count == 1
    assert paths(client, sid) == ["f0"]


def test_the_order_matches_a_plain_list(client, sid):
    rng, model, capacity = random.Random(3), [], 50_000
    for _ in range(8):
        with client.batch() as batch:
            for _ in range(15):
                name, action = rng.choice("abcdefgh"), rng.random()
                if action < 0.1:
                    batch.resize_tracker(sid, capacity := rng.randint(1, 6))
                elif action < 0.6:
                    batch.track_file(sid, name, "h")
                else:
                    batch.lookup_file(sid, name)
                if action >= 0.1 and (action < 0.6 or name in model):
                    model = [name, *(other for other in model if other != name)]
                del model[capacity:]
        assert paths(client, sid, page_size=2) == model
