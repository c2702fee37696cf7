"""The routes, and what a failure looks like."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import sessiondb

from .guard import Guard
from .pages import agents, costs, message, search, session, sessions
from .query import Query
from .templating import make_environment

Page = Callable[[sessiondb.Client, Query], dict[str, Any]]

_PAGES: dict[str, tuple[Page, str]] = {
    "/": (agents.page, "agents.html"),
    "/sessions": (sessions.page, "sessions.html"),
    "/search": (search.page, "search.html"),
    "/costs": (costs.page, "costs.html"),
    "/session": (session.transcript_page, "session_transcript.html"),
    "/session-message": (message.page, "session_message.html"),
    "/session-plan": (session.plan_page, "session_plan.html"),
    "/session-timeline": (session.timeline_page, "session_timeline.html"),
    "/session-costs": (session.costs_page, "session_costs.html"),
}
_FAILURES: dict[type[Exception], tuple[int, str]] = {
    sessiondb.InvalidArgument: (400, "That address is not quite right"),
    sessiondb.LimitExceeded: (400, "That is too long"),
    sessiondb.Unauthenticated: (403, "The store no longer takes this token"),
    sessiondb.PermissionDenied: (403, "The store refused"),
    sessiondb.NotFound: (404, "Not in this store"),
    sessiondb.Conflict: (409, "It changed while it was being read"),
    sessiondb.Unavailable: (503, "The store cannot be reached"),
    sessiondb.DeadlineExceeded: (503, "The store did not answer in time"),
}
_CURSOR = "Feed-Cursor"


def make_app(db: sessiondb.Client, guard: Guard, target: str, namespace: str) -> ASGIApp:
    templates = make_environment(guard.root, target, namespace)

    def show(page: Page, template: str, request: Request) -> Response:
        query = Query(request.query_params)
        # Read first, so that a change made while the page is built is seen by the next look.
        cursor, has_moved = _look_at_feed(db, request.headers.get(_CURSOR), query.text("id"))
        if not has_moved:
            return Response(status_code=204, headers={_CURSOR: cursor})
        html = templates.get_template(template).render(page(db, query), query=query, cursor=cursor)
        return HTMLResponse(html, headers={_CURSOR: cursor})

    def show_message(request: Request) -> Response:
        return PlainTextResponse(message.as_text(db, Query(request.query_params)))

    def show_image(request: Request) -> Response:
        content, media_type = message.image(db, Query(request.query_params))
        return Response(content, media_type=media_type)

    def show_failure(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            status, heading, detail = error.status_code, "There is no such page", ""
        else:
            status, heading = _FAILURES.get(type(error), (500, "The store could not be read"))
            detail = str(error)
        values = {"heading": heading, "detail": detail, "status": status, "query": Query({})}
        return HTMLResponse(templates.get_template("failure.html").render(values), status)

    routes = [
        *(Route(path, partial(show, *page)) for path, page in _PAGES.items()),
        Route("/message", show_message),
        Route("/image", show_image),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(
        routes=[
            Route(guard.root, RedirectResponse(f"{guard.root}/")),
            Mount(guard.root, routes=routes),
        ],
        exception_handlers={sessiondb.Error: show_failure, HTTPException: show_failure},
    )
    return guard.around(app)


def _look_at_feed(db: sessiondb.Client, cursor: str | None, session_id: str) -> tuple[str, bool]:
    """Where the feed ends, and whether the namespace, or this session, may have changed."""
    if cursor:
        try:
            page = db.read_events(cursor=cursor, session_id=session_id or None, page_size=1)
        except (sessiondb.OutOfRange, sessiondb.InvalidArgument):
            pass  # The tab slept for longer than the feed is kept, or the store was replaced.
        else:
            if not page.events and page.revision == page.latest_revision:
                return page.cursor, False
    return db.read_events(page_size=1).cursor, True
