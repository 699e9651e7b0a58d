"""`/casino setup`, and the panel's buttons, menus and forms."""

from bot.core.refusal import Refused, cannot_post, unknown_button
from bot.discord_ui.channels import may_post
from bot.discord_ui.commands import casino_commands, for_managers, manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.management.commands.pages import checked_screen, page_of
from bot.features.management.commands.rewards import change_rewards
from bot.features.management.screens import panel
from bot.features.management.service import Management
from bot.features.management.settings import kinds
from bot.features.management.settings.options import Section, Typed
from bot.features.management.settings.sections import REWARDS, SECTIONS
from bot.features.rewards.commands.roles import guild_of
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@casino_commands.command(name="setup", description=N_("See or change any setting, by taps"))
@manager_command
async def open_panel(request: Request) -> None:
    await request.reply.private(panel.start_screen())


@handles(panel.SET_UP)
@for_managers
async def set_up(request: Request, section: str) -> None:
    await request.reply.private(await _show(request, section) if section else panel.start_screen())


@handles(panel.TURN)
@for_managers
async def turn(request: Request) -> None:
    await request.reply.update(await _show(request, "".join(request.chosen)))


@handles(panel.SWITCH)
@for_managers
async def switch(request: Request, section: str, option: str, text: str) -> None:
    await request.reply.update(await change(request, _named(section), {option: text}))


@handles(panel.PICK)
@for_managers
async def pick(request: Request, section: str, option: str) -> None:
    typed = {option: " ".join(request.chosen)}
    await request.reply.update(await change(request, _named(section), typed))


@handles(panel.OPEN_FORM)
@for_managers
async def open_form(request: Request, section: str, first: str) -> None:
    settings = await request.casino.settings(request.caller.server_id)
    page = page_of(request, _named(section), settings)
    await request.reply.form(panel.form_of(page, page.section.option(first)))


@handles(panel.SAVE_FORM)
@for_managers
async def save_form(request: Request, section: str, marks: str) -> None:
    typed = panel.edited(request.filled_in, marks)
    await request.reply.update(await change(request, _named(section), typed))


async def change(request: Request, section: Section, typed: Typed) -> Screen:
    """Apply what a manager gave, by a command or in the panel, and return its section."""
    typed = {name: _checked(request, section, name, text) for name, text in typed.items()}
    if section is REWARDS:
        return await change_rewards(request, typed)
    before, after = await request.casino[Management].change(request.caller, section, typed)
    return await checked_screen(request, section, after, is_saved=after != before)


def _checked(request: Request, section: Section, name: str, text: str) -> str:
    """Check what only Discord knows of a value."""
    match section.option(name).kind:
        case kinds.ChannelToPostIn() if text and not may_post(guild_of(request), int(text)):
            raise Refused(cannot_post())
        case kinds.Role(everyone_is_none=True) if text == str(request.caller.server_id):
            return ""  # @everyone has the id of its server.
    return text


async def _show(request: Request, section: str) -> Screen:
    settings = await request.casino.settings(request.caller.server_id)
    return await checked_screen(request, _named(section), settings)


def _named(section: str) -> Section:
    if section not in SECTIONS:
        raise Refused(unknown_button())
    return SECTIONS[section]
