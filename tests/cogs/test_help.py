"""/help: its list, its topics and their examples."""

from bot.features.help.pages import TOPICS
from tests.stand_ins.messages import MENU, controls, text


async def test_every_command_is_listed_and_has_a_topic_whose_example_runs(server):
    listing = await server.slash(server.alice, "help")
    commands = {command.name for command in server.bot.tree.get_commands() if " " not in command.name} - {"help"}
    assert len(text(listing)) < 600 and all(f"/{command}" in text(listing) for command in commands)
    (menu,) = controls(listing, MENU).values()
    for command in sorted(commands):
        page = await server.alice.select(listing.response, [command], custom_id=menu["custom_id"])
        assert TOPICS[command].input[0] in text(page)
        answer = await server.alice.click(page.response, label="Run the example")
        if command == "pick":
            answer = await server.submit(server.alice, answer, opponent=[server.bob])
        assert not text(answer).startswith("⚠️"), command
        assert answer.response.ephemeral == (command != "pick")
