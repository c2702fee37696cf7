import sessiondb
from tests.cli.commands import Command


def test_the_samples_copied_there_and_back_export_identically(
    url, postgres, samples, tmp_path, plain_environment
):
    first, back = tmp_path / "first", tmp_path / "back"
    formats = [path for path in sorted(samples.iterdir()) if path.is_dir()]
    Command(first)("import", *formats)

    said = Command()("copy", first, url).stdout + Command()("copy", url, back).stdout

    assert postgres.password not in said
    original, *copies = (Command(each)("export", "--all").stdout for each in (first, url, back))
    assert original.count("\n") > 1_000
    assert [copy == original for copy in copies] == [True, True]
    with sessiondb.connect(back) as db:
        assert list(db.check(all_namespaces=True).faults) == []
