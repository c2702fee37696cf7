"""The text rules that the operations share."""

import re
import unicodedata

# Unicode's White_Space. Python's own idea of it also takes in U+001C to U+001F.
_WHITESPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)
_WHITESPACE_RUN = re.compile(f"[{_WHITESPACE}]+")
# Normalising is quadratic in a run of combining marks, and holds the GIL, so it is done in pieces.
# A piece takes in what might still combine with its end: marks, Hangul jamo and halfwidth forms.
_PIECE = re.compile(
    r".{1,128}(?:[^\w\x00-\u02ff]|[\u1160-\u11ff\u3131-\u318e\uff9e-\uffdc]){0,32}", re.DOTALL
)


def trim(text: str) -> str:
    return text.strip(_WHITESPACE)


def squash(text: str) -> str:
    """Trims, and turns each run of whitespace into one space."""
    return _WHITESPACE_RUN.sub(" ", trim(text))


def clip(text: str, max_bytes: int) -> str:
    """The first bytes of the UTF-8, backing off to a whole code point."""
    return text[:max_bytes].encode()[:max_bytes].decode(errors="ignore")


def whole_characters(text: str) -> str:
    """Joins the two halves of a surrogate pair, and turns a lone half into U+FFFD."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def fold(text: str) -> str:
    """The form in which text is compared when case is ignored."""
    if text.isascii():
        return text.lower()
    pieces = [unicodedata.normalize("NFKC", piece).casefold() for piece in _PIECE.findall(text)]
    return "".join(pieces).replace("\u2019", "'")
