"""The site's build, as a command."""

import os
import subprocess
import sys
from argparse import ArgumentTypeError

import pytest

from hosting.__main__ import folder_address
from hosting.bundles import HERE
from hosting.lessons import Lesson, write_lessons


@pytest.mark.parametrize(("option", "status"), [("--help", 0), ("--unknown", 2)])
def test_an_option_is_not_taken_for_a_folder(option, status, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "hosting", option],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(HERE.parent), *sys.path])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status
    assert "usage: python -m hosting" in done.stdout + done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ["example.org", "https://", "https://a.org/?b", "https://a b"])
def test_an_address_must_be_a_whole_one(text):
    with pytest.raises(ArgumentTypeError):
        folder_address(text)


def test_with_an_address_the_lessons_name_themselves_by_it(tmp_path):
    lesson = Lesson("totals", "A & B", 'Say "nine".', "<p>Text</p>")
    write_lessons(tmp_path, {"en": [lesson], "fi": [lesson]}, folder_address("https://a.org/b"))
    page = (tmp_path / "learn/fi/totals.html").read_text("utf-8")
    assert '<link rel="canonical" href="https://a.org/b/learn/fi/totals.html" />' in page
    assert 'hreflang="en" href="https://a.org/b/learn/en/totals.html"' in page
    assert "<title>A &amp; B" in page
    assert 'content="Say &#34;nine&#34;."' in page
    assert (tmp_path / "sitemap.txt").read_text().split() == [
        f"https://a.org/b/{path}" for path in ("", "learn/en/totals.html", "learn/fi/totals.html")
    ]
