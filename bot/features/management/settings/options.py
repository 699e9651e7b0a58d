"""What a declaration is made of, and how it changes a server's settings."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from bot.features.management.settings.kinds import Kind
from domain.economy.server_settings import ServerSettings
from domain.rules import ALLOWED

Values: TypeAlias = Mapping[str, Any]  # The value that was given for each option, by its name.


@dataclass(frozen=True)
class Option:
    """Something that a manager can give. Its section's `edit` says what it does."""

    name: str
    kind: Kind[Any]
    label: str = ""  # Without one, it is not in the panel.
    help: str = ""  # Without any, it is not in the typed command.
    _: KW_ONLY
    form: str = ""  # This is its form's title. Without one, it has a control of its own.
    is_needed: bool = True  # Its line in a form must be filled in.

    def text(self, settings: ServerSettings) -> str:
        """Return what its control starts with."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Setting(Option):
    """An option whose value is kept, by default in the field of `ServerSettings` or of `Rules`."""

    field: str = ""  # It is needed only if the field is not named as the option is.
    get: Callable[[ServerSettings], Any] | None = None  # It finds a value that is kept elsewhere.

    def value(self, settings: ServerSettings) -> Any:
        if self.get:
            return self.get(settings)
        return getattr(
            settings.rules if self.name in ALLOWED else settings, self.field or self.name
        )

    def text(self, settings: ServerSettings) -> str:
        return self.kind.write(self.value(settings))


def in_form(title: str, *options: Option) -> list[Option]:
    """Discord allows a form five options."""
    return [replace(option, form=title) for option in options]


class Command(NamedTuple):
    """A subcommand of `/casino`."""

    name: str
    description: str
    options: list[Option]


class Section(NamedTuple):
    """A page of the panel."""

    name: str
    emoji: str
    title: str
    commands: list[Command]
    edit: Callable[[ServerSettings, Values], ServerSettings] | None = None

    @property
    def options(self) -> dict[str, Option]:
        return {option.name: option for command in self.commands for option in command.options}

    @property
    def settings(self) -> list[Setting]:
        return [option for option in self.options.values() if isinstance(option, Setting)]

    def applied(self, settings: ServerSettings, values: Values) -> ServerSettings:
        """The fields change all at once, since both bet limits may have to move together."""
        fields = {
            each.field or each.name: values[each.name]
            for each in self.settings
            if each.name in values
        }
        rules = replace(
            settings.rules, **{name: fields.pop(name) for name in ALLOWED & fields.keys()}
        )
        settings = replace(settings, rules=rules, **fields)
        return self.edit(settings, values) if self.edit else settings
