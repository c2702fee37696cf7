"""How far the estimate behind `build_request` is from o200k_base. It needs Node and npm.

python -m benchmarks.tokens [--transcripts FOLDER]
"""

import argparse
import base64
import gettext
import json
import random
import sysconfig
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import sessiondb
from sessiondb._transfer.importing.run import import_paths
from sessiondb_engine.providers.codecs import CODECS
from sessiondb_engine.providers.text_tokens import estimate_text
from tools import npm

from .tables import markdown

BUDGETS = (2_000, 8_000, 20_000)

_ROOT = Path(__file__).parents[1]
_PIECE_LENGTH = 2_000
_LANGUAGES = {
    "French, German, Spanish, Polish, Turkish": ("fr", "de", "es", "pl", "tr"),
    "Russian, Greek, Arabic, Hindi, Thai": ("ru", "el", "ar", "hi", "th"),
    "Chinese, Japanese, Korean": ("zh_CN", "zh_TW", "ja", "ko"),
    "Welsh, Irish, Afrikaans": ("cy", "ga", "af"),
}
_COUNT = """
import { getEncoding } from "js-tiktoken";
const encoding = getEncoding("o200k_base");
answer = given.map((text) => encoding.encode(text, [], []).length);
"""
# What OpenAI's own counting adds for a message, and for an image of the usual size.
_PER_ITEM, _PER_IMAGE = 3, 765


class Measured(NamedTuple):
    budget: int
    is_truncated: bool
    estimate: int
    real: int


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        npm.install(folder, "js-tiktoken@1")
        self._folder = folder

    def count(self, texts: Iterable[str]) -> dict[str, int]:
        distinct = list(set(texts))
        return dict(zip(distinct, npm.run_script(self._folder, _COUNT, distinct), strict=True))


def ratios_by_kind(tokenizer: Tokenizer, pieces_of_each: int) -> dict[str, list[float]]:
    """The estimate over the real count, for pieces of text that are chosen at random."""
    roll, pieces = random.Random(0), {}
    for kind, texts in _texts(roll):
        if long := [text for text in texts if len(text) > _PIECE_LENGTH]:
            chosen = roll.choices(long, k=pieces_of_each)
            starts = (roll.randrange(len(text) - _PIECE_LENGTH) for text in chosen)
            pieces[kind] = [t[n : n + _PIECE_LENGTH] for t, n in zip(chosen, starts, strict=True)]
    real = tokenizer.count(piece for each in pieces.values() for piece in each)
    return {kind: [estimate_text(p) / real[p] for p in each] for kind, each in pieces.items()}


def requests_of(
    tokenizer: Tokenizer, db: sessiondb.Client, formats: Iterable[str]
) -> Iterator[Measured]:
    """For each long session, in each format, at each budget that its system prompt fits."""
    sessions = [s for s in db.list_sessions(include_hidden=True) if _is_long(db, s.id)]
    built = []
    for name in formats:
        for session in sessions:
            for budget in BUDGETS:
                with suppress(sessiondb.FailedPrecondition):
                    request = db.build_request(session.id, name, budget)  # type: ignore[arg-type]
                    items = len(request[CODECS[name].conversation_key])
                    built.append((budget, request.context, items, list(_strings(request))))
    real = tokenizer.count(text for *_, texts in built for text in texts if text is not None)
    for budget, context, items, texts in built:
        tokens = sum(_PER_IMAGE if text is None else real[text] for text in texts)
        yield Measured(budget, context.truncated, context.tokens, tokens + _PER_ITEM * items)


def _is_long(db: sessiondb.Client, session_id: str) -> bool:
    """Whether it comes near the smallest budget."""
    return sum(message.tokens for message in db.list_messages(session_id)) > BUDGETS[0] // 2


def _strings(value: Any) -> Iterator[str | None]:
    """Every string, ids and signatures too, with arguments as JSON. None is an image."""
    if isinstance(value, dict):
        for key, each in value.items():
            is_arguments = key in ("input", "args", "response") and isinstance(each, dict)
            yield from _strings(json.dumps(each, ensure_ascii=False) if is_arguments else each)
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, bytes):
        yield None
    elif isinstance(value, str):
        yield None if value.startswith(("data:image/", "iVBOR", "/9j/")) else value


def _texts(roll: random.Random) -> Iterator[tuple[str, list[str]]]:
    def read(folder: Path, pattern: str) -> list[str]:
        return [path.read_text() for path in sorted(folder.glob(pattern))]

    def translations(language: str) -> str:
        texts: list[str] = []
        for path in sorted(Path("/usr/share/locale", language).glob("LC_MESSAGES/*.mo")):
            # The ISO lists are names, not sentences.
            with path.open("rb") as file, suppress(ValueError, OSError, LookupError):
                catalogue = {} if "iso" in path.name else vars(gettext.GNUTranslations(file))
                texts += (t for key, t in catalogue.get("_catalog", {}).items() if key and t[40:])
        return "\n".join(texts)

    lock = json.loads((_ROOT / "client/typescript/package-lock.json").read_text())
    rows = [[roll.randrange(10**6), round(roll.random(), 4), None] for _ in range(2_000)]
    yield "English and Markdown", read(_ROOT / "docs", "*.md")
    yield "Python", read(Path(sysconfig.get_path("stdlib")), "*.py")
    yield "Go and TypeScript", read(_ROOT, "client/go/*.go") + read(_ROOT, "client/*/src/*.ts")
    yield "JSON", [json.dumps(each, indent=n) for each in (lock, rows) for n in (None, 2)]
    yield "Base64", [base64.b64encode(roll.randbytes(30_000)).decode()]
    uuids = (str(uuid.UUID(int=roll.getrandbits(128))) for _ in range(1_000))
    yield "Hex and UUIDs", [roll.randbytes(30_000).hex(), " ".join(uuids)]
    yield from ((kind, list(map(translations, names))) for kind, names in _LANGUAGES.items())


def _spread(ratios: list[float]) -> list[str]:
    return [f"{pick(ratios):.2f}" for pick in (min, median, max)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tokens", description=__doc__)
    parser.add_argument("--transcripts", type=Path, help="a folder of real transcripts")
    transcripts = parser.parse_args().transcripts
    with tempfile.TemporaryDirectory() as folder:
        tokenizer = Tokenizer(Path(folder))
        rows = [[kind, *_spread(each)] for kind, each in ratios_by_kind(tokenizer, 100).items()]
        print(markdown(["Text", "Lowest", "Median", "Highest"], rows))
        if not transcripts:
            return
        with sessiondb.connect(Path(folder, "store")) as db:
            import_paths(db, [transcripts])
            measured = list(requests_of(tokenizer, db, CODECS))
    cut = [each for each in measured if each.is_truncated]
    over = sum(each.real > each.budget for each in measured)
    print(f"{len(measured)} requests, of which {over} are over their budget.")
    print(f"Of the {len(cut)} that were truncated, as lowest, median and highest:")
    print("Estimate over real count:", *_spread([each.estimate / each.real for each in cut]))
    print("Share of the budget filled:", *_spread([each.real / each.budget for each in cut]))


if __name__ == "__main__":
    main()
