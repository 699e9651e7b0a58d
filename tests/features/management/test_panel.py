"""The panel, as a manager taps through it."""

from dataclasses import fields

import discord
import pytest

from bot.features.management.screens.panel import Page, form_of, section_screen
from bot.features.management.settings.kinds import Number
from bot.features.management.settings.sections import GAME, SECTIONS
from bot.locales import language_of
from bot.ui.i18n import using
from domain.chips import chips
from domain.economy.rewards import Offer, Title
from domain.economy.server_settings import NO_CHANNEL, ServerSettings
from domain.rules import ALLOWED
from tests.support.players import ALICE, by
from tests.support.room import Shown, as_opened
from tests.support.settings import set_settings
from tests.support.steps import open_log


async def opened(manager, section):
    panel = await manager.slash("casino setup")
    await manager.choose(panel, section)
    return panel


@pytest.fixture
def settings(room):
    return lambda: room.casino.settings(room.guild.id)


@pytest.fixture
def roles(room):
    """Two roles that are below both the bot's and the owner's."""
    return [room.guild.create_role(name) for name in ("VIP", "Crown")]


@pytest.fixture
def owner(room, roles):
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    role = room.guild.create_role("Owner", permissions=allowed)
    room.env.backend.edit_role(room.guild.id, role.id, {"position": 50})
    return room.add_player("Owner", roles=[role])


def test_each_stored_setting_is_declared_and_has_the_games_own_bounds():
    declared = {each.field or each.name for s in SECTIONS.values() for each in s.settings}
    stored = {field.name for field in fields(ServerSettings)} | ALLOWED.keys()
    assert stored - declared == {"rules", "rewards", "season"}
    for name, allowed in ALLOWED.items():
        kind = GAME.options[name].kind
        offered = range(kind.least, kind.most + 1) if isinstance(kind, Number) else kind.choices
        assert list(offered) == list(allowed)


@pytest.mark.parametrize("code", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
def test_each_form_fits_discords_limits_in_each_language(code):
    with using(language_of(code)):
        for section in SECTIONS.values():
            page = Page(section, ServerSettings(), {})
            assert section_screen(page, []).fits
            for form in (form_of(page, each) for each in section.options.values() if each.form):
                assert len(form.title) <= 45 and len(form.fields) <= 5 and len(form.id) <= 100
                assert all(len(each.label) <= 45 and len(each.note) <= 100 for each in form.fields)


async def test_each_form_that_is_sent_back_untouched_changes_nothing(room, settings):
    await room.manager.slash("casino economy", timezone="São Paulo", currency="🪙", daily="0")
    before = await settings()
    for section, labels in (
        ("Game", ["Limits…", "Dealing…", "Moves…"]),
        ("Economy", ["Amounts…", "Currency and time…"]),
        ("Access", ["Newcomers…"]),
        ("Rewards", ["Roles for winners…"]),
    ):
        panel = await opened(room.manager, section)
        for label in labels:
            answer = await room.manager.fill_in(panel, label)
            assert answer.id == panel.id and "Saved" not in panel.text
    assert await settings() == before


async def test_forms_switches_and_menus_change_settings_and_the_log_names_them(room, settings):
    manager, read_log = room.manager, await open_log(room)
    panel = await opened(manager, "Game")
    assert panel.is_private
    await manager.fill_in(panel, "Limits…", min_bet="20k", max_bet="50k")
    assert "Minimum bet: **20,000 chips**" in panel.text
    assert "⚠️ A new player can't play" in panel.text
    await room.restart()
    await manager.fill_in(panel, "Moves…", das=["off"], double=["9-11"])
    await manager.press(panel, "✓ Hints")
    assert "✕ Hints" in panel.buttons
    await manager.choose(panel, "Look and language")
    await manager.choose(panel, "Cards: picture")
    after = await settings()
    assert (after.rules.das, after.rules.double, after.hints) == (False, "9-11", False)
    assert [line.partition("settings. ")[2].partition(" (")[0] for line in await read_log()][
        1:
    ] == [
        "Minimum bet: **20,000 chips** · Maximum bet: **50,000 chips**",
        "Hands that may double: **9-11** · Double after a split: **off**",
        "Hints: **off**",
        "Cards: **picture**",
    ]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"turn_seconds": "5", "min_bet": "20"}, "from 15 to 300"),
        ({"turn_seconds": "²"}, "from 15 to 300"),
        ({"min_bet": "half"}, "can't be “half”"),
        ({"min_bet": "20k"}, "above the maximum"),
    ],
)
async def test_a_bad_form_changes_nothing(room, settings, values, cause):
    panel = await opened(room.manager, "Game")
    assert cause in (await room.manager.fill_in(panel, "Limits…", **values)).text
    assert await settings() == ServerSettings()


async def test_pickers_set_and_clear_channels_and_roles(room, settings, roles):
    manager, lounge = room.manager, room.guild.create_text_channel("lounge")
    panel = await opened(manager, "Channels")
    await manager.pick(panel, "Where to play", lounge, room.channel)
    assert (await settings()).channels == (lounge.id, room.channel.id)
    await manager.pick(panel, "Where to play")
    assert "any channel" in panel.text
    await manager.choose(panel, "Access")
    await manager.pick(panel, "Role needed to play", roles[0])
    assert "is for members with" in (await room.alice.slash("daily")).text
    await room.bot.get_guild(room.guild.id).get_role(roles[0].id).delete()
    assert "the role needed was deleted" in (await manager.slash("casino access")).text
    await manager.pick(await opened(manager, "Access"), "Role needed to play")
    assert await settings() == ServerSettings()


async def test_channels_beyond_the_pickers_room_stay_allowed(room, settings):
    listed = [room.guild.create_text_channel(f"room-{number}").id for number in range(27)]
    await set_settings(room.casino, by(ALICE, server=room.guild.id), channels=tuple(listed))
    await room.manager.pick(await opened(room.manager, "Channels"), "Where to play", room.channel)
    assert (await settings()).channels == (*listed[25:], room.channel.id)


async def test_an_old_picker_keeps_what_another_manager_changed_since(room, settings, owner):
    unticked, removed, added = map(room.guild.create_text_channel, ("one", "two", "three"))
    for channel in (unticked, removed):
        await owner.slash("casino channels", add=channel)
    panel = await opened(room.manager, "Channels")
    await owner.slash("casino channels", add=added, remove=removed)
    await room.manager.pick(panel, "Where to play", removed, room.channel)
    assert (await settings()).channels == (added.id, room.channel.id)
    assert f"<#{added.id}>" in panel.text


async def test_a_picked_channel_reopens_a_casino_whose_last_one_was_deleted(room, settings):
    await set_settings(room.casino, by(ALICE, server=room.guild.id), channels=(NO_CHANNEL,))
    await room.manager.pick(await opened(room.manager, "Channels"), "Where to play", room.channel)
    assert (await settings()).channels == (room.channel.id,)


async def test_a_channel_that_is_closed_to_the_bot_is_refused_or_warned_of(room, settings):
    closed = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = room.guild.create_text_channel("closed", overwrites=closed)
    panel = await opened(room.manager, "Log")
    refusal = await room.manager.pick(panel, "Log of gifts and the staff's actions", channel)
    assert "I may not post there" in refusal.text and not (await settings()).log_channel
    await room.manager.choose(panel, "Channels")
    await room.manager.pick(panel, "Where to play", channel)
    assert f"⚠️ I may not post in <#{channel.id}>" in panel.text


async def test_rewards_are_added_and_removed_by_taps(room, settings, roles, owner):
    (vip, crown), panel = roles, await opened(owner, "Rewards")
    await owner.fill_in(panel, "Sell a role…", role=[vip], price="5k", days="7")
    await owner.fill_in(panel, "Roles for winners…", week_role=[crown])
    rewards = (await settings()).rewards
    assert rewards.offers == (Offer(vip.id, chips(5000), 7),)
    assert rewards.titles == ((Title.WEEK, crown.id),)
    warned = await owner.slash("casino access", role=vip)
    assert "is for sale, but nobody can buy it" in warned.text
    others = await opened(room.manager, "Rewards")
    refusal = await room.manager.fill_in(others, "Sell a role…", role=[vip], price="1")
    assert "you need the Manage Roles" in refusal.text
    await owner.fill_in(panel, "Roles for winners…", week_role=[])
    await owner.choose(panel, "VIP")
    assert (await settings()).rewards.role_ids == []


async def test_a_deleted_roles_bonus_can_still_be_removed(room, settings, roles):
    panel = await opened(room.manager, "Economy")
    await room.manager.fill_in(panel, "Add a bonus…", bonus_role=[roles[0]], bonus="100")
    assert f"• <@&{roles[0].id}> +100 chips" in panel.text
    await room.bot.get_guild(room.guild.id).get_role(roles[0].id).delete()
    await room.manager.choose(await opened(room.manager, "Economy"), "A deleted role")
    assert (await settings()).bonuses == ()


async def test_each_press_checks_the_permission_again(room, settings, roles):
    manager, actor = room.manager, room.manager.actor
    await manager.slash("casino economy", bonus_role=roles[0], bonus="5")
    before, panels = await settings(), [await manager.slash("help")]
    for section in SECTIONS.values():
        await room.skip(2)
        panels.append(await opened(manager, section.title))
    form = await actor.click(panels[1].handle, label="Limits…")
    room.env.backend.remove_member_role(room.guild.id, manager.id, room.guild.roles["Staff"].id)

    answers = [await actor.submit_modal(form, as_opened(form) | {"min_bet": "50"})]
    answers.append(await actor.click(panels[0].handle, label="Set up"))
    for panel in panels[1:]:
        for part in (part for part in panel.parts if "custom_id" in part):
            await room.skip(2)
            id = part["custom_id"]
            if "label" in part:
                answers.append(await actor.click(panel.handle, custom_id=id))
            else:
                picked = (
                    roles[0]
                    if part["type"] == discord.ComponentType.role_select.value
                    else room.channel
                )
                value = part["options"][0]["value"] if "options" in part else picked
                answers.append(await actor.select(panel.handle, [value], custom_id=id))
    assert len(answers) > 25
    assert all("needs the Manage Server" in Shown(each.response).text for each in answers)
    assert await settings() == before


async def test_a_form_keeps_what_another_manager_changed_while_it_was_open(room, settings, owner):
    actor, panel = room.manager.actor, await opened(room.manager, "Game")
    form = await actor.click(panel.handle, label="Limits…")
    await owner.slash("casino rules", max_bet="500")
    await actor.submit_modal(form, as_opened(form) | {"min_bet": "45"})
    after = await settings()
    assert (after.min_bet, after.max_bet) == (chips(45), chips(500))
