"""The dispatcher behind every button, menu and form."""

import pytest

from tests.stand_ins.messages import controls, text, told
from tests.stand_ins.server import pressing, submitting


@pytest.mark.parametrize("route", ["no-such-route:1", "event-submit", "event-submit:one", "pick:1:2"])
async def test_an_unknown_route_gets_an_answer(server, route):
    post = await server.slash(server.alice, "collect", name="Friday")
    (pressed,) = await server.at_once((server.bob, post.response, pressing(route)))
    assert "no longer works" in told(pressed)


async def test_the_routes_on_the_first_releases_posts_still_work(server):
    async def use(user, post, data):
        (result,) = await server.at_once((user, post.response, data))
        return result

    event = await server.slash(server.alice, "collect", name="Friday")
    assert (await use(server.bob, event, pressing("event-submit:1"))).modal["custom_id"] == "event-enter:1"
    assert "is in for Friday" in told(await use(server.bob, event, submitting("event-enter:1", list="60 Island")))
    assert "Reopen" in controls(await use(server.alice, event, pressing("event-open:1:0")))
    assert "Submit" in controls(await use(server.alice, event, pressing("event-open:1:1")))
    assert "1 list" in told(await use(server.alice, event, pressing("event-export:1")))
    assert "1 list" in told(await use(server.alice, event, pressing("event-group:1")))
    assert "Delete Friday" in told(await use(server.alice, event, pressing("event-delete:1")))

    pick = await server.slash(server.alice, "pick", opponent=server.bob)
    assert (await use(server.bob, pick, pressing("pick:1"))).modal["custom_id"] == "pick-lock:1"
    assert "bob has locked in" in text(await use(server.bob, pick, submitting("pick-lock:1", deck="Burn")))
