"""Colours and helper functions for writing SVG pictures."""

import re
from collections.abc import Iterable
from html import escape

RED, BLUE, GREEN, INK, FELT = "#c62828", "#1558b8", "#1b7a43", "#1d2327", "#14523c"

# XML forbids most control characters, lone surrogates, U+FFFE and U+FFFF, even as entities.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(words: str) -> str:
    """Replace each character that XML forbids with its Python escape sequence."""
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], words)


def _escape_text(value: object) -> str:
    return escape(xml_safe(str(value)))


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Return an element around `content`, which is markup and so is not escaped.

    Underscores in the names of attributes become dashes.
    """
    pairs = (f' {key.replace("_", "-")}="{_escape_text(v)}"' for key, v in attributes.items())
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def text(words: object, x: float, y: float, size: int = 13, fill: str = INK, **more: object) -> str:
    return tag("text", _escape_text(words), x=x, y=y, font_size=size, fill=fill, **more)


def picture(title: str, width: int, height: int, parts: Iterable[str], fill: str = "#fff") -> str:
    """Return a whole SVG document, with `parts` on a background of the colour `fill`."""
    backdrop = tag("rect", width=width, height=height, rx=8, fill=fill)
    return tag(
        "svg",
        tag("title", _escape_text(title)) + backdrop + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="system-ui, sans-serif",
    )


def place_at(x: float, y: float, content: str, turn: int = 0) -> str:
    """Move `content` to (x, y), and rotate it by `turn` degrees."""
    return tag("g", content, transform=f"translate({x} {y})" + (f" rotate({turn})" if turn else ""))
