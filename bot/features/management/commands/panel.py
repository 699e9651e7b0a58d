"""`/casino setup`, and the panel's buttons, menus and forms."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from discord import ui

from bot.core.refusal import Refused, cannot_post
from bot.discord_ui.channels import may_post
from bot.discord_ui.commands import manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.management.commands.pages import checked_screen, page_of
from bot.features.management.commands.rewards import change_rewards
from bot.features.management.screens import panel
from bot.features.management.service import Edit, Management
from bot.features.management.settings import kinds
from bot.features.management.settings.edits import with_channels
from bot.features.management.settings.options import Section
from bot.features.management.settings.sections import CHANNELS, REWARDS, SECTIONS
from bot.features.rewards.commands.roles import guild_of
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@manager_command(N_("See or change any setting, by taps"), name="setup")
async def open_panel(request: Request) -> Screen:
    return panel.start_screen()


@handles(panel.SET_UP, for_managers=True)
async def set_up(request: Request, section: str) -> Screen:
    return await _show(request, section) if section else panel.start_screen()


@handles(panel.TURN, in_place=True, for_managers=True)
async def turn(request: Request) -> Screen:
    return await _show(request, "".join(request.chosen))


@handles(panel.SET, in_place=True, for_managers=True)
async def set_option(request: Request, section: str, option: str, text: str) -> Screen:
    typed = {option: text or "".join(request.chosen)}
    return await change(request, SECTIONS[section], typed)


@handles(panel.PICK_CHANNELS, in_place=True, for_managers=True)
async def pick_channels(request: Request) -> Screen:
    """Only what was ticked or unticked changes, since the picker may not show the whole list."""
    assert request.interaction.message
    parts = ui.LayoutView.from_message(request.interaction.message).walk_children()
    (picker,) = (part for part in parts if isinstance(part, ui.ChannelSelect))
    shown, chosen = [each.id for each in picker.default_values], list(map(int, request.chosen))
    added = [id for id in chosen if id not in shown]
    removed = [id for id in shown if id not in chosen]
    edit = partial(with_channels, added=added, removed=removed)
    return await _save(request, CHANNELS, edit)


@handles(panel.OPEN_FORM, for_managers=True)
async def open_form(request: Request, section: str, first: str) -> None:
    page = page_of(request, SECTIONS[section], await request.settings())
    await request.reply.form(panel.form_of(page, page.section.options[first]))


@handles(panel.SAVE_FORM, in_place=True, for_managers=True)
async def save_form(request: Request, section: str, marks: str) -> Screen:
    typed = panel.edited(request.filled_in, marks)
    return await change(request, SECTIONS[section], typed)


async def change(request: Request, section: Section, typed: Mapping[str, str]) -> Screen:
    """Apply the text that a manager gave for each option, and return its section of the panel."""
    currency = (await request.settings()).currency
    values = {
        name: _read(request, section.options[name].kind, text, currency)
        for name, text in typed.items()
    }
    if section is REWARDS:
        return await change_rewards(request, values)
    return await _save(request, section, partial(section.applied, values=values))


async def _save(request: Request, section: Section, edit: Edit) -> Screen:
    settings, is_saved = await request.casino[Management].edit(request.caller, edit)
    return await checked_screen(request, section, settings, is_saved=is_saved)


def _read(request: Request, kind: kinds.Kind[Any], text: str, currency: str) -> Any:
    """Check what only Discord knows of a value, and have its kind check the rest."""
    match kind:
        case kinds.CHANNEL_TO_POST_IN if text and not may_post(guild_of(request), int(text)):
            raise Refused(cannot_post())
        case kinds.Picked(everyone_is_none=True) if text == str(request.caller.server_id):
            return None  # @everyone has the id of its server.
    return kind.read(text, currency)


async def _show(request: Request, section: str) -> Screen:
    return await checked_screen(request, SECTIONS[section], await request.settings())
