"""A message as plain data, before it is turned into Discord's components."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple, TypeAlias

LONGEST_TEXT = 4000  # This is Discord's limit for all the text of one message.


class Tone(IntEnum):
    """The colour of the message's edge."""

    INFO = 0x2E8B7A
    PLAYING = 0x3B82F6
    WAITING = 0xF0B232
    WIN = 0x23A55A
    GOLD = 0xFFD23F
    LOSS = 0xDA373C
    NEUTRAL = 0x80848E


class Look(IntEnum):
    PRIMARY = auto()
    PLAIN = auto()
    SUCCESS = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    id: str
    look: Look = Look.PLAIN
    enabled: bool = True


class Choice(NamedTuple):
    label: str
    value: str
    description: str = ""
    is_chosen: bool = False
    emoji: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    """A list to pick from, on a row of its own. Its handler reads `request.chosen`."""

    id: str
    choices: Sequence[Choice]  # Discord allows 25.
    placeholder: str = ""  # It is shown while nothing is chosen.
    fewest: int = 1
    most: int = 1


class Pick(Enum):
    ROLE = auto()
    CHANNEL = auto()  # Any channel that can hold messages or threads.
    TEXT_CHANNEL = auto()


@dataclass(frozen=True, slots=True)
class Picker:
    """A menu that Discord fills with the server's roles or channels. Their ids are its values."""

    id: str
    pick: Pick
    placeholder: str = ""
    chosen: Sequence[int] = ()
    fewest: int = 1
    most: int = 1


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt: str


class Download(NamedTuple):
    filename: str
    data: bytes


class Blank(NamedTuple):
    """A line to type in."""

    id: str
    example: str = ""
    text: str = ""  # It is there when the form opens.
    is_needed: bool = True


class Field(NamedTuple):
    label: str
    control: Blank | Menu | Picker
    note: str = ""


class Form(NamedTuple):
    """A dialog. Its handler reads `request.filled_in`."""

    id: str
    title: str
    fields: Sequence[Field]  # Discord allows five.


class Line:
    """A line that is drawn across the message."""


LINE = Line()

Part: TypeAlias = str | Picture | Download | Line
Row: TypeAlias = Sequence[Button] | Menu | Picker


@dataclass(frozen=True, slots=True)
class Screen:
    parts: Sequence[Part]
    rows: Sequence[Row] = ()
    tone: Tone = Tone.INFO
    version: int | None = None  # The version of the game that the message shows.
    mentions: tuple[int, ...] = ()  # Only these users are notified, and only by a new message.
    role_mentions: tuple[int, ...] = ()

    @property
    def fits(self) -> bool:
        # Discord does not say how it counts, so count UTF-16 units, which gives the most.
        text = "".join([part for part in self.parts if isinstance(part, str)])
        return len(text.encode("utf-16-le", "replace")) // 2 <= LONGEST_TEXT


def notice(text: str, *buttons: Button, tone: Tone = Tone.INFO) -> Screen:
    return Screen([text], [buttons] if buttons else (), tone)


def in_rows(buttons: Sequence[Button], per_row: int) -> list[Row]:
    return [buttons[start : start + per_row] for start in range(0, len(buttons), per_row)]
