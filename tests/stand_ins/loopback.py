"""Just enough of Discord's gateway and HTTP API, on loopback, for the real process to log in and answer."""

import asyncio
import itertools
import json
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus

from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestServer

from tests.stand_ins.messages import BUTTON, components, raw_text, unescaped

TOKEN = "right.secret-token"
APPLICATION, CHANNEL = "900", "800"
BOT_USER = {"id": APPLICATION, "username": "Deckhand", "discriminator": "0", "avatar": None, "bot": True}
HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK = 1, 2, 10, 11
SUBCOMMAND, ATTACHMENT, OPTION_TYPES = 1, 11, {str: 3, int: 4, bool: 5, float: 10}
COMMAND, PRESS, FORM = 2, 3, 5
LABEL, TEXT_BOX = 18, 4
EPHEMERAL = 64


@dataclass
class Exchange:
    """One command, and what the bot did about it. Times are seconds from when it was sent."""

    sent: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None
    answered: float | None = None
    text: str = ""
    private: bool = False
    texts: list[str] = field(default_factory=list)  # Of every message, where `text` is of the last.
    buttons: dict[str, str] = field(default_factory=dict)  # The last message's routes, by label.
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def receive(self, message):
        elapsed = time.monotonic() - self.sent
        self.acknowledged = self.acknowledged or elapsed
        self.private = self.private or bool(message.get("flags", 0) & EPHEMERAL)
        if text := unescaped(raw_text(message.get("components", ()))):
            self.answered, self.text = elapsed, text
            self.texts.append(text)
            buttons = (part for part in components(message["components"]) if part["type"] == BUTTON)
            self.buttons = {button["label"]: button.get("custom_id") for button in buttons}
            self.done.set()

    async def answer(self, seconds=60):
        await asyncio.wait_for(self.done.wait(), seconds)
        return self.text


@dataclass
class Fault:
    route: str
    status: int
    code: int
    times: int


class Discord:
    def __init__(self):
        self.url = ""
        self.syncs = 0
        self.commands = {}  # As last synced, by name.
        self.shards = {}
        self.faults = []
        self.direct_messages = asyncio.Queue()
        self._exchanges = {}
        self._uploads = {}
        self._numbers = itertools.count(1_000)

    def fail(self, route, status, code=0, times=1):
        """Make the next calls to a route fail. A route is named as its handler is."""
        self.faults.append(Fault(route, status, code, times))

    async def command(self, user, name, /, server=0, **options):
        """Send a slash command. An option given as (name, bytes) is an upload."""
        attachments = {}
        name, *subcommand = name.split()
        given = [self._option(key, value, attachments) for key, value in options.items()]
        given = [{"name": subcommand[0], "type": SUBCOMMAND, "options": given}] if subcommand else given
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"attachments": attachments}}
        return await self._interact(user, server, type=COMMAND, data=data)

    async def press(self, user, route):
        data = {"custom_id": route, "component_type": BUTTON}
        return await self._interact(user, type=PRESS, data=data, message=_message())

    async def submit(self, user, route, /, **typed):
        """Submit a form that a message's button opened."""
        boxes = [{"type": TEXT_BOX, "custom_id": name, "value": value} for name, value in typed.items()]
        data = {"custom_id": route, "components": [{"type": LABEL, "component": box} for box in boxes]}
        return await self._interact(user, type=FORM, data=data, message=_message())

    async def _interact(self, user, server=0, **details):
        number = str(next(self._numbers))
        user = {"id": str(user), "username": f"player{user}", "discriminator": "0", "avatar": None}
        event = {
            "id": number,
            "token": number,
            "application_id": APPLICATION,
            "version": 1,
            "guild_id": str((server << 22) + 1),
            "channel": {"id": CHANNEL, "type": 1},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "0", "joined_at": None},
            "attachment_size_limit": 10 * 1024 * 1024,
            **details,
        }
        exchange = self._exchanges[number] = Exchange()
        shard = next(socket for (at, count), socket in self.shards.items() if server % count == at)
        await shard.send_json({"op": 0, "t": "INTERACTION_CREATE", "s": int(number), "d": event})
        return exchange

    async def ask(self, user, name, /, **options):
        return await (await self.command(user, name, **options)).answer()

    def _option(self, name, value, attachments):
        if not isinstance(value, tuple):
            return {"name": name, "type": OPTION_TYPES[type(value)], "value": value}
        number, (filename, data) = str(next(self._numbers)), value
        self._uploads[number], url = data, f"{self.url}/uploads/{number}"
        attachments[number] = {"id": number, "filename": filename, "size": len(data), "url": url, "proxy_url": url}
        return {"name": name, "type": ATTACHMENT, "value": number}

    def application(self):
        application = web.Application(middlewares=[self._faults], client_max_size=2**25)
        application.add_routes(
            [
                web.get("/", self.gateway),
                web.get("/uploads/{number}", self.upload),
                web.get("/api/users/@me", self.log_in),
                web.get("/api/oauth2/applications/@me", self.about),
                web.get("/api/gateway/bot", self.find_gateway),
                web.put("/api/applications/{id}/commands", self.sync),
                web.post("/api/interactions/{id}/{token}/callback", self.callback),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self.edit),
                web.delete("/api/webhooks/{id}/{token}/messages/@original", self.delete),
                web.post("/api/webhooks/{id}/{token}", self.follow_up),
                web.post("/api/users/@me/channels", self.open_direct),
                web.post("/api/channels/{id}/messages", self.send_direct),
            ]
        )
        return application

    @web.middleware
    async def _faults(self, request, handler):
        for fault in self.faults:
            if fault.times and fault.route == getattr(request.match_info.handler, "__name__", ""):
                fault.times -= 1
                await request.read()
                return _json({"code": fault.code, "message": "A fault", "retry_after": 0.05}, fault.status)
        return await handler(request)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            event = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if event["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif event["op"] == IDENTIFY:
                shard = event["d"]["shard"]
                ready = {"user": BOT_USER, "guilds": [], "session_id": "1", "resume_gateway_url": self.url}
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready | {"shard": shard}})
                self.shards[tuple(shard)] = socket
        self.shards = {shard: other for shard, other in self.shards.items() if other is not socket}
        return socket

    async def upload(self, request):
        return web.Response(body=self._uploads.pop(request.match_info["number"]))

    async def log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, HTTPStatus.UNAUTHORIZED)
        return _json(BOT_USER)

    async def about(self, request):
        blanks = dict.fromkeys(["description", "icon", "bot_public", "bot_require_code_grant", "verify_key"])
        return _json({"id": APPLICATION, "name": "Deckhand", "owner": BOT_USER} | blanks)

    async def find_gateway(self, request):
        return _json({"url": self.url, "shards": 1, "session_start_limit": {"max_concurrency": 1}})

    async def sync(self, request):
        self.syncs += 1
        self.commands = {command["name"]: command for command in await request.json()}
        return _json([])

    async def callback(self, request):
        self._exchanges[request.match_info["token"]].receive((await _body(request)).get("data", {}))
        return _json({"interaction": {"id": request.match_info["id"], "type": 2, "response_message_id": "1"}})

    async def edit(self, request):
        self._exchanges[request.match_info["token"]].receive(await _body(request))
        return _json(_message())

    async def follow_up(self, request):
        return await self.edit(request)

    async def delete(self, request):
        return web.Response(status=HTTPStatus.NO_CONTENT)

    async def open_direct(self, request):
        return _json({"id": CHANNEL, "type": 1, "recipients": [BOT_USER]})

    async def send_direct(self, request):
        self.direct_messages.put_nowait((await _body(request))["content"])
        return _json(_message())


def _json(body, status=HTTPStatus.OK):
    """discord.py wants the content type without a charset, and takes a 429 without Via for a ban."""
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _message():
    return {"id": "1", "channel_id": CHANNEL, "type": 0, "content": "", "author": BOT_USER}


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    parts = await request.multipart()
    body = await (await parts.next()).json()
    await parts.release()
    return body


@asynccontextmanager
async def discord_on_loopback():
    stand_in = Discord()
    async with TestServer(stand_in.application(), access_log=None) as server:
        stand_in.url = str(server.make_url("")).rstrip("/")
        yield stand_in
