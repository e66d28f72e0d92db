"""Every `pycon` and `console` block in the manual runs, and shows what it prints."""

import doctest
import inspect
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from tests.promises.surface import PACKAGES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.fi.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, kind)], ids=lambda p: p.name
    )


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pages_with("console")
def test_command_examples(page, cli):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _newline, shown = example.partition("\n")
        program, *words = shlex.split(command)
        run = cli("", *words)
        assert program == "baccarat"
        printed = run.out if run.status < 2 else run.err
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), (
            f"$ {command}\n{printed}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


@pytest.mark.parametrize("kind", ["sh", "powershell"])
def test_the_finnish_quick_start_has_the_commands_of_the_english_one(kind):
    english, finnish = (
        {line.partition("#")[0].strip() for line in blocks(page, kind)[0].splitlines()}
        for page in PAGES[:2]
    )
    assert finnish <= english


def is_documented(package, name, manual):
    """A name must be shown as code. A function must also be shown with its package.

    Otherwise the words "read" and "count", or the command `deal`, would pass for functions.
    """
    code = "\n".join(re.findall(r"(?s)```.*?```|`[^`]+`", manual))
    if inspect.isfunction(getattr(import_module(package), name)):
        return bool(re.search(rf"({package}\.|from {package} import .*)\b{name}\b", code))
    return bool(re.search(rf"\b{name}\b", code))


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_is_documented(package):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    names = import_module(package).__all__
    assert [name for name in names if not is_documented(package, name, manual)] == []


@pytest.mark.parametrize(
    ("package", "name"),
    [("baccarat", "deal"), ("baccarat.history", "read"), ("baccarat.simulation", "count")],
)
def test_a_word_a_key_or_a_method_does_not_document_a_function(package, name):
    assert not is_documented(package, name, f"{name} `{name}` `baccarat {name}` `shoe.{name}()`")
    assert is_documented(package, name, f"```pycon\n>>> from {package} import {name}\n```")
