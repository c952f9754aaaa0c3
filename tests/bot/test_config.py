import re
import tomllib

import pytest

from bot.config import Config, load_config
from core.errors import InputError
from tests.shared_data import PROJECT


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def loading(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_text(text, encoding=encoding)
        return load_config(None, tmp_path / "data")

    return loading


def test_the_example_shows_every_key_at_its_default(load):
    example = (PROJECT / "config.example.toml").read_text()
    assert load(example) == Config()
    assert set(tomllib.loads(re.sub(r"^# (\w+ = )", r"\1", example, flags=re.M))) == set(Config.__struct_fields__)


def test_the_manual_names_every_key():
    manual = (PROJECT / "docs/hosting.md").read_text(encoding="utf-8")
    assert [key for key in Config.__struct_fields__ if f"`{key}`" not in manual] == []


def test_the_environment_outranks_the_file(load, monkeypatch):
    assert load('token = " from.file "', encoding="utf-8-sig").token == "from.file"
    monkeypatch.setenv("DISCORD_TOKEN", "from.environment")
    assert load('token = "from.file"').token == "from.environment"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('tokn = "very.secret"', "Did you mean token?"),
        ('TOKEN = "very.secret"', "Did you mean token?"),
        ("token = very.secret", "line 1"),
        ("heavy_workers = 0", "heavy_workers"),
        ('heavy_workers = "two"', "heavy_workers"),
        ("shard_ids = [2]\nshard_count = 2", "shard_count above"),
        ("shard_ids = [0]", "shard_count above"),
    ],
)
def test_a_mistake_gets_one_line_of_advice_without_the_token(load, text, advice):
    with pytest.raises(InputError) as raised:
        load(text)
    (line,) = str(raised.value).splitlines()
    assert advice in line and "secret" not in line
