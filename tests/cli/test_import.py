from tests.importers.transcripts import line, write_lines

GOOD = line("user", "1", "Hello")


def test_import_says_what_was_new(run, tmp_path):
    file = write_lines(tmp_path / "a.jsonl", GOOD)

    first, second = run("import", file), run("import", file)

    assert (first.stdout, first.stderr) == ("Read 1 file: 1 new message, 1 new session.\n", "")
    assert second.stdout == "Read 1 file: no new messages.\n"


def test_damage_is_named_with_its_file_and_line(run, tmp_path):
    file = write_lines(tmp_path / "a.jsonl", GOOD, "oops")
    notes = write_lines(tmp_path / "notes.txt", "Hello")

    result = run("import", file, notes, status=3)

    assert f"{file}:2: damaged: not valid JSON" in result.stderr
    assert "1 new message" in result.stdout


def test_a_skipped_file_has_a_status_of_its_own(run, tmp_path):
    notes = write_lines(tmp_path / "notes.txt", "Hello")

    report = run.json("import", notes, write_lines(tmp_path / "a.jsonl", GOOD), status=4)

    (problem,) = report.pop("problems")
    assert (problem["kind"], problem["path"], problem["line"]) == ("skipped", str(notes), None)
    assert report == {
        "files": 1,
        "new_sessions": 1,
        "new_messages": 1,
        "known_messages": 0,
        "damaged": 0,
        "skipped": 1,
        "unknown_types": {},
    }


def test_a_mistyped_path_imports_nothing(run, db, tmp_path):
    result = run("import", write_lines(tmp_path / "a.jsonl", GOOD), tmp_path / "typo", status=2)

    assert "does not exist" in result.stderr
    assert db.get_stats().sessions == 0
