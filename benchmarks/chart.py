"""The ratios to the peers as an SVG bar chart, on a scale where half and double are as long."""

import math
from html import escape

from .peers import Result

_WIDTH, _ROW, _TOP = 860, 22, 34
_PARITY_X, _PIXELS_PER_DOUBLING = 580, 65
_STYLE = """
text { font: 13px system-ui, sans-serif; fill: #24292f; dominant-baseline: central }
line { stroke: #d0d7de } .ahead { fill: #1f77b4 } .behind { fill: #d9822b }
"""


def draw(results: list[Result]) -> str:
    height = _TOP + _ROW * len(results) + 8
    parts = [f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>']
    for tick in (0.25, 0.5, 1, 2, 4, 8):
        x = _x(tick)
        parts.append(f'<line x1="{x}" x2="{x}" y1="{_TOP - 6}" y2="{height - 6}"/>')
        parts.append(
            f'<text x="{x}" y="16" text-anchor="middle">{tick:g}\N{MULTIPLICATION SIGN}</text>'
        )
    for row, result in enumerate(results):
        middle, end = _TOP + _ROW * row + _ROW // 2, _x(result.ratio)
        left, right = sorted((_PARITY_X, end))
        side, width = "ahead" if result.ratio >= 1 else "behind", right - left
        parts += [
            f'<text x="8" y="{middle}">{escape(f"{result.work} / {result.peer}")}</text>',
            f'<rect class="{side}" x="{left}" y="{middle - 7}" width="{width}" height="14"/>',
            f'<text x="{right + 6}" y="{middle}">{result.ratio:.2f}</text>',
        ]
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}">'
    title = "<title>The rate of sessiondb divided by that of its peer</title>"
    return "\n".join([opening, title, f"<style>{_STYLE}</style>", *parts, "</svg>\n"])


def _x(ratio: float) -> int:
    return round(_PARITY_X + _PIXELS_PER_DOUBLING * max(-2.0, min(3.2, math.log2(ratio))))
