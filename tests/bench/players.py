"""What the players of a tournament ask of the bot, for the load benchmark."""

import asyncio
import json
import random

from core.cards.leaders import can_lead
from core.formats.commanders import leaders
from tests.bench.fields import commander_decks, hand_from, tournament_lines
from tests.shared_data import SHARED

MIX = {
    "game3": 140, "counts": 80, "hand": 60, "practice": 35, "deck": 50, "submission": 60,
    "brew": 40, "sixty": 10, "dedup": 15, "meta": 10,
}  # fmt: skip
USERS, ORGANISER = 200, 1_000
AT_ONCE = 8
PATIENCE_SECONDS = 600


def as_text(line):
    deck = json.loads(line)
    main, side = ([f"{copies} {name}" for name, copies in deck[zone].items()] for zone in ("main", "side"))
    return "\n".join([*main, "", "Sideboard", *side])


class Players:
    """Each kind in the MIX is a method, which sends one user's command and returns its Exchange."""

    def __init__(self, discord, pool):
        self.discord, self.dice, self.lists = discord, random.Random(1), tournament_lines()
        self.commanders = [card.name for card in leaders(pool) if can_lead(card) and (card.usd or 99) < 10]
        self.commander_decks = commander_decks(200)
        self.results = ("event.json", (SHARED / "tournament/melee-pro-tour-modern.json").read_bytes())
        self.event_post = None

    async def open_event(self):
        self.event_post = await self.discord.command(ORGANISER, "collect", name="Regional", format="modern")
        await self.event_post.answer()

    async def game3(self, user):
        grid = "X Y; A {} {}; B {} {}".format(*self.dice.choices(range(30, 70), k=4))
        return await self.discord.command(user, "game3", grid=grid)

    async def counts(self, user):
        return await self.discord.command(user, "mull", hand=f"{self.dice.randint(0, 7)} lands")

    async def hand(self, user):
        line = self.dice.choice(self.lists)
        return await self.discord.command(user, "mull", hand=hand_from(line, self.dice), deck_file=("deck.json", line))

    async def practice(self, user):
        return await self.discord.command(user, "mull", deck_file=("deck.json", self.dice.choice(self.lists)))

    async def deck(self, user):
        line = self.dice.choice(self.dice.choice([self.lists, self.commander_decks]))
        return await self.discord.command(user, "deck", file=("deck.json", line))

    async def submission(self, user):
        form = self.event_post.buttons["Submit"].replace("event-submit", "event-enter")
        return await self.discord.submit(user, form, list=as_text(self.dice.choice(self.lists)))

    async def brew(self, user):
        commander, budget = self.dice.choice(self.commanders), self.dice.choice([50.0, 200.0])
        return await self.discord.command(user, "brew", commander=commander, budget=budget)

    async def sixty(self, user):
        budget = self.dice.choice([400.0, 1_000.0])
        return await self.discord.command(user, "brew", format="modern", budget=budget, lists_file=self._field())

    async def dedup(self, user):
        return await self.discord.command(user, "dedup", file=self._field())

    async def meta(self, user):
        return await self.discord.command(user, "meta", file=self.results)

    def _field(self):
        return "event.jsonl", b"\n".join(self.dice.sample(self.lists, 300))

    async def play(self, kind, user):
        """Send a command and wait for its answer, and keep a hand that was dealt. Returns the Exchanges."""
        exchanges = [await getattr(self, kind)(user)]
        if await answered(exchanges[0]) and kind == "practice" and "Keep" in exchanges[0].buttons:
            exchanges.append(await self.discord.press(user, exchanges[0].buttons["Keep"]))
            await answered(exchanges[1])
        return exchanges

    def mixed(self, count):
        shares = [-(-share * count // sum(MIX.values())) for share in MIX.values()]
        return self.dice.sample(list(MIX), count, counts=shares)

    async def steadily(self, count):
        """Send commands of the mix, a few at a time. Returns the Exchanges."""
        kinds, exchanges = self.mixed(count), []

        async def ask():
            while kinds:
                exchanges.extend(await self.play(kinds.pop(), 1 + len(kinds) % USERS))

        await asyncio.gather(*(ask() for _ in range(AT_ONCE)))
        return exchanges


async def answered(exchange):
    try:
        return bool(await exchange.answer(PATIENCE_SECONDS))
    except TimeoutError:
        return False
