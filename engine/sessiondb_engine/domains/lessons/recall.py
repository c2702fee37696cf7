"""The operations that find the lessons for a task or an error."""

from bisect import bisect_right
from itertools import islice

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after, pack, unpack_numbers
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import invalid
from sessiondb_engine.limits import require_within
from sessiondb_proto.v1 import lessons_pb2 as pb

from . import primer, rules
from .limits import MAX_QUERY_BYTES
from .scope import Scope
from .tables import CONVENTIONS, FAILURES, INSIGHTS, SCOPES, Facet
from .totals import lesson_count, stats_of
from .words import words

_DEFAULT_INSIGHTS = 10
_RELEVANT_ABOVE_SCORE = 0.1
_PRIMER_INSIGHTS = 5
_PRIMER_ABOVE_SCORE = 0.05
_FAILURE_ABOVE_OVERLAP = 0.2


@operation
def list_relevant_insights(
    txn: ReadTxn, request: pb.ListRelevantInsightsRequest
) -> pb.ListRelevantInsightsResponse:
    # Scores fall with time, so later pages rank as of the first.
    position = paging.read_token(txn, request)
    ranked_at_ns, listed = unpack_numbers(position) if position else (txn.now_ns, 0)
    ranked = _rank(Scope(txn, request.scope), request, ranked_at_ns, _RELEVANT_ABOVE_SCORE)
    limit = request.limit if request.limit > 0 else _DEFAULT_INSIGHTS
    rows = (
        (pack(ranked_at_ns, rank), pb.RelevantInsight(insight=insight, score=score))
        for rank, (score, insight) in islice(enumerate(ranked[:limit], start=1), listed, None)
    )
    response = pb.ListRelevantInsightsResponse()
    position = paging.fill_page(response.insights, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


@operation
def list_conventions(
    txn: ReadTxn, request: pb.ListConventionsRequest
) -> pb.ListConventionsResponse:
    rows = Scope(txn, request.scope).all(CONVENTIONS, after=paging.read_token(txn, request))
    response = pb.ListConventionsResponse()
    position = paging.fill_page(response.conventions, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


@operation
def list_failure_resolutions(
    txn: ReadTxn, request: pb.ListFailureResolutionsRequest
) -> pb.ListFailureResolutionsResponse:
    scope = Scope(txn, request.scope)
    query = _query_words(request.error_message, "error_message")
    matching = {
        key
        for facet in (Facet.PATTERN_WORD, Facet.CONTEXT_WORD)
        for key, overlap in scope.overlaps(facet, query).items()
        if overlap > _FAILURE_ABOVE_OVERLAP
    }
    failures = scope.load_each(FAILURES, matching)
    by_place = {pack(-failure.occurrences) + key: failure for key, failure in failures}
    places = sorted(by_place)
    start = bisect_right(places, paging.read_token(txn, request) or b"")
    rows = ((place, by_place[place]) for place in places[start:])
    response = pb.ListFailureResolutionsResponse()
    position = paging.fill_page(response.failure_patterns, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


@operation
def build_session_primer(txn: ReadTxn, request: pb.BuildSessionPrimerRequest) -> pb.SessionPrimer:
    scope = Scope(txn, request.scope)
    if request.HasField("max_tokens"):
        if request.max_tokens <= 0:
            raise invalid("max_tokens", f"is {request.max_tokens}. Give 1 or more.")
        task = _require_query(request.task, "task")
        return primer.within_budget(scope, task, request.max_tokens, request.include_unrelated)
    best = _rank(scope, request, txn.now_ns, _PRIMER_ABOVE_SCORE)[:_PRIMER_INSIGHTS]
    resolved = (scope.load(FAILURES, key) for key in scope.keys_under(Facet.RESOLVED, ""))
    sections = {
        primer.INSIGHTS_HEADING: [primer.describe_insight(insight) for _, insight in best],
        primer.CONVENTIONS_HEADING: [convention.rule for _, convention in scope.all(CONVENTIONS)],
        primer.PITFALLS_HEADING: [primer.describe_pitfall(failure) for failure in resolved],
    }
    return pb.SessionPrimer(text=primer.render(sections))


@operation
def get_lesson_stats(txn: ReadTxn, request: pb.GetLessonStatsRequest) -> pb.LessonStats:
    return stats_of(Scope(txn, request.scope).totals)


@operation
def list_lesson_scopes(
    txn: ReadTxn, request: pb.ListLessonScopesRequest
) -> pb.ListLessonScopesResponse:
    start = max(SCOPES.key(), just_after(paging.read_token(txn, request) or b""))
    # An emptied scope keeps its record, so that it never mints an id twice.
    rows = (
        (key, stats_of(totals) if lesson_count(totals) else None)
        for key, totals in txn.records(SCOPES, start, end_of(SCOPES.key()))
    )
    response = pb.ListLessonScopesResponse()
    position = paging.fill_page(response.scopes, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


def _rank(
    scope: Scope,
    request: pb.ListRelevantInsightsRequest | pb.BuildSessionPrimerRequest,
    now_ns: int,
    above_score: float,
) -> list[tuple[float, pb.Insight]]:
    overlaps = scope.overlaps(Facet.INSIGHT_WORD, _query_words(request.task, "task"))
    if request.include_unrelated:
        oldest_first = scope.all(INSIGHTS)
    else:
        oldest_first = scope.load_each(INSIGHTS, sorted(overlaps))
    scored = ((rules.score(each, overlaps.get(key, 0), now_ns), each) for key, each in oldest_first)
    return sorted((pair for pair in scored if pair[0] > above_score), key=lambda pair: -pair[0])


def _query_words(text: str, field: str) -> list[str]:
    return words(_require_query(text, field))


def _require_query(text: str, field: str) -> str:
    require_within(len(text.encode()), MAX_QUERY_BYTES, field, "bytes", "Give the gist.")
    return text
