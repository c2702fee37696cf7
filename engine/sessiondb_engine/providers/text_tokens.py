"""Estimates the tokens of a text without a vocabulary, erring high.

A tokenizer first cuts text into words, numbers, runs of punctuation and runs of space. Each is at
least one token, and those are counted here. A word that is rare or random breaks into more, and
what gives such words away is counted too. The weights were fitted to o200k_base.
"""

import math
import re
import string
from bisect import bisect_right
from collections import Counter
from functools import lru_cache

from ..core.memo import Memo

_BEYOND_ASCII = "".join(map(chr, range(128, 256)))
_CONTROLS = "".join(each for each in map(chr, [*range(32), 127]) if each not in "\t\r\n")


def _classes(**members: str) -> bytes:
    """A table that gives each byte the name of its class, or `_`."""
    names = {ord(each): ord(name) for name, characters in members.items() for each in characters}
    return bytes(names.get(byte, ord("_")) for byte in range(256))


# For each way to class the bytes: runs of classes, and the tokens that each adds.
_PATTERNS: tuple[tuple[bytes, dict[bytes, float]], ...] = (
    (_classes(w=string.ascii_letters + _BEYOND_ASCII), {b"_w": 1}),
    (_classes(d=string.digits), {b"_d": 1.1, b"dddd": 1.4}),
    (_classes(s=" \t"), {b"_ss": 1, b"s" * 16: 0.7}),
    (_classes(n="\r\n", p=string.punctuation), {b"_n": 1, b"nnnn": 0.5}),
    (
        _classes(w=string.ascii_letters, p=string.punctuation),
        {b"p_": 1, b"pw": 0.3, b"pp": 0.3, b"ppw": 0.2, b"pppp": 0.95, b"p" * 7: 2.15},
    ),
    (
        _classes(
            a=string.ascii_lowercase,
            A=string.ascii_uppercase,
            d=string.digits,
            s=" \t",
            p=string.punctuation,
            x=_CONTROLS,
        ),
        {b"aA": 0.8, b"pA": 0.75, b"sd": 1, b"spa": 0.4, b"x": 2, b"a" * 12: 1, b"A" * 12: 6.6},
    ),
    (
        # What English seldom has: `r` is a rare consonant, and `v` any vowel but e.
        _classes(
            v="aiouAIOU",
            c="bcdfghlmnprstwyBCDFGHLMNPRSTWY",
            r="jkqvxzJKQVXZ",
            o="eE" + _BEYOND_ASCII,
        ),
        {b"rv": 0.85, b"rc": 0.9, b"cr": 1.35, b"rr": 0.1, b"r_": 0.3}
        | {b"cccc": 2.85, b"vcvcv": 1.25, b"cv_": 0.9, b"v_": 0.15},
    ),
)
# A line that is drawn with one character is about a token for each 32.
_RULE = re.compile(rb"([-=*#._~/+])\1{3,}")
_ASCII = re.compile(r"[\x00-\x7f]+")

# Where each range of characters begins, and the tokens that one adds. None is one for each byte of
# its UTF-8, which is the most that it can be.
_SCRIPTS: dict[int, float | None] = {
    0x0080: 1.5,  # Latin. An accent also marks a language whose words break up more.
    0x0180: None,
    0x0386: 0.5,  # Greek
    0x03CF: None,
    0x0400: 0.35,  # Cyrillic
    0x0460: None,
    0x0531: 0.5,  # Armenian
    0x0588: None,
    0x05D0: 0.5,  # Hebrew
    0x05EB: None,
    0x0620: 0.35,  # Arabic
    0x064B: 1.5,
    0x0700: None,
    0x0900: 0.5,  # Devanagari to Gujarati
    0x0B00: 1.3,  # Odia
    0x0B80: 0.5,  # Tamil to Malayalam
    0x0D80: 0.8,  # Sinhala
    0x0E00: 0.55,  # Thai
    0x0E80: None,
    0x1000: 0.8,  # Myanmar
    0x10A0: 0.5,  # Georgian
    0x1100: None,
    0x1780: 0.8,  # Khmer
    0x1800: None,
    0x1EA0: 0.8,  # Vietnamese
    0x1F00: None,
    0x2010: 1.1,  # Dashes and quotes
    0x2027: 2.2,  # Symbols
    0x2500: 1.1,  # Lines of boxes
    0x2504: 2.2,
    0x2800: None,
    0x3000: 1,  # CJK punctuation, kana
    0x3100: None,
    0xFF00: 1.5,  # Full-width forms
    0x10000: None,
    0x1F300: 3,  # Emoji
    0x1FB00: None,
}
_SCRIPT_STARTS = list(_SCRIPTS)
_HAN, _HANGUL = range(0x4E00, 0xA000), range(0xAC00, 0xD7A4)
_RARE_SYLLABLE = 2.7

# Each request has mostly the texts of the one before.
_estimates: Memo[int] = Memo()


def estimate_text(text: str) -> int:
    tokens = _estimates.get(key := hash(text))
    return _estimates.keep(key, _estimate(text)) if tokens is None else tokens


def _estimate(text: str) -> int:
    data = _RULE.sub(_as_rule, text.encode(errors="replace")) + b" "
    tokens = 0.0
    for table, weights in _PATTERNS:
        classes = b"_" + data.translate(table)
        tokens += sum(weight * classes.count(run) for run, weight in weights.items())
    if not text.isascii():
        tokens += sum(_weight(each) * n for each, n in Counter(_ASCII.sub("", text)).items())
    return math.ceil(tokens)


def _as_rule(found: re.Match[bytes]) -> bytes:
    return b"--\n" * (1 + len(found[0]) // 32)


@lru_cache(maxsize=16_384)
def _weight(character: str) -> float:
    code = ord(character)
    # Each national standard lists its common characters first, and a vocabulary has just those.
    if code in _HAN:
        if b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8":
            return 1.05
        return 1.6 if b"\xa4" <= character.encode("big5", "ignore") < b"\xc7" else _RARE_SYLLABLE
    if code in _HANGUL:
        return 0.8 if len(character.encode("euc_kr")) == 2 else _RARE_SYLLABLE
    weight = _SCRIPTS[_SCRIPT_STARTS[bisect_right(_SCRIPT_STARTS, code) - 1]]
    return weight or len(character.encode(errors="surrogatepass"))
