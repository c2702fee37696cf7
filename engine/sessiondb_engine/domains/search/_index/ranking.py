"""The order of hits: by BM25, raised by matches nearby, with repeated texts last."""

import math
from collections import Counter, deque
from collections.abc import Iterator

from tantivy import Query

from .contents import any_of
from .documents import title_place
from .scoring import Match, Scorer, order

# What a message gains of the score of one that is so many messages away. A conversation spreads a
# subject over several turns, and an answer seldom repeats the words of its question.
_NEIGHBOUR_SHARES = {-2: 0.15, -1: 0.35, 1: 0.35, 2: 0.15}
_TITLE_SHARE = 0.2
_REPEAT_SHARE = 0.1
# Whoever remembers two words wants the message that has both, not one that has many of either.
_EVERY_WORD_FACTOR = 1.5
# So many of the best are scored again with their neighbours.
_RESCORED = 50
_GROWTH = 4
# A text with so many copies is left out of later queries, lest they fill those too.
_MANY_COPIES = 8


class Ranking:
    """Iterates over every match once, and asks the index for more only as they are needed."""

    def __init__(self, scorer: Scorer, sessions: Query | None, messages: list[Query]) -> None:
        """Takes the filter on sessions, if there is one, and those on messages."""
        self._scorer = scorer
        self._message_filters = messages
        self._filters = [sessions, *messages] if sessions else messages
        self._passed: set[int] = set()
        # The caller may add to it, to spare the work of ranking hits that it would drop.
        self.unwanted_segments: set[int] = set()
        # Those that are likely to come next.
        self.upcoming: deque[Match] = deque()

    def __iter__(self) -> Iterator[Match]:
        ceiling = math.inf
        for match in self._in_order():
            self._passed.add(match.place)
            # One that a later query found can have outscored an earlier, through its neighbours.
            ceiling = min(ceiling, match.score)
            yield match._replace(score=ceiling)

    def _in_order(self) -> Iterator[Match]:
        copies: Counter[int] = Counter()
        has_repeats = False
        for matches in self._batches(copies):
            if len(copies) < _RESCORED:
                matches = self._with_context(matches)
            for match in self._one_by_one(matches):
                copies[match.digest] += 1
                if copies[match.digest] == 1:
                    yield match
                else:
                    has_repeats = True
        if has_repeats:
            for matches in self._batches(Counter()):
                for match in self._one_by_one(matches):
                    yield match._replace(score=match.score * _REPEAT_SHARE)

    def _one_by_one(self, matches: list[Match]) -> Iterator[Match]:
        self.upcoming = deque(matches)
        while self.upcoming:
            yield self.upcoming.popleft()

    def _batches(self, copies: Counter[int]) -> Iterator[list[Match]]:
        """Ever longer lists of the best matches that have not been passed yet."""
        limit = _RESCORED
        while True:
            excluded = {
                "digest": [digest for digest, count in copies.items() if count >= _MANY_COPIES],
                "segment": list(self.unwanted_segments),
            }
            queries = [any_of(field, values) for field, values in excluded.items() if values]
            matches = self._scorer.best(limit, self._filters, queries)
            yield [match for match in matches if match.place not in self._passed]
            if len(matches) < limit:
                return
            limit *= _GROWTH

    def _with_context(self, matches: list[Match]) -> list[Match]:
        """Raises the best matches by their neighbours and titles, and adds matching neighbours."""
        complete = self._with_every_word()
        places = _places_around([*matches[:_RESCORED], *complete])
        if not places:
            return matches
        # A neighbour counts even if a filter on roles or times leaves it out.
        around = self._scorer.best(len(places), [any_of("place", places)])
        context = {match.place: match for match in (*around, *matches, *complete)}
        if self._message_filters and around:
            matching = any_of("place", [match.place for match in around])
            around = self._scorer.best(len(around), [matching, *self._message_filters])
        complete = [each._replace(score=each.score * _EVERY_WORD_FACTOR) for each in complete]
        found = {match.place: match for match in (*around, *matches, *complete)}
        raised = (_raised(found[place], context) for place in found.keys() - self._passed)
        return sorted(self._with_titles_merged(sorted(raised, key=order)), key=order)

    def _with_every_word(self) -> list[Match]:
        query = self._scorer.every_word
        return self._scorer.best(_RESCORED, [query, *self._filters]) if query else []

    def _with_titles_merged(self, matches: list[Match]) -> Iterator[Match]:
        """A session's best message stands for its title, so a title is a hit only on its own."""
        titles = {each.place: each for each in matches if each.place == title_place(each.place)}
        for match in matches:
            if (place := title_place(match.place)) == match.place:
                continue
            if title := titles.pop(place, None):
                self._passed.add(place)
                match = match._replace(score=max(match.score, title.score))
            yield match
        yield from titles.values()


def _places_around(matches: list[Match]) -> list[int]:
    """Those of the neighbours and titles. Just before a first message is its title, or nothing."""
    places = {match.place + step for match in matches for step in _NEIGHBOUR_SHARES}
    return list(places.union(title_place(match.place) for match in matches))


def _raised(match: Match, context: dict[int, Match]) -> Match:
    score, place, digest = match
    if (title := title_place(place)) != place:
        if title in context:
            score += _TITLE_SHARE * context[title].score
        for step, share in _NEIGHBOUR_SHARES.items():
            other = context.get(place + step)
            if other and other.place != title and other.digest != digest:
                score += share * other.score
    return Match(score, place, digest)
