"""The Content-Security-Policy of the page, for both the server and the static site."""

from base64 import b64encode
from hashlib import sha256

from baccarat.history.report import page
from baccarat.presentation import html


def content_policy() -> str:
    """Return the policy. The reports that the page shows have inline styles, allowed by hash."""
    digests = (sha256(style.encode()).digest() for style in (html.STYLE, page.STYLE))
    styles = " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' {styles}; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )
