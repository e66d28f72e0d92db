"""Finding the messages that the source asks to have translated."""

import tomllib
from pathlib import Path

from babel.messages.extract import extract_from_file

SOURCE = Path(__file__).parents[1] / "src/baccarat"
FOLDERS = SOURCE / "locale"
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def messages_in(root):
    for path in [root] if root.is_file() else sorted(root.rglob("*")):
        if path.match("catalogue/bets/*.toml"):
            yield tomllib.loads(path.read_text(encoding="utf-8"))["title"]
        elif path.suffix in EXTRACTORS:
            options = {"silent": "false", "parse_template_string": True}
            found = extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options=options)
            yield from (message for _line, message, *_rest in found)
