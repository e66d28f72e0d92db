"""The public way to choose the language.

It is not in `i18n` because it raises `BaccaratError`, and `errors` imports `i18n`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from baccarat.errors import BaccaratError
from baccarat.i18n import LANGUAGES, _, any_of, current_language, quoted


@contextmanager
def language(code: str) -> Iterator[None]:
    """Give explanations and errors in `code`, such as "fi", inside the `with` block."""
    if code not in LANGUAGES:
        message = _(
            "Unknown language {code}. Use {codes}.", code=quoted(code), codes=any_of(LANGUAGES)
        )
        raise BaccaratError(message, code)
    token = current_language.set(code)
    try:
        yield
    finally:
        current_language.reset(token)
