from dataclasses import fields
from pathlib import Path

import pytest

from bot.settings import READERS, BadSettings, Settings, read_settings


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, end):
    settings = read(f"CONTACT=Zoë{end}{end}# a note{end}SHARD_COUNT=2{end}", encoding)
    assert (settings.contact, settings.shard_count) == ("Zoë", 2)


@pytest.mark.parametrize(
    "line",
    [
        "export DISCORD_TOKEN=a.b-c",
        "  discord_token = a.b-c  #mine",
        "DISCORD_TOKEN='a.b-c' # it's mine",
        "DISCORD_TOKEN=Bot a.b-c",
        'OTHER="x"\nDISCORD_TOKEN=old\nDISCORD_TOKEN=a.b-c',
    ],
)
def test_the_ways_to_write_a_token(line):
    assert read(line).discord_token == "a.b-c"


@pytest.mark.parametrize(
    ("url", "quote"),
    [
        *((r"sqlite:///C:\new\table\bot.db", quote) for quote in ("", "'")),
        (r"sqlite:///\\nas\my files\a.db", ""),
        *(("postgresql://u:$a#$$=@h/d", quote) for quote in ("", '"', "'")),
    ],
)
def test_backslashes_and_dollars_stay_as_they_are(url, quote):
    assert read(f"DATABASE_URL={quote}{url}{quote}").database_url == url


def test_backslashes_may_all_be_doubled_within_quotes():
    assert read(r'DATABASE_URL="sqlite:///C:\\new\\a.db"').database_url == r"sqlite:///C:\new\a.db"


def test_a_variable_in_braces_is_filled_in(monkeypatch, caplog):
    monkeypatch.setenv("PLACE", "/srv")
    settings = read("FILE=a.db\nDATABASE_URL=sqlite:///${PLACE}/${FILE}\nCONTACT=${NOBODY:-me}")
    assert (settings.database_url, settings.contact) == ("sqlite:////srv/a.db", "me")
    assert not caplog.messages


def test_a_contact_can_name_a_channel(monkeypatch):
    assert read('CONTACT="Ask in #support" # shown by /privacy').contact == "Ask in #support"
    monkeypatch.setenv("CONTACT", "Ask in #help")
    assert read_settings().contact == "Ask in #help"


def test_the_file_in_the_docs_is_read_whole():
    settings = read(
        "DISCORD_TOKEN=paste-the-token-here\nCONTACT=how players can reach you\n"
        "DATABASE_URL=sqlite:///data/blackjack.db\nBACKUP_FOLDER=data/backups\n"
        "SHARD_COUNT=4\nSHARD_IDS=0-1\nMETRICS_PORT=9100\nMETRICS_HOST=0.0.0.0\n"
    )
    assert settings == Settings(
        discord_token="paste-the-token-here",
        contact="how players can reach you",
        database_url="sqlite:///data/blackjack.db",
        backup_folder=Path.cwd() / "data/backups",
        shard_count=4,
        shard_ids=(0, 1),
        metrics_port=9100,
        metrics_host="0.0.0.0",
    )
    assert set(READERS) == {field.name.upper() for field in fields(Settings)}


def test_secrets_stay_out_of_the_repr():
    assert "secret" not in repr(read("DISCORD_TOKEN=secret\nDATABASE_URL=postgresql://u:secret@h"))


def test_only_a_line_that_names_no_setting_gets_a_warning(caplog):
    assert read("") == read("# a note\n\nDATABSE_URL=secret\nCONTACT=")
    assert caplog.messages == ["Line 3 of .env is ignored, since no setting has that name."]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "line",
    [
        "set DATABASE_URL=secret",
        '$env:DATABASE_URL = "secret"',
        '"DATABASE_URL=secret" ',
        "DATABASE_URL: secret",
        "DATABASE_URL:secret",
        "DATABASE-URL=secret",
        "\u200bDATABASE_URL=secret",
        'DATABASE_URL="secret',
        'OTHER="secret',
        "secret",
    ],
)
def test_a_line_that_cannot_be_parsed_is_refused_with_its_number(line, end):
    with pytest.raises(BadSettings, match=r"Line 4 of \.env cannot be read") as refusal:
        read(end.join(["CONTACT=me", "", " ", line, "SHARD_COUNT=2"]))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark_is_refused(encoding):
    with pytest.raises(BadSettings, match="Save it as UTF-8"):
        read("# a note\nSHARD_COUNT=2", encoding)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ('"7777"', "quotation"),
        ("'7777'", "quotation"),
        ("7777 # a", "comment"),
        (" # a", "comment"),
    ],
)
def test_a_value_as_docker_passes_it_is_refused_by_name(monkeypatch, name, text, fix):
    monkeypatch.setenv(name, text)
    with pytest.raises(BadSettings, match=f"{name} is wrong: .*{fix}") as refusal:
        read_settings()
    assert "7777" not in str(refusal.value)


@pytest.mark.parametrize("text", ["0,1,2", "0-2", "[0, 1, 2]", "2 0 - 1"])
def test_the_ways_to_list_shards(text):
    assert read(f"SHARD_COUNT=4\nSHARD_IDS={text}").shard_ids == (0, 1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("DISCORD_TOKEN=“secret”", "DISCORD_TOKEN is wrong: remove the quotation marks"),
        (r'BACKUP_FOLDER="C:\secret\backups"', "BACKUP_FOLDER is wrong: .* backslash"),
        (r"BACKUP_FOLDER='\\secret\share'", "BACKUP_FOLDER is wrong: .* backslash"),
        ('CONTACT="secret\nSHARD_COUNT=2"', "CONTACT is wrong: write it on one line"),
        ("BACKUP_FOLDER=secret\ufffd", "BACKUP_FOLDER is wrong: .* UTF-8"),
        ("CONTACT=Ask in #secret", "CONTACT is wrong: put it in"),
        ("CONTACT=" + "secret" * 51, "300 characters"),
        ("METRICS_PORT=65536", "METRICS_PORT is wrong: .* 1 to 65535"),
        ("SHARD_COUNT=0", "SHARD_COUNT is wrong"),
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


@pytest.mark.parametrize("name", ["Иван", "€uro", "x™", "★彡Bob彡★", "田中", "données"])
def test_utf_8_is_not_mistaken_for_another_encoding(name):
    url = f"sqlite+aiosqlite:///C:/Users/{name}/blackjack.db"
    assert read(f"DATABASE_URL={url}\n").database_url == url
    assert read(f"# €5\nDATABASE_URL={url}\n").database_url == url


@pytest.mark.parametrize("word", ["off", "OFF", "false"])
def test_backups_can_be_turned_off(word):
    assert read(f"BACKUP_FOLDER={word}").backup_folder == "off"
