"""Commander Spellbook's file of combos, and the service that gives it, on loopback."""

import gzip
import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer


def variant(number, *cards, produces=("Infinite mana",), **fields):
    """A row of the file. A card is a name, or the fields of its entry in `uses`."""
    uses = [card if isinstance(card, dict) else used(card) for card in cards]
    results = [{"feature": {"name": name, "status": "S"}, "quantity": 1} for name in produces]
    return {"id": str(number), "status": "OK", "uses": uses, "requires": [], "produces": results} | fields


def used(name, **fields):
    return {"card": {"name": name}, "quantity": 1, "mustBeCommander": False} | fields


def variants_json(rows):
    return json.dumps({"timestamp": "2026-01-01T00:00:00", "version": "1", "variants": rows, "aliases": []}).encode()


class Spellbook:
    def __init__(self):
        self.url = ""
        self.body = gzip.compress(variants_json([variant(1, "Pond King", "Marsh Queen")]))
        self.headers = {"Content-Encoding": "gzip"}
        self.requests = []
        self.refusals = []  # Statuses for the next requests.
        self.drops = False  # Whether the connection breaks halfway through the file.

    async def file(self, request):
        self.requests.append(request)
        if self.refusals:
            return web.Response(status=self.refusals.pop(0))
        response = web.StreamResponse(headers=self.headers | {"Content-Length": str(len(self.body))})
        await response.prepare(request)
        await response.write(self.body[: len(self.body) // 2] if self.drops else self.body)
        if self.drops:
            request.transport.close()
        return response


@asynccontextmanager
async def spellbook_on_loopback():
    stand_in = Spellbook()
    application = web.Application()
    application.add_routes([web.get("/variants.json.gz", stand_in.file)])
    async with TestServer(application, access_log=None) as server:
        stand_in.url = str(server.make_url("/variants.json.gz"))
        yield stand_in
