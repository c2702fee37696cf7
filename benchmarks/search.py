"""Ranked search beside SQLite's FTS5: how much each finds, and how long it takes in a large store.

The questions in `search_questions.tsv` are model-labelled. A model was shown messages drawn at
random from the sample transcripts, and wrote a question about each before any search was run. A
line has a hash of the message's text, then the question.
"""

import hashlib
import random
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import sessiondb
from sessiondb._transfer.importing.run import import_paths
from sessiondb.types import Message
from sessiondb_engine.core.english import COMMON_WORDS

from .tables import markdown

HITS = 10
SESSIONS, MESSAGES_PER_SESSION, OWNERS = 10_000, 100, 1_000

_QUESTIONS = Path(__file__).with_name("search_questions.tsv")
_VOCABULARY = 200_000
_QUERIES = 200
# FTS5 is asked fewer, as it takes much longer over each.
_FTS5_QUERIES = 40


class Fts5:
    def __init__(self, path: Path | str, texts: Iterable[str]) -> None:
        self._db = sqlite3.connect(path)
        self._db.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize='porter')")
        with self._db:
            self._db.executemany("INSERT INTO texts(rowid, text) VALUES (?, ?)", enumerate(texts))

    def search(self, query: str, left_out: Iterable[str] = ()) -> list[int]:
        """The positions of the best texts that have any of the words."""
        words = sorted(set(re.findall(r"\w+", query.lower())).difference(left_out))
        sql = "SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?"
        any_word = " OR ".join(f'"{word}"' for word in words or [""])
        return [row for (row,) in self._db.execute(sql, (any_word, HITS))]

    def close(self) -> None:
        self._db.close()


def best(db: sessiondb.Client, query: str, **filters: Any) -> Sequence[sessiondb.types.RankedHit]:
    pages = db.search(query, page_size=HITS, **filters).pages()
    return next(page for page in pages if not page.HasField("indexing")).hits


def recall(scratch: Path, transcripts: Path) -> str:
    with sessiondb.connect(scratch / "recall") as db:
        import_paths(db, [transcripts])
        sessions = db.list_sessions(include_hidden=True)
        messages = {(s.id, m.seq): m for s in sessions for m in db.list_messages(s.id, view="log")}
        labels = {place: _label(message) for place, message in messages.items()}
        lines = (line.split("\t") for line in _QUESTIONS.read_text().splitlines())
        questions = [(label, text) for label, text in lines if label in labels.values()]
        if not questions:
            return "Recall was not measured: the questions are about other transcripts.\n"

        def row(name: str, search: Callable[[str], Iterable[tuple[str, int]]]) -> list[str]:
            answers = [(label, list(map(labels.get, search(text)))) for label, text in questions]
            ranks = [found.index(label) + 1 for label, found in answers if label in found]
            shares = len(ranks), ranks.count(1), sum(1 / rank for rank in ranks)
            return [name, *(f"{each / len(questions):.2f}" for each in shares)]

        places = list(messages)
        with closing(Fts5(":memory:", map(_all_text, messages.values()))) as fts5:
            rows = [
                row("sessiondb", lambda text: ((h.session_id, h.seq) for h in best(db, text))),
                row("FTS5", lambda text: (places[n] for n in fts5.search(text))),
                row(
                    "FTS5, with common words dropped",
                    lambda text: (places[n] for n in fts5.search(text, COMMON_WORDS)),
                ),
            ]
    what = f"{len(questions)} questions about {len(messages):,} messages"
    return markdown([what, f"Recall at {HITS}", "Recall at 1", "Mean reciprocal rank"], rows)


def _label(message: Message) -> str:
    text = message.content or message.metadata.get("thinking", "")
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _all_text(message: Message) -> str:
    calls = (f"{call.name} {call.arguments}" for call in message.tool_calls)
    parts = message.content, message.tool_args, *calls, message.metadata.get("thinking", "")
    return "\n".join(parts)


class Prose:
    """Seeded text whose words are as unevenly common as those of a language, by Zipf's law."""

    def __init__(self) -> None:
        generator = random.Random(0)
        made_up = (
            "".join(generator.choices("etaoinshrdlucmfw", k=generator.randint(4, 10)))
            for _ in range(_VOCABULARY)
        )
        vocabulary = [*sorted(COMMON_WORDS), *made_up]
        weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
        self._words = generator.choices(vocabulary, cum_weights=weights, k=10_000_000)

    def runs(self, generator: random.Random, count: int, length: int) -> str:
        starts = (generator.randrange(len(self._words) - length) for _ in range(count))
        return " ".join(" ".join(self._words[start : start + length]) for start in starts)

    def session(self, number: int) -> Iterator[str]:
        """Most messages are short and a few are long. The mean is about 70 words."""
        generator = random.Random(number)
        for _ in range(MESSAGES_PER_SESSION):
            yield self.runs(generator, 3, 1 + round(generator.lognormvariate(2.6, 1)))

    def queries(self, length: int) -> list[str]:
        """Each has at least two words that are not common ones."""
        generator = random.Random(length)
        texts = (self.runs(generator, 1, length) for _ in range(_QUERIES * 20))
        return [text for text in texts if len(set(text.split()) - COMMON_WORDS) > 1][:_QUERIES]


def speed(scratch: Path) -> str:
    prose, folder = Prose(), scratch / "searched"
    with sessiondb.connect(folder) as db:
        text_bytes = fill(db, prose)
        started = time.perf_counter()
        best(db, "anything")
        build_seconds = time.perf_counter() - started
        rows = time_searches(db, prose)
    index_bytes = sum(file.stat().st_size for file in (folder / "search").rglob("*.*"))
    texts = (text for number in range(SESSIONS) for text in prose.session(number))
    with closing(Fts5(scratch / "fts5.db", texts)) as fts5:
        for name, length in (("two words", 2), ("a question of 12 words", 12)):
            queries = prose.queries(length)[:_FTS5_QUERIES]
            rows.append(_timed(f"FTS5, {name}", lambda q: fts5.search(q, COMMON_WORDS), queries))
    count = SESSIONS * MESSAGES_PER_SESSION
    return (
        markdown([f"The best {HITS} of {count:,} messages", "Median", "95th percentile"], rows)
        + f"\nThe first search built the index in {build_seconds:.0f} s. It takes "
        f"{index_bytes / 1e6:.0f} MB for {text_bytes / 1e6:.0f} MB of text.\n"
    )


def fill(db: sessiondb.Client, prose: Prose) -> int:
    """Returns the bytes of text."""
    size = 0
    for number in range(SESSIONS):
        texts = list(prose.session(number))
        size += sum(map(len, texts))
        with db.batch() as batch:
            batch.create_session(session_id=f"s{number}", owner=f"o{number % OWNERS}")
            batch.append_messages(f"s{number}", [{"role": "user", "content": t} for t in texts])
    return size


def time_searches(db: sessiondb.Client, prose: Prose) -> list[list[str]]:
    questions = prose.queries(12)

    def after_an_append(query: str) -> None:
        db.append_messages("s0", [{"role": "user", "content": query}])
        best(db, query)

    return [
        _timed("Two words", lambda query: best(db, query), prose.queries(2)),
        _timed("A question of 12 words", lambda query: best(db, query), questions),
        _timed("The same, for one owner", lambda query: best(db, query, owner="o7"), questions),
        _timed("An append, then the question", after_an_append, questions),
    ]


def _timed(name: str, search: Callable[[str], object], queries: list[str]) -> list[str]:
    times = []
    for query in queries:
        started = time.perf_counter()
        search(query)
        times.append(time.perf_counter() - started)
    return [name, *(f"{each * 1e3:.1f} ms" for each in (median(times), quantiles(times, n=20)[-1]))]
