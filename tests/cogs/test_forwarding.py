"""Each tool's cog hands every one of its options to the tool."""

import importlib
import inspect

import pytest
from discord.ext import commands

from core.requests import Request
from core.requests.registry import COMMANDS, REQUESTS


@pytest.mark.parametrize("request_type", COMMANDS, ids=lambda request_type: request_type.command)
async def test_a_cog_forwards_each_option(request_type, monkeypatch):
    module = importlib.import_module(f"cogs.{request_type.command}")
    (cog,) = [each for each in vars(module).values() if inspect.isclass(each) and issubclass(each, commands.Cog)]
    command = getattr(cog, request_type.command)
    given = {parameter.name: object() for parameter in command.parameters}
    calls = []

    async def record(interaction, forwarded_type, **options):
        calls.append((forwarded_type, options))

    monkeypatch.setattr(module, "run_command", record)
    await command.callback(None, None, **given)
    ((forwarded_type, options),) = calls
    assert forwarded_type is request_type
    assert {name: options[name] for name in given} == given


def test_every_request_is_in_the_registry():
    def descendants(base):
        return {each for child in base.__subclasses__() for each in {child, *descendants(child)}}

    assert {each for each in descendants(Request) if hasattr(each, "command")} == set(REQUESTS)
