"""The result of a list call, which fetches its pages as they are needed."""

import reprlib
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator, Sequence
from typing import Any, Generic, TypeVar

from google.protobuf.message import Message

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.providers import item_json
from sessiondb_proto.v1.items_pb2 import ListItemsResponse

from ._json_form import to_json

Item = TypeVar("Item")
Page = TypeVar("Page", bound=Message)

_ITEMS_SHOWN = 10
_brief = reprlib.Repr()
_brief.maxstring, _brief.maxlevel = 60, 3


class Listing(Generic[Item, Page]):
    """Iterate for the items. The first page is read at once, so errors come from the call."""

    def __init__(
        self, call: Callable[[Message, type[Page]], Page], request: Message, page_type: type[Page]
    ) -> None:
        self._call = call
        self._request = request
        self._first = call(request, page_type)

    def __iter__(self) -> Iterator[Item]:
        for page in self.pages():
            yield from _items(page)

    def __bool__(self) -> bool:
        return any(_items(page) for page in self.pages())

    def __repr__(self) -> str:
        """Shows the start of the page that it has, and makes no call."""
        items = _items(self._first)
        has_more = self._first.next_page_token  # type: ignore[attr-defined]
        count = f"{len(items)}{' so far' if has_more else ''}"
        lines = [f"\n  {_describe(item)}" for item in items[:_ITEMS_SHOWN]]
        rest = "\n  ..." if len(items) > _ITEMS_SHOWN else ""
        return f"<Listing of {_name(type(self._first))}: {count}{''.join(lines)}{rest}>"

    def pages(self) -> Iterator[Page]:
        """The responses themselves, with their tokens and whatever else they carry."""
        page = self._first
        yield page
        while (request := _following(self._request, page)) is not None:
            page = self._call(request, type(page))
            yield page


class AsyncListing(Generic[Item, Page]):
    """`async for` goes through the items a page at a time. `await` gives them all as a list."""

    def __init__(
        self,
        call: Callable[[Message, type[Page]], Awaitable[Page]],
        request: Message,
        page_type: type[Page],
    ) -> None:
        self._call = call
        self._request = request
        self._page_type = page_type

    async def __aiter__(self) -> AsyncIterator[Item]:
        async for page in self.pages():
            for item in _items(page):
                yield item

    def __await__(self) -> Generator[Any, None, list[Item]]:
        return self._collect().__await__()

    def __repr__(self) -> str:
        return f"<AsyncListing of {_name(self._page_type)}: await it, or use `async for`>"

    async def pages(self) -> AsyncIterator[Page]:
        """The responses themselves, with their tokens and whatever else they carry."""
        request: Message | None = self._request
        while request is not None:
            page = await self._call(request, self._page_type)
            yield page
            request = _following(self._request, page)

    async def _collect(self) -> list[Item]:
        items: list[Item] = []
        async for page in self.pages():
            items += _items(page)
        return items


def _items(page: Message) -> Sequence[Any]:
    if isinstance(page, ListItemsResponse):
        return list(map(item_json.load, page.items))
    return getattr(page, page.DESCRIPTOR.fields[0].name)[:]  # type: ignore[no-any-return]


def _name(page_type: type[Message]) -> str:
    return str(page_type.DESCRIPTOR.fields[0].name)


def _describe(item: Any) -> str:
    """On one line, with the fields that are set."""
    if not isinstance(item, Message):
        return _brief.repr(item)
    plain = to_json(item)
    fields = (f"{field.name}={_brief.repr(plain[field.name])}" for field, _ in item.ListFields())
    return f"{type(item).__name__}({', '.join(fields)})"


def _following(request: Any, page: Any) -> Message | None:
    if not page.next_page_token:
        return None
    following = clone(request)
    following.page_token = page.next_page_token
    return following  # type: ignore[no-any-return]
