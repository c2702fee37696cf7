"""`make demo` runs as it stands."""

import subprocess
import sys
from pathlib import Path

import sessiondb

DEMO = Path(__file__).parents[1] / "examples" / "demo.py"


def test_the_demo_plays_twice_and_leaves_a_sound_store(tmp_path):
    output = subprocess.check_output([sys.executable, DEMO, tmp_path], text=True)

    assert (
        output.count("Cover whitespace-only input too.") == output.count("1 of 2 tasks done") == 2
    )
    with sessiondb.connect(tmp_path) as db:
        assert (db.get_stats().sessions, db.check().fault_count) == (4, 0)
