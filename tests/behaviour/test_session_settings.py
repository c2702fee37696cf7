import sessiondb
from sessiondb import types
from tests.support.helpers import fails, moment, say

ASSUME = types.AUTO_RESUME_MODE_RECORD_ASSUMPTION_AND_PROCEED


def dirs(session):
    return list(session.work_dirs), session.current_dir


def test_work_dirs(client):
    assert client.update_settings(artifact_root="/a/") == client.get_settings()
    assert dirs(client.create_session(session_id="s1")) == (["/a/s1"], "/a/s1")

    session = client.set_work_dirs("s1", [" /r/x/ ", "/r/y/../x", "", "/r/z"], current_dir="/nope")

    assert dirs(session) == (["/a/s1", "/r/x", "/r/z"], "/a/s1")
    assert client.set_current_dir("s1", "/r/z/").current_dir == "/r/z"
    with fails(
        sessiondb.FailedPrecondition, "CWD_NOT_ELIGIBLE", match="eligible work_dirs: '/r/z/s"
    ):
        client.set_current_dir("s1", "/r/z/sub")
    assert client.get_session("s1").current_dir == "/r/z"
    assert client.set_current_dir("s1", " ").current_dir == "/a/s1"


def test_work_dirs_are_absolute_text_and_need_no_artifact_dir(client, sid):
    assert dirs(client.set_current_dir(sid, "")) == ([], "")

    session = client.set_work_dirs(sid, ["//a//./b", "/..", r"C:\x\..\y"], current_dir="/.")

    assert dirs(session) == (["/a/b", "/", r"C:\x\..\y"], "/")
    for relative in ("src", "~/code", "C:code"):
        with fails(sessiondb.InvalidArgument, match="absolute path"):
            client.set_work_dirs(sid, ["/ok", relative])
    assert client.get_session(sid) == session


def test_an_artifact_dir_is_fixed_at_creation_and_stays_under_its_root(client):
    client.update_settings(artifact_root="/a")
    made = [
        client.create_session(session_id=name).artifact_dir for name in ("../x", "..", "%2E%2E")
    ]
    client.update_settings(artifact_root=None)

    assert made == ["/a/..%2Fx", "/a/%2E%2E", "/a/%252E%252E"]
    assert dirs(client.set_work_dirs("..", [])) == (["/a/%2E%2E"], "/a/%2E%2E")
    assert dirs(client.create_session()) == ([], "")


def test_tool_config_is_stored_as_given_and_empty_is_not_absent(client, sid):
    config = types.SessionToolConfig(tools_enabled=[" Exec ", ""], mcp_custom=True)

    assert client.update_session(sid, tool_config=config).tool_config == config
    emptied = client.update_session(sid, tool_config={})
    assert (emptied.HasField("tool_config"), emptied.tool_config.ByteSize()) == (True, 0)
    assert not client.update_session(sid, tool_config=None).HasField("tool_config")


def test_style_scores_are_clamped_and_zero_is_a_score(client, sid, clock):
    later = clock.advance(minutes=1)
    scores = {"directness": 150, "humor": -5, "caution": None, "autonomy": 40}

    session = client.update_session(sid, style_control=scores)

    assert session.style_control == types.SessionStyleControl(
        directness=100, humor=0, autonomy=40, updated_at=session.updated_at
    )
    assert moment(session.updated_at) == later


def test_consent(client, sid):
    def consent(**fields):
        stored = client.update_session(sid, automation_consent=fields).automation_consent
        assert stored.HasField("updated_at")
        switches = (stored.auto_resume, stored.auto_resume_enabled)
        return switches, stored.auto_resume_after_minutes, list(stored.allowed_resume_modes)

    assert consent(auto_resume=True) == ((True, True), 30, [ASSUME])
    assert consent(auto_resume_enabled=True, auto_resume_after_minutes=9999)[:2] == (
        (True, True),
        9999,
    )
    assert consent(git_mutations=True) == ((False, False), 0, [])
    assert consent(auto_resume_after_minutes=-1) == ((False, False), 30, [ASSUME])
    assert consent(allowed_resume_modes=["x", 42])[2] == [ASSUME]
    modes = [" move_to_next_task", "x", "move_to_next_task"]
    assert consent(allowed_resume_modes=modes)[2] == [types.AUTO_RESUME_MODE_MOVE_TO_NEXT_TASK]
    assert not client.update_session(sid, automation_consent=None).HasField("automation_consent")


def test_a_fork_takes_the_way_of_working_but_not_consent_or_the_goal(client):
    client.update_settings(artifact_root="/a")
    say(client, client.create_session(session_id="p").id, "m")
    client.set_goal("p", {"description": "g"})
    client.set_work_dirs("p", ["/code"])
    parent = client.update_session(
        "p",
        tool_config={"tools_custom": True},
        style_control={"humor": 0},
        automation_consent={"git_mutations": True},
    )

    fork = client.fork_from_message("p", "m", new_session_id="f")

    assert (fork.tool_config, fork.style_control) == (parent.tool_config, parent.style_control)
    assert (fork.HasField("automation_consent"), fork.HasField("goal")) == (False, False)
    assert dirs(fork) == (["/a/f", "/code"], "/a/f")
    client.set_current_dir("p", "/code")
    client.update_settings(artifact_root=None)
    assert dirs(client.fork_from_message("p", "m")) == (["/code"], "/code")
