"""Settings, from the environment or from `.env` in the current folder."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.env_file import BadLine, read_env

_ENV_FILE = Path(".env")
_MOST_SHARDS = 100_000


class BadSettings(Exception):
    """Its message names the setting and the fix, and never holds a value."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('discord-blackjack', appauthor=False) / 'blackjack.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, str_strip_whitespace=True
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: int | None = Field(None, ge=1, le=_MOST_SHARDS)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    backup_folder: Path | None = None
    contact: str = Field("", max_length=300)
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, text: str | None) -> str | None:
        return (text or "").strip().strip("\"'“”‘’").removeprefix("Bot ").strip() or None

    @field_validator("backup_folder")
    @classmethod
    def _full_path(cls, folder: Path | None) -> Path | None:
        return folder and Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, text: object) -> object:
        if not isinstance(text, str):
            return text
        ids: set[int] = set()
        for part in re.sub(r"\s*-\s*", "-", text.strip(" []")).replace(",", " ").split():
            match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if not match or int(match[1]) > int(match[2] or match[1]):
                raise ValueError("write it as 0,1,2 or 0-2")
            ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        return tuple(sorted(ids))

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT that is above each of them")
        return self


def read_settings() -> Settings:
    try:
        return Settings(**_from_file())
    except BadLine as line:
        raise BadSettings(str(line)) from None
    except ValidationError as error:
        fault = error.errors()[0]
        setting = str(fault["loc"][0]).upper() if fault["loc"] else "A setting"
        cause = fault["msg"].removeprefix("Value error, ")
        raise BadSettings(
            f"{setting} is wrong: {cause}. Mend it in .env or the environment."
        ) from None
    except (OSError, UnicodeError):
        raise BadSettings(
            "Cannot read .env. Check its permissions, and save it as UTF-8."
        ) from None


def _from_file() -> dict[str, Any]:
    """Return the settings in `.env` that the environment leaves unset."""
    # A virtual environment is often a folder of this name.
    data = _ENV_FILE.read_bytes() if _ENV_FILE.exists() and not _ENV_FILE.is_dir() else b""
    names = [name.upper() for name in Settings.model_fields if not os.environ.get(name.upper())]
    found = read_env(data, names, prose=["CONTACT"], variables=os.environ)
    return {name.lower(): value for name, value in found.items() if value.strip()}
