"""The library as a developer building on it meets it."""

from importlib.metadata import version

import pytest

import baccarat
from baccarat import BaccaratError
from tests.promises.surface import public_names, reachable_classes


def test_every_type_that_a_call_gives_or_raises_can_be_imported():
    raised = {cls for cls in vars(baccarat.errors).values() if isinstance(cls, type)}
    raised = {cls for cls in raised if issubclass(cls, BaccaratError)}
    public = list(public_names().values())
    assert [cls for cls in reachable_classes() | raised if cls not in public] == []


def test_there_is_one_version(cli):
    assert cli("--version").out == f"baccarat {baccarat.__version__}\n"
    assert baccarat.__version__ == version("baccarat")


def test_an_unknown_language_is_bad_input():
    with pytest.raises(BaccaratError, match="Unknown language “sv”"), baccarat.language("sv"):
        pass
    with pytest.raises(BaccaratError):
        baccarat.explain("9 2 K 3", lang="sv")
