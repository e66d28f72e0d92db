"""Print the API's OpenAPI document."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from baccarat import load_table
from baccarat.web.app import create_app
from baccarat.web.house import House

with TemporaryDirectory() as data, closing(House(Path(data), load_table("standard"))) as house:
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(house)))
    print(asyncio.run(client.get("http://127.0.0.1/openapi.json")).raise_for_status().text)
