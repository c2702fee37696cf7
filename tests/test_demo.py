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
    assert output.endswith(f"sessiondb --db {tmp_path} ui\n")
    with sessiondb.connect(tmp_path) as db:
        assert (db.get_stats().sessions, db.check().fault_count) == (13, 0)
        # Just after midnight, the last hour's work still belongs to yesterday.
        assert len(list(db.list_spend("day"))) in (29, 30)
        assert len(list(db.list_live_states())) == 4
        before = db.get_stats()

        subprocess.run([sys.executable, DEMO.with_name("demo_history.py"), tmp_path], check=True)

        assert db.get_stats() == before
