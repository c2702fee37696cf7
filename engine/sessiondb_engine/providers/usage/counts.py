"""Takes counts out of a usage object, and separates those that overlap."""

from ..json_values import list_at, object_at, text_at
from ..parts import Json
from .calls import Call, UsageError, amounts

# A namespace's totals are kept for good, so one absurd report must not be able to fill them.
MAX_CALL_TOKENS = 1_000_000_000_000

_TIER_PATHS = (
    ("service_tier",),
    ("serviceTier",),
    ("serviceTier", "type"),
    ("speed",),
    ("inference_geo",),
    ("traffic_type",),
    ("trafficType",),
    ("performanceConfig", "latency"),
)
# Each provider's words for the standard rates.
_STANDARD = frozenset(
    {
        "",
        "auto",
        "default",
        "global",
        "not_available",
        "on_demand",
        "standard",
        "standard_only",
        "unspecified",
    }
)


def objects_at(value: Json, key: str) -> list[Json]:
    return [each for each in list_at(value, key) if isinstance(each, dict)]


def count(usage: Json, *paths: str) -> int:
    """The first count above 0 at these dotted paths, which are spellings of one field."""
    for path in paths:
        if "." in path:
            *parents, key = path.split(".")
            value = object_at(usage, *parents).get(key)
        else:
            value = usage.get(path)
        if value is None:
            continue
        if type(value) not in (int, float) or not 0 <= value <= MAX_CALL_TOKENS or value % 1:
            raise UsageError(f"{path} is not a whole number from 0 to {MAX_CALL_TOKENS:,}")
        if value:
            return int(value)
    return 0


def tiers_in(*objects: Json) -> frozenset[str]:
    """Providers name a tier in the usage or beside it, and frameworks pass either on."""
    found = (text_at(each, *path) for each in objects for path in _TIER_PATHS if path[0] in each)
    if not (names := {name.strip().lower() for name in found} - _STANDARD):
        return frozenset()
    for prefix in ("service_tier_", "traffic_type_", "on_demand_"):
        names = {name.removeprefix(prefix) for name in names}
    return frozenset(names - _STANDARD)


def separate(
    input_name: str,
    *,
    prompt: int,
    output: int,
    total: int,
    reasoning: int = 0,
    read: int = 0,
    written: int = 0,
    written_1h: int = 0,
    written_12h: int = 0,
    audio_input: int = 0,
    audio_read: int = 0,
    audio_output: int = 0,
    image_output: int = 0,
) -> Call:
    """For usage whose `prompt` includes the cache, and whose `output` includes the reasoning.

    Some servers and frameworks use the same names and leave either out. The total shows which.
    """
    cached, unexplained = read + written, total - prompt - output
    is_cache_apart = cached and unexplained in (cached, cached + reasoning)
    if is_cache_apart and not (unexplained == reasoning and cached <= prompt):
        prompt += cached
        unexplained -= cached
    # Gemini's OpenAI endpoint has its thinking only in the total.
    output += max(0, unexplained) if prompt else 0
    contradiction = ""
    if prompt < cached:
        contradiction = f"{input_name} is less than the cached tokens that it includes"
        prompt += cached

    written_1h = min(written_1h, written)
    written_12h = min(written_12h, written - written_1h)
    audio_read = min(audio_read, read)
    audio_input = min(max(0, audio_input - audio_read), prompt - cached)
    audio_output = min(audio_output, output)
    image_output = min(image_output, output - audio_output)
    counts = amounts(
        input=prompt - cached - audio_input,
        output=output - audio_output - image_output,
        cache_read=read - audio_read,
        cache_write_5m=written - written_1h - written_12h,
        cache_write_1h=written_1h,
        cache_write_12h=written_12h,
        audio_input=audio_input,
        audio_cache_read=audio_read,
        audio_output=audio_output,
        image_output=image_output,
    )
    is_only_a_total = total and not counts
    return Call(
        (counts,), is_priceable=not (contradiction or is_only_a_total), contradiction=contradiction
    )
