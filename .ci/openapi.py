"""Print the API's OpenAPI document."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from baccarat import load_table
from baccarat.web.app import create_app
from baccarat.web.app_state import AppState

with (
    TemporaryDirectory() as data,
    closing(AppState(Path(data), load_table("standard"))) as app_state,
):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(app_state)))
    print(asyncio.run(client.get("http://127.0.0.1/openapi.json")).raise_for_status().text)
