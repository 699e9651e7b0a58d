from pathlib import Path

import pytest

from bot.settings import BadSettings, read_settings


@pytest.fixture(autouse=True)
def no_database_in_the_environment(monkeypatch, no_settings_of_the_developer):
    monkeypatch.delenv("DATABASE_URL")


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return read_settings()


def test_no_file_and_empty_values_give_the_defaults():
    defaults = read_settings()
    assert defaults.discord_token is None
    assert defaults.database_url.endswith("blackjack.db")
    assert read('DISCORD_TOKEN= # paste it here\nDATABASE_URL=""\nSHARD_COUNT=\n') == defaults


def test_a_folder_called_env_is_no_settings_file():
    Path(".env").mkdir()
    assert read_settings().discord_token is None


def test_the_environment_comes_first_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("CONTACT", "")
    settings = read("SHARD_COUNT=2\nCONTACT=me")
    assert (settings.shard_count, settings.contact) == (8, "me")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, end):
    settings = read(f"CONTACT=Zoë{end}{end}# a note{end}SHARD_COUNT=2{end}", encoding)
    assert (settings.contact, settings.shard_count) == ("Zoë", 2)


@pytest.mark.parametrize(
    "line",
    [
        "export DISCORD_TOKEN=a.b-c",
        "set DISCORD_TOKEN=a.b-c",
        '$env:DISCORD_TOKEN = "a.b-c"',
        '"DISCORD_TOKEN=a.b-c" ',
        "  discord_token = a.b-c  #mine",
        "DISCORD_TOKEN='a.b-c' # it's mine",
        "DISCORD_TOKEN=“a.b-c”",
        "DISCORD_TOKEN=Bot a.b-c",
        'OTHER="never closed\nDISCORD_TOKEN=old\nDISCORD_TOKEN=a.b-c',
    ],
)
def test_the_ways_to_write_a_token(line):
    assert read(line).discord_token.get_secret_value() == "a.b-c"


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    "url",
    [
        r"sqlite:///C:\new\table\bot.db",
        r"sqlite:///\\nas\my files\a.db",
        "postgresql://u:$a#$$=@h/d",
    ],
)
def test_backslashes_and_dollars_stay_as_they_are(url, quote):
    assert read(f"DATABASE_URL={quote}{url}{quote}").database_url == url


def test_a_variable_in_braces_is_filled_in_outside_single_quotes(monkeypatch):
    monkeypatch.setenv("PLACE", "/srv")
    settings = read("FILE=a.db\nDATABASE_URL=sqlite:///${PLACE}/${FILE}\nCONTACT='${PLACE}'")
    assert (settings.database_url, settings.contact) == ("sqlite:////srv/a.db", "${PLACE}")


def test_a_contact_can_name_a_channel():
    assert read("CONTACT=Ask in #support # shown by /privacy").contact == "Ask in #support"


@pytest.mark.parametrize("text", ["0,1,2", "0-2", "[0, 1, 2]", "2 0 - 1"])
def test_the_ways_to_list_shards(text):
    assert read(f"SHARD_COUNT=4\nSHARD_IDS={text}").shard_ids == (0, 1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nDISCORD_TOKEN: secret", "Line 2 of .env: DISCORD_TOKEN needs an ="),
        ('DISCORD_TOKEN="secret', "quotation mark"),
        ("DATABASE_URL=postgresql://u:${secret}@h/d", "not set"),
        ("SHARD_COUNT=secret", "SHARD_COUNT is wrong"),
        ("SHARD_COUNT=4\nSHARD_IDS=2-1", "write it as 0,1,2"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "needs a SHARD_COUNT"),
    ],
)
def test_a_bad_setting_is_named_but_never_shown(text, cause):
    with pytest.raises(BadSettings, match=cause) as refusal:
        read(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("name", ["Иван", "€uro", "x™", "★彡Bob彡★", "田中"])
def test_utf_8_is_not_mistaken_for_another_encoding(name):
    url = f"sqlite+aiosqlite:///C:/Users/{name}/blackjack.db"
    assert read(f"DATABASE_URL={url}\n").database_url == url
