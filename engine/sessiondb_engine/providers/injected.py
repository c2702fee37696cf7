"""Tells the text that a person typed from what a tool put in their message, by its form.

Tools wrap what they inject in an element, as in `<environment_context>…</environment_context>`,
perhaps under a heading, or make it one sentence in brackets. No list of their tags is kept, as each
release adds some.
"""

import re

_OPENING = re.compile(r"\s*(?:#+ [^\n]*\n\s*)?<([A-Za-z][\w:.-]*)(?:\s[^<>]*|/)?>")
_NOTICE = re.compile(r"\s*\[[A-Z][a-z]+:?(?: [^\s\[\]]+){2,}\]\s*")


def typed_text(text: str) -> str:
    """What is left of a user's message without the injected text at its start."""
    position = 0
    while found := _NOTICE.match(text, position) or _OPENING.match(text, position):
        if found.re is _NOTICE or found[0].endswith("/>"):
            position = found.end()
        elif (end := _end_of_element(text, found[1], found.end())) > 0:
            position = end
        else:
            break
    return text[position:].strip()


def is_injected(text: str) -> bool:
    """Whether a user's message has text, and a person typed none of it."""
    return not typed_text(text) and bool(text.strip())


def _end_of_element(text: str, name: str, start: int) -> int:
    """-1 if it is never closed. One that quotes its own tag runs to the last closing one."""
    closing = f"</{name}>"
    first = text.find(closing, start)
    if first < 0:
        return -1
    is_nested = f"<{name}" in text[start:first]
    return (text.rfind(closing) if is_nested else first) + len(closing)
