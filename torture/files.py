"""Mutated files for every importer, through its command. They may be refused, but only clearly."""

import copy
import json
import logging
import random
import traceback
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
import zstandard
from click.testing import CliRunner, Result

import sessiondb
from sessiondb_service.cli.main import main

from .generation import NASTY_TEXTS
from .harness import Figures, isolated, require, require_sound
from .sample_data import add_sample_data
from .source_files import IMPORTERS, Importer

_NASTY_VALUES: tuple[object, ...] = (
    *(None, True, -1, 0.5, 2**31, 2**63, 10**30, 10**400, 1e308, float("nan"), float("inf")),
    *([], {}, [None], [[]], [{}], {"": None}, ["x", 1], "\ud83d"),
)
_NASTY_BYTES = (
    b"\x00",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"\r",
    b"\n",
    b'"',
    b"\\",
    b"[" * 3000,
    b"9" * 5000,
)


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """`size` is the number of files for each importer."""
    figures: Figures = {}
    problems: list[str] = []
    for number, (name, importer) in enumerate(IMPORTERS.items()):
        trial = _Trial(folder / str(number), importer, random.Random(chance.random()))
        clean, found = isolated(partial(trial.run, size), 120 + size)
        figures[name] = f"{size:,} files, {size - clean:,} refused or reported"
        problems += (f"{name}: {problem}" for problem in found)
    require(not problems, "\n".join(problems))
    return figures


class _Trial:
    def __init__(self, folder: Path, importer: Importer, chance: random.Random) -> None:
        self._store, self._inputs = folder / "store", folder / "inputs"
        self._importer = importer
        self._chance = chance

    def run(self, size: int) -> tuple[int, list[str]]:
        """Returns how many files went in without complaint, and the problems."""
        logging.disable()
        statuses: Counter[int] = Counter()
        problems: dict[str, str] = {}
        self._inputs.mkdir(parents=True)
        with sessiondb.connect(self._store) as db:
            sound = self._importer.files or self._exported(db)
            files = {name: _encode(values) for name, values in sound.items()}
            control = self._import("control", files)
            require(control.exit_code == 0, f"the sound file was refused: {control.output}")
            for number in range(size):
                name = self._chance.choice(list(sound))
                mutant = self._mutate(sound[name])
                result = self._import(f"n{number}", files | {name: mutant})
                statuses[result.exit_code] += 1
                if (
                    not isinstance(result.exception, SystemExit | None)
                    or "This is a bug" in result.output
                ):
                    place = "".join(traceback.format_exception(_root(result.exception))[-3:])
                    problems[place[:300]] = (
                        f"a traceback or Internal for {mutant[:700]!r}\n{place[-900:]}"
                    )
            require_sound(db)
        return statuses[0], list(problems.values())

    def _exported(self, db: sessiondb.Client) -> dict[str, list[Any]]:
        add_sample_data(db)
        result = self._command("default", *self._importer.export, str(self._inputs / "in.json"))
        require(result.exit_code == 0, f"the export failed: {result.output}")
        text = (self._inputs / "in.json").read_text()
        lines = text.splitlines() if self._importer.is_by_line else [text]
        return {"in.json": [json.loads(line) for line in lines]}

    def _import(self, namespace: str, files: dict[str, bytes]) -> Result:
        for name, data in files.items():
            (self._inputs / name).parent.mkdir(exist_ok=True)
            (self._inputs / name).write_bytes(data)
        if self._importer.files:
            return self._command(namespace, *self._importer.command, str(self._inputs))
        with sessiondb.connect(self._store, namespace=namespace) as db:
            if "s" in self._importer.command:
                db.create_session(session_id="s")
        return self._command(namespace, *self._importer.command, str(self._inputs / "in.json"))

    def _command(self, namespace: str, *words: str) -> Result:
        return CliRunner().invoke(
            main, ["--db", str(self._store), "--namespace", namespace, *words]
        )

    def _mutate(self, sound: list[Any]) -> bytes:
        chance, values = self._chance, copy.deepcopy(sound)
        if chance.random() < 0.75:
            for _ in range(chance.choice((1, 1, 2, 4))):
                if places := list(_places(values)):
                    holder, key = chance.choice(places)
                    if chance.random() < 0.15:
                        del holder[key]
                    else:
                        pool = chance.choice((_NASTY_VALUES, NASTY_TEXTS))
                        holder[key] = copy.deepcopy(chance.choice(pool))
            return _encode(values)
        data = _encode(values)
        data = chance.choice(
            (data, data, data, data.decode().encode("utf-16"), zstandard.compress(data))
        )
        start = chance.randrange(len(data))
        end = chance.choice((start, start + 1, start + 40, len(data)))
        return data[:start] + chance.choice((b"", chance.randbytes(3), *_NASTY_BYTES)) + data[end:]


def _encode(values: list[Any]) -> bytes:
    return "".join(f"{json.dumps(value)}\n" for value in values).encode()


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _root(error: BaseException | None) -> BaseException | None:
    """What lies behind an Internal error that the command has reported."""
    while isinstance(error, SystemExit | sessiondb.Error | click.ClickException):
        error = error.__cause__ or error.__context__
    return error
