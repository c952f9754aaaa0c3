"""Scryfall's bulk-data service, on loopback. Whatever fetches cards fetches combos too, so Spellbook comes with it."""

import asyncio
import gzip
import json
from contextlib import asynccontextmanager
from http import HTTPStatus

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.stand_ins.spellbook import spellbook_on_loopback


def packed(rows):
    return gzip.compress("".join(json.dumps(row) + "\n" for row in rows).encode())


def legends(*names):
    """A cards file of made-up commanders."""
    common = {"layout": "normal", "type_line": "Legendary Creature — Frog", "mana_cost": "{G}", "color_identity": ["G"]}
    return packed(common | {"name": name, "oracle_id": name, "legalities": {"commander": "legal"}} for name in names)


class Scryfall:
    def __init__(self, spellbook):
        self.spellbook = spellbook
        self.index_url = ""
        self.files = {
            "default_cards": legends("Pond King", "Marsh Queen"),
            "oracle_tags": packed([{"id": "1", "slug": "ramp", "child_ids": [], "taggings": []}]),
        }
        self.requests = []
        self.refusals = []  # Statuses for the next requests.
        self.drops = False  # Whether the connection breaks halfway through a file.
        self.halfway = asyncio.Event()
        self.flowing = asyncio.Event()  # While it is clear, a download stalls halfway.
        self.flowing.set()

    @web.middleware
    async def record(self, request, handler):
        self.requests.append(request)
        return web.Response(status=self.refusals.pop(0)) if self.refusals else await handler(request)

    async def index(self, request):
        listed = [{"type": name, "jsonl_download_uri": str(request.url.with_path(f"/{name}"))} for name in self.files]
        return web.json_response({"data": listed})

    async def file(self, request):
        data = self.files[request.match_info["name"]]
        response = web.StreamResponse(status=HTTPStatus.OK, headers={"Content-Length": str(len(data))})
        await response.prepare(request)
        await response.write(data[: len(data) // 2])
        self.halfway.set()
        await self.flowing.wait()
        if self.drops:
            request.transport.close()
        else:
            await response.write(data[len(data) // 2 :])
        return response


@asynccontextmanager
async def scryfall_on_loopback():
    async with spellbook_on_loopback() as spellbook, _serving(Scryfall(spellbook)) as stand_in:
        yield stand_in


@asynccontextmanager
async def _serving(stand_in):
    application = web.Application(middlewares=[stand_in.record])
    application.add_routes([web.get("/bulk-data", stand_in.index), web.get("/{name}", stand_in.file)])
    async with TestServer(application, access_log=None) as server:
        stand_in.index_url = str(server.make_url("/bulk-data"))
        try:
            yield stand_in
        finally:
            stand_in.flowing.set()
