"""The secret tokens by which a client reaches a table or a scorecard. Only hashes are stored."""

import hashlib
import re
import secrets

# The token of a copy ends with a dot and the number of the copy. See `copy_token`.
_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,90}(\.[1-9][0-9]{0,2})?")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def original_token(token: str) -> str:
    """Return the original's token if `token` is that of a copy, and otherwise `token` itself."""
    return token.partition(".")[0]


def copy_token(token: str, number: int) -> str:
    """Return the token of copy `number` of a table or a scorecard, or of the original for 0.

    An import adds a copy when two devices have changed the original differently. A copy's token is
    derived from the original's, because only hashes are stored and a later import must find it.
    """
    original = original_token(token)
    return f"{original}.{number}" if number else original


def check_token(token: str) -> str:
    """Return an imported token, or raise `ValueError` if no release could have made it."""
    if not _TOKEN.fullmatch(token):
        raise ValueError(token)
    return token
