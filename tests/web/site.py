"""The page's application, called in this process, and a store of hostile text for it to show."""

import html
import re

import httpx

from sessiondb_service.web.app import make_app
from sessiondb_service.web.guard import Guard
from tests.support.blocking import Blocking
from tests.support.helpers import assistant, user

HOSTILE = "../\"'><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}&#?\x1b[2J\u202e"
HOSTILE += "w" * 150
TABS = ["session", "session-plan", "session-timeline", "session-costs"]
# One pixel.
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJ"
    "RU5ErkJggg=="
)


class Site:
    def __init__(self, db, loop, host="127.0.0.1", target="store"):
        guard = Guard(host)
        self.root = guard.root
        transport = httpx.ASGITransport(make_app(db, guard, target, "default"))
        self.http = Blocking(
            httpx.AsyncClient(transport=transport, base_url="http://localhost"), loop
        )

    def get(self, path, status=200, headers=None, **query):
        response = self.http.get(f"{self.root}/{path}", params=query, headers=headers)
        assert response.status_code == status, response.text
        return response

    def words(self, path, status=200, **query):
        return words(self.get(path, status, **query))

    def follow(self, response, label):
        """The page behind the link that has these words, if there is one."""
        link = re.search(rf'href="([^"]*)"[^>]*>[^<]*{re.escape(label)}', response.text)
        return link and self.http.get(html.unescape(link[1]))


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def image_block(data, media_type="image/png"):
    return {"type": "image", "source": {"type": "base64", "media_type": media_type, "data": data}}


def fill_with_hostile_text(db):
    """Returns every page that shows it, as a path and a query."""
    x = HOSTILE
    db.create_session(
        session_id=x, title=x, owner=x, project_id=x, labels={x: x, "cwd": x, "source": x}
    )
    db.create_session(title=x, kind=x, spawned_by=x)
    db.set_goal(x, {"description": x})
    call = {"id": "c", "name": x, "arguments": {x: x}}
    db.append_messages(
        x,
        [
            {"role": "system", "kind": "summary", "content": x},
            user(f"{x} `{x}`\n```\n{x}\n```", id="m"),
            {"role": x, "content": x},
            assistant(x, tool_calls=[call], metadata={"thinking": x}),
            {"role": "tool", "tool_call_id": "c", "content": x, "metadata": {"subagent": x}},
        ],
    )
    db.fork_from_message(x, "m", new_session_id=x + "2", reason=x)
    evidence = dict.fromkeys(("id", "title", "summary", "command", "path", "status"), x)
    task = {"id": x, "title": x, "description": x, "run_id": x}
    task["evidence"] = [evidence | {"url": "javascript:alert(1)"}]
    contract = {"scope": x, "done_criteria": [x], "verification_commands": [x], "artifacts": [x]}
    db.save_tasks(x, {"plan": {"goal": x, "constraints": x}, "contract": contract, "tasks": [task]})
    db.set_critic(x, {"enabled": True})
    db.push_critic_feedback(x, x, trigger=x)
    db.add_timeline_event(x, x, x, metadata={x: x + "!"})
    db.record_usage(x, model=x, input_tokens=10**9, cost_usd=1234.5)
    db.record_tool_call(x, x)
    db.record_savings(x, x, original_tokens=5, delivered_tokens=9)
    reported = dict.fromkeys(("slug", "activity", "current_tool", "model"), x)
    db.update_live_state(
        x, source=x, working_dir=x, branch=x, subagents=[{"id": x, **reported}], **reported
    )
    return [
        ("", {}),
        ("sessions", {"owner": x}),
        ("search", {"q": "<script>"}),
        ("costs", {}),
        ("costs", {"source": x}),
        ("session", {"id": x + "2"}),
        ("session", {"id": x, "at": 4, "mark": "script>alert"}),
        ("session-message", {"id": x, "seq": 4}),
        *((tab, {"id": x}) for tab in TABS),
    ]
