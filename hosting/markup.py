"""What the site's HTML pages share: their templates and their style sheet."""

import re

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from baccarat.i18n import _
from baccarat.web.app import STATIC
from hosting.bundles import HERE

STYLE_LINK = re.compile(r' *<link rel="stylesheet" href="/static/([^"]+)" />\n')

TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["_"] = _


def style_sheet() -> str:
    """Join the page's style sheets in order. A browser shows nothing until it has them all."""
    names = STYLE_LINK.findall((STATIC / "index.html").read_text("utf-8"))
    paths = [*(STATIC / name for name in names), HERE / "site.css"]
    return "".join(path.read_text("utf-8") for path in paths)
