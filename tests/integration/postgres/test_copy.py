import pytest

import sessiondb
from sessiondb_engine.maintenance.copying import copy_store
from sessiondb_engine.storage.database_url import DatabaseUrl
from tests.cli.commands import Command
from tests.support.helpers import fails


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


def test_a_copy_does_not_vouch_for_what_a_later_one_left_unfinished(url, tmp_path):
    first, second, target = tmp_path / "first", tmp_path / "second", DatabaseUrl(url)
    for source in (first, second):
        with sessiondb.connect(source) as db:
            db.create_session()

    def interrupt(*_):
        raise KeyboardInterrupt

    def start_another(stage, *_):
        if stage == "Verifying":
            with pytest.raises(KeyboardInterrupt):
                copy_store(second, target, interrupt)

    with fails(sessiondb.FailedPrecondition, "COPY_SUPERSEDED"):
        copy_store(first, target, start_another)
    with fails(sessiondb.FailedPrecondition, "COPY_UNFINISHED"):
        sessiondb.connect(url)
