from datetime import timedelta

import sessiondb
from tests.support.helpers import fails, moment, reclaim_all, say
from tests.support.stores import START


def put_all(client, keys, **space):
    with client.batch() as batch:
        for key in keys:
            batch.put_value(key, b"data", **space)


def keys(client, **options):
    return [tuple(value.key) for value in client.list_values(**options)]


def test_put_get_and_delete(client, clock):
    client.put_value(["a", "b"], b"old")
    later = clock.advance(minutes=1)
    receipt = client.put_value(["a", "b"], b"\x00\xff", format="raw")

    value = client.get_value(["a", "b"])
    assert (value.data, value.format, value.revision) == (b"\x00\xff", "raw", receipt.revision)
    assert (moment(value.created_at), moment(value.updated_at)) == (START, later)
    assert receipt.data == b""
    assert [client.delete_value(["a", "b"]).deleted_count for _ in range(2)] == [1, 0]
    with fails(sessiondb.NotFound, "VALUE_NOT_FOUND"):
        client.get_value(["a", "b"])


def test_each_space_is_its_own(client, sid):
    spaces = [{}, {"owner": sid}, {"owner": "bob"}, {"session_id": sid}]
    for space in spaces:
        client.put_value("k", repr(space), **space)
    say(client, sid, "m")

    for space in spaces:
        assert [value.data for value in client.list_values(**space)] == [repr(space).encode()]
    assert keys(client, session_id=client.fork_from_message(sid, "m").id) == []
    for bad in ({"owner": "bob", "session_id": sid}, {"owner": ""}, {"session_id": ""}):
        with fails(sessiondb.InvalidArgument):
            client.put_value("k", b"", **bad)
    with fails(sessiondb.InvalidArgument, match="key has no parts"):
        client.put_value([], b"")


def test_two_increments_and_two_other_keys_all_survive(store, client):
    other = store.connect()
    client.put_value("n", "3")
    mine, theirs = client.get_value("n"), other.get_value("n")

    client.put_value("n", str(int(mine.data) + 1), expected_revision=mine.revision)
    with fails(sessiondb.Conflict):
        other.put_value("n", str(int(theirs.data) + 1), expected_revision=theirs.revision)
    theirs = other.get_value("n")
    other.put_value("n", str(int(theirs.data) + 1), expected_revision=theirs.revision)
    client.put_value("x", "1")
    other.put_value("y", "2")

    assert [value.data for value in client.list_values()] == [b"5", b"1", b"2"]


def test_put_if_absent_and_guarded_delete(client):
    first = client.put_value("k", b"1", expected_revision=0)
    with fails(sessiondb.Conflict):
        client.put_value("k", b"2", expected_revision=0)
    client.delete_value("k", expected_revision=first.revision)
    client.put_value("k", b"1", expected_revision=0)

    with fails(sessiondb.Conflict):
        client.delete_value("k", expected_revision=first.revision)


def test_a_read_guards_a_batch_without_writing(client):
    seen = client.put_value("guard", b"").revision

    def write(name):
        with client.batch() as batch:
            batch.get_value("guard", expected_revision=seen)
            batch.put_value(name, b"")

    write("first")
    write("second")
    for change in (lambda: client.put_value("guard", b""), lambda: client.delete_value("guard")):
        change()
        with fails(sessiondb.Conflict, "STALE_REVISION"):
            write("late")
    assert keys(client) == [("first",), ("second",)]


def test_many_values_are_read_at_once_in_the_order_asked(client, sid, clock):
    put_all(client, [["p", "a"], ["p", "b"], ["p", "c"], ["p", "d", "deeper"]], session_id=sid)
    client.put_value(["p", "brief"], b"", session_id=sid, ttl_seconds=1)
    clock.advance(seconds=1)

    def found(**options):
        names = ["c", "absent", "a", "brief", "d", "b", "a"]
        values = client.list_named_values(names, prefix="p", session_id=sid, **options)
        return [(value.key[-1], value.data) for value in values]

    assert found() == found(page_size=1) == [(name, b"data") for name in "caba"]
    assert found(keys_only=True) == [(name, b"") for name in "caba"]
    assert (
        list(client.list_named_values([]))
        == list(client.list_named_values(["a"] * 1000, prefix="p"))
        == []
    )
    for too_much in (["a"] * 1001, ["a", "x" * 9000]):
        with fails(sessiondb.LimitExceeded):
            list(client.list_named_values(too_much))


def test_keys_sort_as_tuples_however_odd_or_long(client):
    long = "x" * 1500
    ordered = sorted(
        [("",), ("", ""), ("a",), ("a", ""), ("a", "b"), ("a\x00",), ("a\x00b",), ("a/b",), ("é",)]
        + [("😀",), ("\uffff",), (long,), (long, "a"), (long + "a",), (long[:-1] + "y",)]
        + [("x" * size,) for size in range(485, 505)]
    )
    put_all(client, reversed(ordered))

    assert keys(client, page_size=7) == ordered
    assert keys(client, page_size=7, reverse=True) == ordered[::-1]
    assert keys(client, prefix=[long]) == [(long,), (long, "a")]
    assert client.get_value([long, "a"]).data == b"data"
    assert client.delete_values([]).deleted_count == len(ordered)


def test_prefixes_and_bounds(client):
    put_all(client, [["t1"], ["t1", "a"], ["t1", "ab"], ["t1", "b"], ["t10", "a"]])

    def found(**options):
        return " ".join("/".join(key) for key in keys(client, **options))

    assert found(prefix="t1") == "t1 t1/a t1/ab t1/b"
    assert found(starts_with="t10") == "t10/a"
    assert found(prefix="t1", starts_with="a") == "t1/a t1/ab"
    assert found(prefix="t1", after=["t1", "a"]) == "t1/ab t1/b"
    assert found(prefix="t1", before=["t1", "ab"], reverse=True) == "t1/a t1"
    assert found(after="z", before="a") == found(after="z", before="a", reverse=True) == ""
    assert {value.data for value in client.list_values(keys_only=True)} == {b""}
    assert client.delete_values("t1", starts_with="a").deleted_count == 2
    assert client.delete_values("t1").deleted_count == 2
    assert found() == "t10/a"


def test_a_value_is_gone_the_moment_that_it_expires(client, sid, clock):
    put_all(client, ["brief", "renewed", "overwritten"], session_id=sid, ttl_seconds=60)
    client.put_value("overwritten", b"for ever", session_id=sid)
    clock.advance(seconds=59)
    renewed = client.renew_value("renewed", session_id=sid)
    assert len(keys(client, session_id=sid)) == 3

    clock.advance(seconds=1)

    assert moment(renewed.expires_at) == START + timedelta(seconds=119)
    assert keys(client, session_id=sid) == [("overwritten",), ("renewed",)]
    assert client.get_value("renewed", session_id=sid).data == b"data"
    for call in (client.get_value, client.renew_value):
        with fails(sessiondb.NotFound):
            call("brief", session_id=sid)
    client.put_value("brief", b"again", session_id=sid, expected_revision=0)


def test_expired_values_are_reclaimed(client, clock):
    put_all(client, list("abcdef"), ttl_seconds=1)
    rows = client.check().checked_rows

    clock.advance(seconds=1)
    reclaim_all(client)

    # A value has two rows, and so has the request id that a call may leave.
    assert rows - client.check().checked_rows in (12, 10)


def test_a_time_to_live_is_positive_and_finite(client):
    for bad in (0, -1, float("nan"), float("inf")):
        with fails(sessiondb.InvalidArgument, match="ttl_seconds"):
            client.put_value("k", b"", ttl_seconds=bad)
