"""What the page may load and run, whether it is served or built into a site."""

from base64 import b64encode
from hashlib import sha256

from baccarat.history.report import page
from baccarat.presentation import html


def content_policy() -> str:
    """The only inline styles allowed are those of the reports that the page shows."""
    digests = (sha256(style.encode()).digest() for style in (html.STYLE, page.STYLE))
    styles = " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' {styles}; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )
