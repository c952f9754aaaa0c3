"""Editing a deck by its buttons."""

import json
import re

from tests.cogs.test_meta import choose
from tests.stand_ins.formats import BURN, FIELD, GOBLINS, KRENKO
from tests.stand_ins.messages import MENU, boxes, controls, text


async def deck_of(server, message, user=None):
    return set((await server.download(user or server.alice, message))["deck.txt"].decode().splitlines())


async def test_a_swap_keeps_the_rest_and_later_edits_remember_it(server):
    first = await server.slash(server.alice, "brew", commander=KRENKO, budget=75.0)
    before = await deck_of(server, first)
    swapped = await server.fill(server.alice, first, "Swap", drop="sol ring")
    after = await deck_of(server, swapped)
    assert before - after == {"1 Sol Ring"} and len(after - before) == 1

    form = await server.alice.click(swapped.response, label="Edit")
    rules = boxes(form)["rules"]
    assert "exclude Sol Ring" in rules and " role:land" in rules and boxes(form)["budget"] == "75"
    edited = await server.submit(server.alice, form, rules=re.sub(".* role:land", "39 lands", rules), budget="$40")
    assert "1 Sol Ring" not in await deck_of(server, edited)
    assert "39 lands" in text(edited) and "Changed:" in text(edited)


async def test_a_new_theme_takes_the_old_ones_ranges_with_it(server):
    goblins = await server.slash(server.alice, "brew", commander=KRENKO, theme="goblins")
    assert "t:goblin" in boxes(await server.alice.click(goblins.response, label="Edit"))["rules"]
    plain = await server.fill(server.alice, goblins, "Edit", theme="none")
    assert "t:goblin" not in boxes(await server.alice.click(plain.response, label="Edit"))["rules"]


async def test_another_user_gets_a_copy_without_the_collection(server):
    await server.slash(server.alice, "saved add", name="Binder", kind="collection", text="1 Rhystic Study")
    owned = await server.slash(server.alice, "brew", commander="Talrand", budget=20.0, rules="include Rhystic Study")
    assert "to buy" in text(owned) and "1 Rhystic Study" in await deck_of(server, owned)
    copy = await server.fill(server.bob, owned, "Edit")
    assert copy.response.ephemeral and "1 Rhystic Study" not in await deck_of(server, copy, server.bob)
    assert "1 Rhystic Study" in await deck_of(server, await server.fill(server.alice, owned, "Edit"))


async def test_a_theme_is_one_press_from_a_deck_and_an_alternative_can_be_saved(server):
    offered = await server.slash(server.alice, "brew", theme="goblins", alternatives=2)
    built = await server.alice.click(offered.response, label=KRENKO)
    menu = controls(built, MENU)["Choose an alternative"]
    second = await server.alice.select(built.response, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert len(await deck_of(server, second) - await deck_of(server, built)) >= 5
    await server.fill(server.alice, second, "Save", name="Goblins")
    assert "Commander, 3" in text(await server.slash(server.alice, "mullguide", deck="Goblins", goal="start"))


async def test_a_hand_from_the_deck_is_one_press_away(server):
    built = await server.slash(server.alice, "brew", commander=KRENKO)
    verdict = await server.fill(server.alice, built, "Mull", hand="7 Mountain")
    assert verdict.response.ephemeral and text(verdict).startswith("### Mulligan")


async def test_a_saved_collection_offers_commanders_only_when_it_is_named(server):
    await server.slash(
        server.alice, "saved add", name="Binder", kind="collection", text="1 Goblin King\n1 Goblin Chieftain"
    )
    assert "commander" in boxes(await server.slash(server.alice, "brew"))
    offered = await server.slash(server.alice, "brew", collection="Binder")
    assert "to buy" in text(await server.alice.click(offered.response, label=KRENKO))


async def test_a_name_that_fits_two_commanders_gets_a_button_for_each(server):
    asked = await server.slash(server.alice, "brew", commander="the $50")
    assert "Which?" in text(asked)
    built = await server.alice.click(asked.response, label=re.findall('"([^"]+)"', text(asked))[-1])
    assert boxes(await server.alice.click(built.response, label="Edit"))["budget"] == "50"


async def test_a_servers_lists_serve_sixty_cards_and_no_other_format(server):
    assert "mtgo.com" in text(await server.slash(server.bob, "brew", format="modern", around="Burn"))
    reply = await server.slash(server.manager, "meta", file=("lists.jsonl", FIELD[0].data))
    await server.submit(server.manager, await choose(server, server.manager, reply, "Save the lists"))
    assert "bracket 3" in text(await server.slash(server.bob, "brew", commander=KRENKO, format="commander"))

    built = await server.slash(server.bob, "brew", format="modern", around="Lightning Bolt")
    assert "server's default" in text(built) and "4 Lava Spike" in await deck_of(server, built, server.bob)
    other = await choose(server, server.bob, built, "Goblins")
    swapped = await server.fill(server.bob, other, "Swap", drop="Goblin Matron")
    assert "Out: 4 Goblin Matron" in text(swapped)
    verdict = await server.fill(server.bob, swapped, "Mull", hand="7 Mountain")
    assert text(verdict).startswith("### Mulligan")


async def test_an_archetype_in_meta_is_one_press_from_a_deck_that_can_be_edited(server):
    event = {"Tournament": {"Name": "Modern Challenge", "Formats": "Modern"}}
    event["Decks"] = [{"Player": f"P{n}", "Mainboard": deck} for n, deck in enumerate(6 * [BURN] + 5 * [GOBLINS])]
    reply = await server.slash(server.alice, "meta", file=("event.json", json.dumps(event).encode()))
    page = await choose(server, server.alice, reply, "Goblins")
    built = await server.alice.click(page.response, label="Build")
    assert await deck_of(server, built) == {"Deck", *(f"{copies} {name}" for name, copies in GOBLINS.items())}
    assert "2 Cavern of Souls" in text(await server.fill(server.alice, built, "Edit", budget="70"))
