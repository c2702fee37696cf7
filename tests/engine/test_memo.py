"""What a long-lived process remembers stays bounded."""

from sessiondb_engine.core import memo


def test_a_full_memo_keeps_its_newer_half(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_REMEMBERED", 4)
    squares = memo.Memo()

    assert [squares.keep(n, n * n) for n in range(5)] == [0, 1, 4, 9, 16]
    assert squares == {2: 4, 3: 9, 4: 16}
