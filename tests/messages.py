"""Finding the messages that the source asks to have translated."""

import tomllib
from pathlib import Path

from babel.messages.extract import extract_from_file

SOURCE = Path(__file__).parents[1] / "src/baccarat"
# The static site's plain pages take their translations from the package's catalogues too.
SITE_TEMPLATES = SOURCE.parents[1] / "hosting/templates"
FOLDERS = SOURCE / "locale"
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def messages_in(root):
    paths = [root] if root.is_file() else sorted(root.rglob("*"))
    if root == SOURCE:
        paths += sorted(SITE_TEMPLATES.glob("*.html"))
    for path in paths:
        if path.match("catalogue/bets/*.toml"):
            yield tomllib.loads(path.read_text(encoding="utf-8"))["title"]
        elif path.suffix in EXTRACTORS:
            options = {"silent": "false", "parse_template_string": True}
            found = extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options=options)
            yield from (message for _line, message, *_rest in found)
