"""Helpers for tests of the Score screen."""

from tests.web.page.visitor import visit

USE_SCORECARD = """async token => {
    const main = document.querySelector("script[type=module]").src;
    (await import(new URL("lib/my-scorecards.js", main))).useScorecard(token);
}"""


def keep_scorecard(page, api, lines, name=""):
    """Store a scorecard with these lines, and show it. Return its token."""
    token = api.post("/scorecards", json={"name": name}).json()["token"]
    for revision, line in enumerate(lines):
        change = {"revision": revision, "entry": {"line": line}}
        headers = {"Authorization": f"Bearer {token}"}
        api.post("/scorecard/changes", json=change, headers=headers).raise_for_status()
    # Open the list of shoes first, because the Score screen would start a scorecard of its own.
    page.goto("./#/shoes")
    page.wait_for_selector(".shoe-list", state="attached")
    page.evaluate(USE_SCORECARD, token)
    visit(page, "score")
    return token
