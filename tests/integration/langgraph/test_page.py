import re
from pathlib import Path

from benchmarks import checkpoints
from tests.cli.commands import Command

PAGE = (Path(__file__).parents[3] / "docs" / "langgraph.md").read_text()


def test_the_example_prints_what_the_page_says(tmp_path, monkeypatch, capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    monkeypatch.chdir(tmp_path)

    exec(code, {})

    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)
    assert "Message 3, from Oslo" in Command("./state")("show", "trip").stdout


def test_the_benchmark_behind_its_figures_runs(tmp_path):
    assert "On disk after 4 turns" in checkpoints.compare(tmp_path, rounds=1, turns=4)
