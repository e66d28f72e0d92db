"""The built site's engine, asked as a server would be."""

from contextlib import contextmanager

import httpx

ASK = """async ([request, body]) => {
    const main = document.querySelector("script[src]").src;
    const { askEngine } = await import(new URL("lib/engine.js", main));
    const answer = await askEngine(request, body);
    return [answer.status, await answer.text()];
}"""


class InWorker(httpx.BaseTransport):
    def __init__(self, tab):
        self._tab = tab
        tab.goto("./#/learn")
        tab.wait_for_selector(".example .card")

    def handle_request(self, request):
        asked = {
            "method": request.method,
            "path": request.url.raw_path.decode().removeprefix("/api/v1"),
            "language": request.headers.get("Accept-Language", "en"),
            "token": request.headers.get("Authorization", "").removeprefix("Bearer "),
        }
        status, text = self._tab.evaluate(ASK, [asked, request.read().decode()])
        return httpx.Response(status, text=text)

    @contextmanager
    def drawing_zeros(self):
        [worker] = self._tab.workers
        worker.evaluate("() => { crypto.getRandomValues = bytes => bytes.fill(0) }")
        yield
        worker.evaluate("delete crypto.getRandomValues")
