import inspect
import pickle

import pytest

import sessiondb
from tests.support.helpers import fails


@pytest.mark.parametrize(
    "target",
    [
        "",
        None,
        "unix:",
        "unix:/" + "x" * 100,
        "grpc://host",
        "localhost:7070",
        ":memory:",
        "a\0b",
        "~.no-such-user",
        "unix:~.no-such-user",
        "grpc://a:1,",
        "grpcs://a:1,grpc://b:2",
    ],
)
def test_a_bad_target_is_refused_and_makes_no_folder(target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    with fails(sessiondb.InvalidArgument, "INVALID_TARGET"):
        sessiondb.connect(target)

    assert list(tmp_path.iterdir()) == []


def test_a_path_from_a_folder_that_is_gone_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()

    with fails(sessiondb.InvalidArgument, "INVALID_TARGET", match="has been removed"):
        sessiondb.connect("state")


@pytest.mark.parametrize("scheme", ["mysql", "grpc", "grpcs"])
def test_a_password_in_a_target_is_not_echoed(scheme):
    with fails(sessiondb.InvalidArgument) as caught:
        sessiondb.connect(f"{scheme}://ada:hunter2,x@localhost/db")

    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("options", [{"namespace": ""}, {"namespace": "é"}, {"timeout_seconds": 0}])
def test_bad_options_are_refused(tmp_path, options):
    with fails(sessiondb.InvalidArgument):
        sessiondb.connect(tmp_path, **options)


def test_both_clients_have_the_same_documented_methods():
    def methods(client_type):
        found = inspect.getmembers(client_type, inspect.isfunction)
        return {
            name: list(inspect.signature(method).parameters)
            for name, method in found
            if not name.startswith("_") and method.__doc__
        }

    assert methods(sessiondb.Client) == methods(sessiondb.AsyncClient)
    assert "all or none" in sessiondb.Client.append_messages.__doc__


def test_an_error_crosses_to_another_process_whole():
    error = pickle.loads(pickle.dumps(sessiondb.Conflict("WHY", "Do this.", current_revision=7)))

    assert isinstance(error, sessiondb.Conflict)
    assert (error.reason, str(error), error.current_revision) == ("WHY", "Do this.", 7)
