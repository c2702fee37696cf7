"""The torture's workers in short, and proof that their audit can fail."""

import shutil

import pytest

from tests.integration.test_torture import pytestmark, torture  # noqa: F401


@pytest.fixture(autouse=True)
def languages():
    if missing := [each for each in ("go", "npm") if not shutil.which(each)]:
        pytest.skip(f"{missing[0]} is not installed")


def test_three_languages_finish_a_plan_through_kills_and_freezes(torture):  # noqa: F811
    done = torture("workers", 30)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "tasks completed: 15" in done.stdout


def test_a_claim_that_ignores_dependencies_is_caught(torture):  # noqa: F811
    sabotage = """
        from sessiondb_engine.domains.tasks import editor
        is_pending = lambda row: row.task.status == 1
        editor.TaskEditor.first_ready = lambda self: next(filter(is_pending, self.rows()), None)
        editor.TaskEditor.blockers = lambda self, task: []
    """

    done = torture("workers", 20, sabotage)

    assert "before its dependencies" in done.stdout, done.stdout + done.stderr
