"""Write the lessons as plain HTML pages, which can be read at once and without JavaScript.

The words are not repeated here. lessons.js draws each lesson with the page's own code, and the
engine answers the requests for its examples.
"""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat import language
from baccarat.i18n import LANGUAGES, own_name
from baccarat.web.app import STATIC, page_messages
from baccarat.web.service.worker import Worker
from hosting.bundles import HERE
from hosting.markup import TEMPLATES, style_sheet


@dataclass(frozen=True)
class Lesson:
    """A lesson in one language. `name` ends its address, and `summary` is its first paragraph."""

    name: str
    title: str
    summary: str
    html: str


# Maps each language's code to its lessons, in order.
Lessons = dict[str, list[Lesson]]


def _answer(worker: Worker, method: str, path: str, language: str, body: str) -> tuple[int, str]:
    if path == "/messages.json":
        return 200, json.dumps(page_messages(language))
    path = path.removeprefix("/api/v1")
    status, text = worker.answer(method, path, language, "", memoryview(body.encode()))
    # A lesson would show the error in place of its example, and that must not be published.
    if not 200 <= status < 300:
        sys.exit(f"A lesson's request {method} {path} failed: {text}")
    return status, text


def draw_lessons(routes: list[dict]) -> Lessons:
    """Draw the lessons in every language. `routes` is the route table of routes.py."""
    command = ["node", HERE / "lessons.js", STATIC, *LANGUAGES]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        TemporaryDirectory() as data,
        closing(Worker(json.dumps(routes), data)) as worker,
        subprocess.Popen(command, **pipes) as node,
    ):
        for message in map(json.loads, node.stdout):
            if drawn := message.get("lessons"):
                return {code: [Lesson(**lesson) for lesson in drawn[code]] for code in drawn}
            node.stdin.write(json.dumps(_answer(worker, **message)) + "\n")
            node.stdin.flush()
    sys.exit("The lessons could not be drawn.")


def lesson_path(code: str, lesson: Lesson) -> str:
    """Return the path of a lesson's page from the site's folder."""
    return f"learn/{code}/{lesson.name}.html"


def write_lessons(site: Path, lessons: Lessons, address: str) -> None:
    """Write a page for each lesson. `address` is where the site will be published, or empty."""
    template, style = TEMPLATES.get_template("lesson.html"), style_sheet()
    names = {code: own_name(code) for code in lessons}
    paths = []
    for code, course in lessons.items():
        for place, lesson in enumerate(course):
            with language(code):
                page = template.render(
                    code=code,
                    lesson=lesson,
                    course=course,
                    following=course[place + 1 : place + 2],
                    translations={other: lesson_path(other, lesson) for other in lessons},
                    names=names,
                    address=address,
                    style=style,
                )
            paths.append(lesson_path(code, lesson))
            (site / paths[-1]).parent.mkdir(parents=True, exist_ok=True)
            (site / paths[-1]).write_text(page, encoding="utf-8")
    if address:
        sitemap = "".join(f"{address}{path}\n" for path in ["", *paths])
        (site / "sitemap.txt").write_text(sitemap, encoding="utf-8")
