"""From a request's JSON texts to checked items."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sessiondb_engine.core.validation import invalid, require_json
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.checks import NotAnItem
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.codecs import recognise
from sessiondb_engine.providers.json_values import text_at
from sessiondb_engine.providers.parts import Json


class GivenItem(NamedTuple):
    # Such as `items[2]`.
    where: str
    value: Json
    # The response that it came in, if it did.
    response: Json | None

    @property
    def response_id(self) -> str:
        ids = (text_at(self.response, key) for key in ("id", "responseId", "response_id"))
        return next(filter(None, ids), "")

    @property
    def model(self) -> str:
        names = (text_at(self.response, key) for key in ("model", "modelVersion", "model_version"))
        return next(filter(None, names), "")


def parse_items(texts: Sequence[str], codec: Codec) -> tuple[list[Any], list[GivenItem]]:
    """The values as they were given, and their items, a response's among them."""
    values, items = [], []
    for index, text in enumerate(texts):
        where = f"items[{index}]"
        values.append(value := _load(text, where))
        try:
            inside = codec.items_in(value) if isinstance(value, dict) else None
            for item in [value] if inside is None else inside:
                codec.check(item)
                items.append(GivenItem(where, item, None if inside is None else value))
        except NotAnItem as cause:
            likely = recognise(value)
            advice = f"It may be in the {likely.name} format." if likely else "Mend it."
            raise invalid(
                where, f"is not in the {codec.name} format: {cause}. Nothing was written. {advice}"
            ) from None
    return values, items


def _load(text: str, where: str) -> Any:
    try:
        return item_json.load_strictly(text)
    except (ValueError, RecursionError) as error:
        require_json(text, where)  # It knows the commoner faults by name.
        raise invalid(where, f"cannot be read: {error}. Mend it.") from None
