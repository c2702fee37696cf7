"""What the tests of live state share."""

from sessiondb._transfer.documents.agentwatch_json import to_agentwatch


def transitions(watch):
    """What has happened since the last call, as (session, type, from, to, reason)."""
    events = [to_agentwatch(event) for changes in watch for event in changes.events]
    return [(e["sessionId"], e["type"], e["from"], e["to"], e.get("reason", "")) for e in events]


def apply_changes(copy, changes):
    copy.update({state.session_id: state for state in changes.states})
    for session_id in changes.removed_ids:
        copy.pop(session_id, None)


def session_ids(states):
    return [state.session_id for state in states]
