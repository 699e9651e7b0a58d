"""Booking a tournament, and calling its players."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.core.caller import Person
from bot.core.casino import Casino
from bot.core.refusal import Refused
from bot.features.tournaments.screens.calls import call_screen
from bot.features.tournaments.service.tournaments import Tournaments
from domain.economy.accounts import DAY, HOUR
from domain.tournament import Stage
from storage import server_settings
from tests.features.tournaments.test_service import CAROL, live, start
from tests.support.loopback.errors import Fault
from tests.support.loopback.in_process import running
from tests.support.players import ALICE, by


class Club:
    """A server whose bot can be stopped and started."""

    def __init__(self, discord, casino, channel):
        self.discord, self.casino, self.channel = discord, casino, channel
        self.manager = discord.add_user("Manager", manage_guild=True)
        self.role = discord.add_role(channel.guild, "Players", 1, mentionable=True)
        self.pings = []  # It has whom each post would notify, also if Discord drops it as a repeat.
        discord.on_call = self._note

    def _note(self, method, path, body):
        allowed = (method == "POST" and (body.get("data") or body).get("allowed_mentions")) or {}
        assert not allowed.get("parse")
        if ids := [*allowed.get("roles", ()), *allowed.get("users", ())]:
            self.pings.append(ids)

    @asynccontextmanager
    async def up(self):
        async with running(self.discord, Casino(self.casino.database, self.casino.clock)) as bot:
            self.bot = bot
            yield bot

    async def set(self, **values):
        def change(unit):
            before = server_settings.get(unit, self.channel.guild_id)
            unit.put(server_settings.ref(self.channel.guild_id), replace(before, **values))

        await self.casino.database.write_exclusively(change)

    async def type(self, command, who=None, channel=None, **options):
        who, channel = who or self.manager, channel or self.channel
        return await self.answer(self.discord.slash(who, channel, command, **options))

    async def book(self, **options):
        return await self.type("casino tournament start", **options)

    async def answer(self, interaction):
        reply = await interaction.result()
        await self.bot.quiet()
        return reply.live

    async def skip_to(self, time):
        self.casino.clock.time = time - 10
        await self.bot.pass_time(10)

    def posts(self, words):
        return [each for each in self.channel.messages if words in each.text]


@pytest.fixture
def club(discord, casino, channel):
    return Club(discord, casino, channel)


def utc(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


async def test_friday_night_keeps_its_hour_and_calls_once_through_summer_time_and_restarts(
    discord, club, clock, alice
):
    bob, clock.time = discord.add_user("Bob"), utc(2026, 3, 25, 12)
    await club.set(timezone=ZoneInfo("Europe/Berlin"))
    async with club.up():
        booking = await club.book(at="Friday 8pm", repeat="weekly", ping=club.role)
    assert f"<t:{utc(2026, 3, 27, 19):.0f}:F>" in booking.text
    assert (booking.buttons, club.pings) == ({}, [])

    for eight_pm in (utc(2026, 3, 27, 19), utc(2026, 4, 3, 18)):
        club.pings.clear()
        async with club.up() as bot:
            await club.skip_to(eight_pm - 1801)
            assert club.pings == []
            await bot.pass_time(2)
            for player, words in ((alice, "The biggest stack wins"), (bob, "Entries are open")):
                await club.answer(discord.press(player, club.posts(words)[-1], "Enter"))
        async with club.up() as bot:
            await club.skip_to(eight_pm - 1)
            assert club.pings == [[club.role.id]]
            await bot.pass_time(6)
        async with club.up() as bot:
            await bot.pass_time(30)
            assert club.pings == [[club.role.id], [alice.id, bob.id]]
            call = club.posts("has begun!")[-1]
            assert f"<@{alice.id}> and <@{bob.id}>" in call.text
            table = await club.answer(discord.press(alice, call, "Open my table"))
            assert table.ephemeral
            assert "Deal" in table.buttons
            await club.type("casino tournament end")
            await bot.pass_time(5)


@pytest.mark.parametrize(("has_arrived", "downtime"), [(True, 10), (True, HOUR), (False, 10)])
async def test_a_call_whose_answer_was_lost_before_a_restart_is_made_once(
    discord, club, clock, alice, has_arrived, downtime
):
    async with club.up() as bot:
        invitation = await club.book(starts_in=1)
        await club.answer(discord.press(alice, invitation, "Enter"))
        lost = Fault(status=503, after=has_arrived)
        discord.fault = lambda method, _: lost if method == "POST" else None
        await bot.pass_time(61)
        assert len(club.posts("has begun!")) == has_arrived
    discord.fault = lambda *_: None
    clock.time += downtime
    if downtime > 300:
        club.channel.by_nonce.clear()  # Discord remembers a nonce for a few minutes.
    async with club.up() as bot:
        await bot.pass_time(30)
    assert len(club.posts("has begun!")) == 1


async def test_a_tournament_that_begins_at_once_calls_its_role_and_takes_no_fee_unseen(
    discord, club, alice
):
    async with club.up() as bot:
        message = await club.book(starts_in=0, fee="100", ping=club.role)
        await club.answer(discord.press(alice, message, "Enter"))
        await bot.pass_time(30)
        assert club.pings == [[club.role.id]]
        (call,) = club.posts("has begun!")
        shown = await club.answer(discord.press(club.manager, call, "Open my table"))
        assert "It costs 100 chips" in shown.text
        await club.type("casino tournament cancel")


async def test_the_start_mentions_a_hundred_entrants_and_counts_the_others(casino):
    people = [Person(10**18 + number, f"P{number}") for number in range(103)]
    game = await start(casino, *people, starts_in=1, fee="0")
    await game.wait(60)
    await game.enter(ALICE)
    call = call_screen(await game.board())
    assert call.mentions == tuple(each.id for each in people[:100])
    assert call.parts[0].endswith("and 3 others")
    assert call.fits


async def test_a_duel_pings_its_rival_once_and_its_challenger_when_it_is_accepted(
    discord, club, alice
):
    bob = discord.add_user("Bob")
    async with club.up() as bot:
        first = await club.type("duel", alice, player=bob, stake="10")
        await club.answer(discord.press(alice, first, "Decline"))
        assert "The offer was taken back." in first.text
        (await club.type("duel", alice, player=bob, stake="10")).delete()
    club.casino.clock.time += 30
    async with club.up() as bot:
        await bot.pass_time(10)
        await club.answer(discord.press(bob, club.posts("challenges")[-1], "Accept"))
        await bot.pass_time(20)
        assert club.pings == [[bob.id], [alice.id]]
        (call,) = club.posts("Your duel was accepted!")
        assert "Deal" in (await club.answer(discord.press(alice, call, "Open my table"))).buttons
        refusal = await club.answer(discord.press(club.manager, call, "Open my table"))
        assert "for another player" in refusal.text


@pytest.mark.parametrize(
    ("manager_may", "bot_may"), [(False, True), (True, False), (True, True)], ids=str
)
async def test_a_role_that_is_not_open_to_mentions_needs_the_permission_of_both(
    discord, club, manager_may, bot_may
):
    role = discord.add_role(club.channel.guild, "Staff", 1)
    manager = discord.add_user("Owner", manage_guild=True, mention_everyone=manager_may)
    command = discord.slash(
        manager, club.channel, "casino tournament start", deliver=False, ping=role
    )
    command.allow_bot(mention_everyone=bot_may)
    async with club.up():
        answer = await club.answer(command.deliver())
    assert ("must both be allowed" in answer.text) != (manager_may and bot_may)


async def test_suggestions_say_how_a_time_was_read(discord, club):
    await club.set(timezone=ZoneInfo("America/New_York"))
    club.manager.locale = "de"
    async with club.up():
        typing = discord.autocomplete(
            club.manager, club.channel, "casino tournament start", at="freitag 8pm"
        )
        (choice,) = (await typing).choices
        assert choice["name"] == "2026-01-02 20:00 · Freitag 20:00 (New York)"
        assert f"<t:{utc(2026, 1, 3, 1):.0f}:F>" in (await club.book(at=choice["name"])).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"at": "20:00", "starts_in": 5}, "not both"),
        ({"at": "whenever"}, "Try 20:00"),
        ({"fee": "-5"}, "Use a whole number"),
    ],
)
async def test_a_refusal_names_a_way_out_that_works(club, options, words):
    async with club.up():
        refusal = await club.book(**options)
    assert words in refusal.text
    assert "half" not in refusal.text


@pytest.mark.parametrize("has_log", [True, False])
@pytest.mark.parametrize("is_deleted", [True, False])
async def test_a_repeat_that_has_lost_its_channel_stops_and_the_staff_are_told(
    discord, club, clock, is_deleted, has_log
):
    guild = club.channel.guild
    staff = discord.add_channel(guild)
    if has_log:
        await club.set(log_channel=staff.id)
    else:
        guild.system_channel = staff
    async with club.up() as bot:
        await club.book(at="20:00", repeat="daily")
        if is_deleted:
            discord.delete_channel(club.channel)
        else:
            discord.deny(club.channel, "send_messages")
        for _ in range(2):
            await club.skip_to(clock.time + 19.6 * HOUR)
            await bot.pass_time(20)
        told = f"I could not post in <#{club.channel.id}>"
        assert sum(each.text.count(told) for each in staff.messages) == 1
        assert "No tournament is on" in (await club.type("tournament", channel=staff)).text


async def test_a_manager_chooses_which_of_several_bookings_to_call_off(discord, club, alice):
    async with club.up() as bot:
        await club.book(name="Weekly", at="Friday 8pm", repeat="weekly")
        slip = await club.book(name="Slip", at="Saturday 8pm")
        menu = await club.type("casino tournament cancel")
        assert list(menu.choices) == ["Weekly", "Slip"]
        assert "Manage Server" in (await club.answer(discord.choose(alice, menu, "Weekly"))).text
        await club.answer(discord.choose(club.manager, menu, "Slip"))
        await bot.pass_time(5)
        assert "It was called off." in slip.text
        assert "Weekly" in (await club.type("tournament", alice)).text


async def test_calling_one_off_names_it_and_offers_those_that_are_still_booked(discord, club):
    async with club.up():
        await club.book(name="Weekly", at="Friday 8pm", repeat="weekly")
        await club.book(name="Lunch")
        answer = await club.type("casino tournament cancel")
        assert "### Lunch" in answer.text and list(answer.choices) == ["Weekly"]
        await club.answer(discord.choose(club.manager, answer, "Weekly"))
        assert "### Weekly" in answer.text and not answer.choices


async def test_a_booking_blocks_nothing_and_waits_for_a_tournament_that_is_still_on(casino, clock):
    booked = await start(casino, starts_in=60)
    await start(casino, minutes=40)
    await start(casino, starts_in=2940)
    waiting = await booked.wait(1800)
    assert (waiting.stage, waiting.due) == (Stage.SCHEDULED, clock.time + 5)
    await casino[Tournaments].end(by(CAROL))
    assert (await booked.wait(5)).stage is Stage.OPEN


async def test_a_repeat_that_would_open_during_another_tournament_is_skipped(casino, clock):
    repeat, first = await start(casino, starts_in=60, repeat_days=1), clock.time + HOUR
    await start(casino, minutes=40)
    assert (await repeat.wait(1800)).starts_at == first + DAY


@pytest.mark.parametrize("repeat_days", [7, 0])
async def test_a_daily_repeat_gives_way_to_a_rarer_booking(casino, clock, repeat_days):
    rare = await start(casino, starts_in=24 * 60 + 70, repeat_days=repeat_days)
    daily, first = await start(casino, starts_in=60, repeat_days=1), clock.time + HOUR
    assert (await daily.wait(2 * HOUR, down=True)).starts_at == first + DAY
    assert (await daily.wait(DAY - HOUR - 1800)).starts_at == first + 2 * DAY
    assert (await rare.wait(600)).stage is Stage.OPEN


async def test_a_booking_that_was_missed_is_not_held_later(casino):
    booked = await start(casino, at="20:00")
    assert (await booked.wait(DAY, down=True)).stage is Stage.CANCELLED


async def test_bookings_must_not_clash_and_are_bounded(casino):
    for hour in range(10, 15):
        await start(casino, at=f"{hour}:00")
    for at, words in (("9:15", "too close"), ("14:45", "too close"), ("20:00", "No more")):
        with pytest.raises(Refused, match=words):
            await start(casino, at=at)
    await start(casino)
    assert len(await live(casino)) == 6
