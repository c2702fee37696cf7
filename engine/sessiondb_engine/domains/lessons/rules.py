"""How an outcome is worded and classified, and how confidence and relevance are reckoned."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sessiondb_engine.core.text import fold
from sessiondb_engine.core.times import NS_PER_SECOND, to_ns
from sessiondb_proto.v1.lessons_pb2 import Insight

from .words import words

NEW_INSIGHT_CONFIDENCE = 0.6
NEW_CONVENTION_CONFIDENCE = 0.7

_REINFORCEMENT = 0.05
_LOWEST_DECAYED_CONFIDENCE = 0.01
_DECIMALS = 9
_SECONDS_TO_HALVE_RECENCY = 30 * 86_400
_TASK_LABEL = "For task '"
_TOOLS_LABEL = "(tools: "
_PUNCTUATION = "'\"`,;:?()\u3002"
_FILLERS = {"a", "an", "the", "please"}
_LANGUAGES = {
    "go": "go",
    "py": "python",
    "js": "javascript",
    "jsx": "javascript",
    "ts": "typescript",
    "tsx": "typescript",
    "rs": "rust",
    "rb": "ruby",
    "java": "java",
}


def describe_success(task: str, approach: str, tools: Sequence[str]) -> str:
    content = f"{_TASK_LABEL}{task}': {approach}"
    return f"{content} {_TOOLS_LABEL}{', '.join(tools)})" if tools else content


def describe_failure(task: str, approach: str) -> str:
    return f"Failed: {task} with approach: {approach}"


def without_labels(content: str) -> str:
    """Every insight has these, so a match on them would mean nothing."""
    return " ".join(content.removeprefix(_TASK_LABEL).rsplit(_TOOLS_LABEL, 1))


def gist(content: str) -> list[str]:
    """What two insights must share to be one: the task and the approach, word for word.

    Case, punctuation, articles and tools aside. Anything looser drops a lesson that differs in a
    name, a number, a "not" or the order of two words.
    """
    said = content.removeprefix(_TASK_LABEL).rsplit(_TOOLS_LABEL, 1)[0]
    bare = (word.strip(_PUNCTUATION).rstrip(".!") for word in said.split())
    # Case matters in a flag, as in `git branch -D`, and in a letter, as in "plan A".
    kept = (word if len(word) == 1 or word.startswith("-") else fold(word) for word in bare)
    return [word for word in kept if word and word not in _FILLERS]


def category_of(approach: str, tools: Sequence[str]) -> str:
    folded = fold(approach)
    if any(sign in folded for sign in ("avoid", "don't", "skip")):
        return "avoidance"
    if "prefer" in folded or "always" in folded or {"use", "uses", "used"} & set(words(approach)):
        return "preference"
    return "tool_usage" if tools else "approach"


def language_of(files: Iterable[str]) -> str:
    extensions = (path.rpartition(".")[2] for path in files if "." in path)
    votes = Counter(_LANGUAGES[each] for each in extensions if each in _LANGUAGES)
    return max(votes, key=votes.__getitem__, default="generic")


def rounded(number: float) -> float:
    return round(number, _DECIMALS)


def billionths(confidence: float) -> int:
    return round(confidence * 1e9)


def reinforced(confidence: float) -> float:
    return rounded(min(1.0, confidence + _REINFORCEMENT))


def decayed(confidence: float, factor: float) -> float:
    return rounded(max(_LOWEST_DECAYED_CONFIDENCE, confidence * factor))


def idle_seconds(insight: Insight, now_ns: int) -> float:
    """An imported insight may have no time of use, and has then been idle for ever."""
    if not insight.HasField("last_used_at"):
        return float("inf")
    return max(0, now_ns - to_ns(insight.last_used_at)) / NS_PER_SECOND


def score(insight: Insight, overlap: float, now_ns: int) -> float:
    recency = 1 / (1 + idle_seconds(insight, now_ns) / _SECONDS_TO_HALVE_RECENCY)
    return rounded(0.5 * overlap + 0.3 * insight.confidence + 0.2 * recency)
