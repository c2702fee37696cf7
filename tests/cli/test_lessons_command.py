import json

from tests.support.helpers import ids

FILE = {
    "insights": [
        {
            "id": "insight-17",
            "content": "Vérifier login",
            "category": "approach",
            "language": "go",
            "confidence": 0.7,
            "success_count": 3,
            "created_at": "2026-04-01T07:00:00.123456789Z",
            "last_used": "0001-01-01T00:00:00Z",
        }
    ],
    "conventions": [],
    "failure_patterns": [],
}


def test_a_file_survives_import_and_export_however_it_was_saved(run, tmp_path):
    text = json.dumps(FILE, indent=2, ensure_ascii=False) + "\n"
    loose = (
        text.replace("T07:00:00.123456789Z", " 09:00:00.123456789+02:00")
        .replace("0.7,", '0.7000000000000001, "unknown": [1],')
        .replace(": 3,", ": 3.0,")
        .replace("[]", "null")
    )
    source, folder = tmp_path / "in.json", tmp_path / "new" / "folder"

    for encoding, newline in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")):
        source.write_text(loose, encoding, newline=newline)
        assert run.json("lessons", "import", source, "--replace")["insight_count"] == 1
        assert "Wrote 1 insight, 0 conventions" in run("lessons", "export", folder).stdout

        (written,) = folder.iterdir()
        assert (written.name, written.read_text("utf-8")) == ("cross_session.json", text)
        assert written.stat().st_mode & 0o777 == 0o644
    assert "already has lessons" in run("lessons", "import", folder, status=1).stderr
    assert "in place of 1 lesson." in run("lessons", "import", folder, "--replace").stdout


def test_a_bad_or_missing_file_changes_nothing(run, db, tmp_path):
    db.learn_convention("keep me")
    source = tmp_path / "in.json"
    causes = {
        b"": "empty",
        b'{\n"insights": [': "line 2: not valid JSON",
        b"[]": "not a JSON object",
        b'{"name": "another kind of file"}': "any of the keys insights",
        b'{"insights": [{"content": "caf\xe9"}]}': "0xE9 is not UTF-8",
        b'{"insights": [{"confidence": "high"}]}': "insights[0].confidence must be a number",
        b'{"insights": [{"confidence": NaN}]}': "insights[0].confidence is nan",
        b'{"insights": [{"last_used": "today"}]}': "insights[0].last_used is not a valid time",
    }
    for content, cause in causes.items():
        source.write_bytes(content)
        message = run("lessons", "import", source, "--replace", status=1).stderr
        assert message.startswith("Error: unmarshal learner")
        assert cause in message

    assert "Nothing was changed" in run("lessons", "import", tmp_path).stderr
    assert "create learner dir" in run("lessons", "export", source / "x", status=1).stderr
    (tmp_path / "cross_session.json").mkdir()
    assert "read learner file" in run("lessons", "import", tmp_path, status=1).stderr
    assert "write learner file" in run("lessons", "export", tmp_path, status=1).stderr
    assert ids(db.list_conventions()) == ["conv-1"]


def test_list_and_primer(run, db):
    assert "No lessons yet" in run("lessons", "list").stdout
    assert "No lessons yet" in run("lessons", "primer", "login").stderr
    db.learn_from_outcome("fix login", "retry", True, scope="web")
    assert "one of: 'web'" in run("lessons", "list").stdout
    assert "No lesson bears" in run("lessons", "primer", "other", "--scope", "web").stderr
    db.record_failure("bell\a", resolution="mute", scope="web")

    assert run("lessons", "list", "--scope", "web").stdout.splitlines() == [
        "INSIGHT    CONFIDENCE  SUCCESSES  CONTENT",
        "insight-1        0.60          1  For task 'fix login': retry",
        "",
        "FAILURE  SEEN  PATTERN → RESOLUTION",
        r"fail-2      1  bell\x07 → mute",
    ]
    assert run.json("lessons", "list", "--scope", "web")["insights"][0]["id"] == "insight-1"
    text = db.build_session_primer("login", scope="web").text
    assert run.json("lessons", "primer", "login", "--scope", "web") == {"text": text}
    assert run("lessons", "primer", "login", "--scope", "web").stdout == text.replace("\a", r"\x07")
