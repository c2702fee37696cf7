"""The messages that are written: seeded ones of a realistic size, or real ones."""

import random
from pathlib import Path

import sessiondb
from sessiondb._transfer.importing.run import import_paths

MESSAGE_CHARACTERS = 900


def make_messages(count: int) -> list[dict[str, str]]:
    generator = random.Random(count)
    words = ["".join(generator.choices("etaoinshrdlucmfw", k=2 + n % 8)) for n in range(2000)]
    texts = (" ".join(generator.choices(words, k=200))[:MESSAGE_CHARACTERS] for _ in range(count))
    return [{"role": "user", "content": text} for text in texts]


def real_messages(scratch: Path, transcripts: Path) -> list[dict[str, str]]:
    """The text of every message in some transcripts, in a seeded order."""
    with sessiondb.connect(scratch / "real") as db:
        import_paths(db, [transcripts])
        sessions = db.list_sessions(include_hidden=True)
        texts = sorted(m.content for s in sessions for m in db.list_messages(s.id) if m.content)
    random.Random(0).shuffle(texts)
    return [{"role": "user", "content": text} for text in texts]
