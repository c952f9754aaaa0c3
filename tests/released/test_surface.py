"""A program written against any release keeps working: each release's file lists what it offered."""

from pathlib import Path

from tests.released import surface

RELEASES = list(Path(__file__).parent.glob("*.txt"))


def assert_still_offered(section, offered):
    offered = set(offered)
    offered |= {line.replace("is optional", "is required") for line in offered}  # Making it optional breaks nobody.
    lines = {line for release in RELEASES for line in release.read_text(encoding="utf-8").splitlines()}
    released = {line for line in lines if line.startswith(section)}
    assert released
    assert sorted(released - offered) == []


def test_the_python_api():
    assert_still_offered("api", surface.python_api())


def test_the_terminal_commands_and_flags():
    assert_still_offered("terminal", surface.terminal())


async def test_the_slash_commands_and_options(tmp_path):
    assert_still_offered("slash", await surface.slash_commands(tmp_path))


def test_the_config_keys():
    assert_still_offered("config", surface.config_keys())


def test_the_json_keys(tmp_path):
    assert_still_offered("json", surface.json_keys(tmp_path))
