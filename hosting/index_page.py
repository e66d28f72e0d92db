"""Adapt the server's index.html to the site, and give it a first screen that needs no download."""

import hashlib
import json
from base64 import b64encode
from html import escape

from baccarat import language
from baccarat.i18n import LANGUAGES
from baccarat.web.app import STATIC, page_messages
from baccarat.web.content_policy import content_policy
from hosting.bundles import HERE
from hosting.lessons import Lessons, lesson_path
from hosting.markup import STYLE_LINK, TEMPLATES

# load-failure.js gets its own copy of these translations, as the page's may not have arrived.
LOAD_FAILURE_MESSAGES = (
    "A part of the program could not be fetched. Check the connection, and try again.",
    "Try again",
)


def checksum(content: bytes) -> str:
    """Return a SHA-256 hash in the form used by content security policies and `integrity`."""
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"


def _load_failure_script() -> str:
    catalogues = {code: page_messages(code)["messages"] for code in LANGUAGES}
    words = {
        code: [text if code == "en" else catalogue[text] for text in LOAD_FAILURE_MESSAGES]
        for code, catalogue in catalogues.items()
    }
    return f"const WORDS = {json.dumps(words)};\n{(HERE / 'load-failure.js').read_text('utf-8')}"


def _welcome(lessons: Lessons) -> str:
    """Return the first screen in every language. first-screen.js keeps one of them."""
    template, sections = TEMPLATES.get_template("welcome.html"), []
    for code, course in lessons.items():
        with language(code):
            sections.append(template.render(code=code, course=course, lesson_path=lesson_path))
    return f'<div id="welcome" class="page"><h1>Baccarat</h1>{"".join(sections)}</div>'


def index_page(assets: str, lessons: Lessons, page_share: float) -> str:
    """Return the site's index.html.

    `assets` is the name of the assets folder. The progress bar covers all that must be downloaded
    before the Play screen works. `page_share` is the fraction that the page's own files make up.
    """
    on_failure = _load_failure_script()
    # The braces keep the script's names out of the global scope.
    first_screen = f"{{\n{(HERE / 'first-screen.js').read_text('utf-8')}}}"
    allowed = " ".join(f"'{checksum(script.encode())}'" for script in (on_failure, first_screen))
    policy = f"{content_policy()}; worker-src 'self'; manifest-src 'self'".replace(
        "script-src 'self'", f"script-src 'self' {allowed}"
    )
    head = f"""<meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="description" content="{escape(lessons["en"][0].summary)}" />
    <meta name="site-languages" content="{" ".join(LANGUAGES)}" />
    <meta name="page-share" content="{page_share:.3f}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon.png" />
    <script>{on_failure}</script>
    <link rel="stylesheet" href="/static/site.css" />
    """
    # Without this list, a browser learns of each script only from the one that imports it.
    preloads = "".join(
        f'<link rel="modulepreload" href="/static/{path.relative_to(STATIC).as_posix()}" />\n'
        for path in sorted(STATIC.rglob("*.js"))
    )
    page = STYLE_LINK.sub("", (STATIC / "index.html").read_text(encoding="utf-8"))
    for tag, added in {
        "<title>": head,
        "<main": _welcome(lessons),
        "</body>": f"{preloads}<script>{first_screen}</script>",
    }.items():
        page = page.replace(tag, added + tag)
    return page.replace('"/static/', f'"{assets}/')
