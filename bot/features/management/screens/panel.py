"""The panel: a server's settings by section, each with the control that changes it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from bot.features.management.settings import kinds
from bot.features.management.settings.options import Option, Section, Setting
from bot.features.management.settings.sections import GAME, SECTIONS
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.screen import (
    LINE,
    Blank,
    Button,
    Choice,
    Field,
    Form,
    Look,
    Menu,
    Part,
    Pick,
    Picker,
    Row,
    Screen,
    Tone,
    in_rows,
)
from bot.ui.text import bold, heading, isolate, small
from bot.ui.user_text import one_line
from domain.economy.server_settings import ServerSettings

SET_UP = Action("setup")  # It opens a new panel, at the section that it names, if any.
TURN = Action("section")
SET = Action("set")  # A switch carries the value to set, and a menu sends it.
PICK_CHANNELS = Action("channels")
OPEN_FORM = Action("form")
SAVE_FORM = Action("save")

_BUTTONS_IN_A_ROW = 3
_MOST_WARNINGS = 5
_LONGEST_NAME = 50  # Discord allows a choice 100 characters, and may count an emoji as two.
_MOST_PICKED = 25  # A picker of Discord's holds no more.


class Page(NamedTuple):
    section: Section
    settings: ServerSettings
    names: Mapping[int, str]  # These are of the server's roles and channels that still exist.


def set_up_button(section: Section | None = None) -> Button:
    return Button(_("Set up"), SET_UP.id(section.name if section else ""))


def start_screen() -> Screen:
    words = _("The casino works as it is. Choose a section to see or change its settings.")
    tournaments = _(
        "For a weekly tournament, set your time zone under Economy, and then type "
        "/casino tournament start."
    )
    return Screen([heading(_("Set up"), words, small(tournaments))], [_sections_menu(None)])


def section_screen(page: Page, warnings: Sequence[str], *, is_saved: bool = False) -> Screen:
    groups = [
        "\n".join(setting_line(each, page.settings) for each in group)
        for _form, group in groupby(page.section.settings, lambda each: each.form)
    ]
    parts: list[Part] = [heading(_(page.section.title), "\n\n".join(groups))]
    if page.section is GAME and page.settings.rules.penetration:
        counting = _("Cards can be counted, as in a casino. To stop that, shuffle at 0 percent.")
        parts.append(small(counting))
    if warnings := list(dict.fromkeys(warnings))[:_MOST_WARNINGS]:
        parts += [LINE, "\n".join(f"⚠️ {warning}" for warning in warnings)]
    if is_saved:
        parts.append(
            small(_("Saved, from the next round.") if page.section is GAME else _("Saved."))
        )
    rows = [*_controls(page), _sections_menu(page.section)]
    return Screen(parts, rows, Tone.WAITING if warnings else Tone.INFO)


def setting_line(setting: Setting, settings: ServerSettings) -> str:
    value = setting.kind.show(setting.value(settings), settings)
    return _labelled(setting, value if "\n" in value else bold(value))


def no_channel_left() -> str:
    return _(
        "Nobody can play, because every allowed channel was deleted. Use /casino channels "
        "with `add` or `everywhere`."
    )


def form_of(page: Page, first: Option) -> Form:
    """Its id has a mark for the text that each field opens with."""
    options = [each for each in page.section.options.values() if each.form == first.form]
    fields = [
        Field(_(each.label), _control(page, each, each.name), _note(each)) for each in options
    ]
    marks = ".".join(_mark(each.name, each.text(page.settings)) for each in options)
    return Form(SAVE_FORM.id(page.section.name, marks), _(first.form), fields)


def edited(filled_in: Mapping[str, str], marks: str) -> dict[str, str]:
    """Leave out the untouched fields, which would undo a change made while the form was open."""
    return {name: text for name, text in filled_in.items() if _mark(name, text) not in marks}


def _mark(name: str, text: str) -> str:
    return f"{crc32(ascii((name, text)).encode()):08x}"


def _note(option: Option) -> str:
    return _(option.help) if option.help != option.label else ""


def _labelled(option: Option, value: str) -> str:
    return _("{setting}: {value}").format(setting=_(option.label), value=value)


def _sections_menu(shown: Section | None) -> Menu:
    choices = [
        Choice(_(each.title), each.name, is_chosen=each is shown, emoji=each.emoji)
        for each in SECTIONS.values()
    ]
    return Menu(TURN.id(), choices, _("Choose a section"))


def _controls(page: Page) -> Iterator[Row]:
    section = page.section
    forms: dict[str, Button] = {}
    switches = []
    for option in section.options.values():
        if option.form:
            button = Button(f"{_(option.form)}…", OPEN_FORM.id(section.name, option.name))
            forms.setdefault(option.form, button)
        elif isinstance(option.kind, kinds.Channels):
            listed = [id for id in page.settings.channels if id in page.names][:_MOST_PICKED]
            yield Picker(PICK_CHANNELS.id(), Pick.CHANNEL, _(option.label), listed, 0, _MOST_PICKED)
        elif option.label and isinstance(option.kind, kinds.Switch):
            switches.append(_switch(page, option))
        elif option.label and isinstance(option.kind, kinds.OneOf | kinds.Picked):
            control = _control(page, option, SET.id(section.name, option.name, ""))
            if isinstance(control, Picker) or (isinstance(control, Menu) and control.choices):
                yield control
    yield from in_rows(list(forms.values()), _BUTTONS_IN_A_ROW)
    yield from in_rows(switches, _BUTTONS_IN_A_ROW)


def _switch(page: Page, option: Option) -> Button:
    """It carries the value to set, so a second tap or a stale panel cannot undo the first."""
    is_on = option.text(page.settings) == "on"
    return Button(
        f"{'✓' if is_on else '✕'} {_(option.label)}",
        SET.id(page.section.name, option.name, "off" if is_on else "on"),
        Look.SUCCESS if is_on else Look.PLAIN,
    )


def _control(page: Page, option: Option, id: str) -> Blank | Menu | Picker:
    kind, text = option.kind, option.text(page.settings)
    placeholder = "" if option.form else _(option.label)
    if isinstance(kind, kinds.OneOf | kinds.Switch):
        choices = [
            Choice(_(word) if option.form else _labelled(option, _(word)), value, "", value == text)
            for value, word in kind.choices.items()
        ]
        return Menu(id, choices, placeholder)
    if not isinstance(kind, kinds.Picked):
        return Blank(id, text=text, is_needed=option.is_needed)
    if kind.among:
        choices = [Choice(_role_name(page, each), str(each)) for each in kind.among(page.settings)]
        return Menu(id, choices, placeholder)
    chosen = [int(text)] if text and int(text) in page.names else []
    return Picker(id, kind.pick, placeholder, chosen, 0 if isinstance(option, Setting) else 1)


def _role_name(page: Page, role_id: int) -> str:
    return isolate(one_line(page.names.get(role_id, ""), _LONGEST_NAME)) or _("A deleted role")
