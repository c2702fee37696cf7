"""The torture's workers in short, and proof that their audit can fail."""

import shutil

import pytest

from tests.integration.test_torture import pytestmark, torture  # noqa: F401


@pytest.mark.skipif(not (shutil.which("go") and shutil.which("npm")), reason="it needs Go and Node")
def test_three_languages_finish_a_plan_through_kills_and_freezes(torture):  # noqa: F811
    done = torture("workers", 30)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "tasks completed: 15" in done.stdout


def test_a_claim_that_ignores_dependencies_is_caught(torture):  # noqa: F811
    sabotage = """
        from sessiondb_engine.domains.tasks import editor
        from torture import workers
        workers._LANGUAGES, workers._build = ["Python"] * 8, lambda folder: {}
        is_pending = lambda row: row.task.status == 1
        backwards = lambda self: reversed(list(self.rows()))  # So that no race must be lost.
        editor.TaskEditor.first_ready = lambda self: next(filter(is_pending, backwards(self)), None)
        editor.TaskEditor.blockers = lambda self, task: []
    """

    done = torture("workers", 20, sabotage)

    assert "before its dependencies" in done.stdout, done.stdout + done.stderr
