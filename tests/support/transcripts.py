"""Transcripts written in shorthand."""

from tests.support.helpers import assistant

_LETTERS = {
    "U": {"role": "user"},
    "A": {"role": "assistant"},
    "T": {"role": "tool"},
    "P": {"role": "system"},
    "S": {"role": "system", "kind": "summary"},
    "I": {"role": "system", "kind": "injection"},
}


def lettered(client, letters):
    """A new session with a message of 10 tokens for each letter, its index as its id and text.

    U user, A assistant, T tool, P system prompt, S summary, I injection.
    """
    session_id = client.create_session().id
    messages = [
        _LETTERS[letter] | {"id": str(index), "content": str(index), "tokens": 10}
        for index, letter in enumerate(letters)
    ]
    client.append_messages(session_id, messages)
    return session_id


def call(*call_ids, **fields):
    calls = [{"id": call_id, "name": "run"} for call_id in call_ids]
    return assistant(f"call({','.join(call_ids)})", tool_calls=calls, **fields)


def result(call_id, **fields):
    return {"role": "tool", "tool_call_id": call_id, "content": f"result({call_id})"} | fields


def texts(messages):
    return [message.content for message in messages]
