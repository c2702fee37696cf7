"""The format that the manual builds works as it says."""

import re
from pathlib import Path

import pytest

from sessiondb._formats import FORMATS
from sessiondb._transfer import Follower, ProblemKind, import_paths
from tests.support.helpers import contents

PAGE = (Path(__file__).parents[2] / "docs" / "importing.md").read_text()
SECTION = PAGE.partition("## Adding a file format")[2]
SAMPLE, CODE = re.findall(r"^```(?:json|python)\n(.*?)^```", SECTION, re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    module = {"__package__": "sessiondb._formats"}
    exec(CODE, module)
    formats = (module["Parrot"], *FORMATS)
    monkeypatch.setattr("sessiondb._transfer.importing.survey.FORMATS", formats)


def test_its_file_is_imported_once(db, file):
    file.write_text(SAMPLE + '{"text": "Whose?"}\n{"id": "m3", "who": "user", "text": "Fix it"}\n')

    first, second = (import_paths(db, [file]) for _ in range(2))

    assert contents(db, "p1") == ["Why is CI red?", "A test timed out.", "Fix it"]
    assert db.get_session("p1").title == "Why is CI red?"
    assert (first.new_messages, second.new_messages) == (3, 0)
    assert first.problems[ProblemKind.DAMAGED] == 1


def test_it_can_be_followed(db, file):
    file.write_text(SAMPLE)

    Follower(db, [file]).poll()

    state = db.get_live_state("p1")
    assert (state.source, state.activity, state.message_count) == ("parrot", "waiting", 2)
