"""Choosing the language."""

from collections.abc import Iterator
from contextlib import contextmanager

from baccarat.errors import BaccaratError
from baccarat.i18n import LANGUAGES, _, current_language, quoted


@contextmanager
def language(code: str) -> Iterator[None]:
    """Give explanations and errors in `code`, "en" or "fi", inside the `with` block."""
    if code not in LANGUAGES:
        raise BaccaratError(_("Unknown language {code}. Use en or fi.", code=quoted(code)), code)
    token = current_language.set(code)
    try:
        yield
    finally:
        current_language.reset(token)
