from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.core.refusal import Refused
from bot.features.tournaments.screens.managing import suggestion
from bot.features.tournaments.service.start_times import read_start, starts_like
from bot.locales import language_of
from bot.ui.i18n import using
from domain.economy.server_settings import ServerSettings

BERLIN = ServerSettings(timezone=ZoneInfo("Europe/Berlin"))
NOW = datetime(2027, 3, 25, 19, 0, 30, tzinfo=BERLIN.timezone).timestamp()  # It is a Thursday.


def local(time):
    return f"{datetime.fromtimestamp(time, BERLIN.timezone):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en-US", "20:00", "03-25 20:00"),
        ("en-US", "19:00", "03-25 19:00"),
        ("en-US", "8:00", "03-26 08:00"),
        ("en-US", "12am", "03-26 00:00"),
        ("en-US", "12:30 PM", "03-26 12:30"),
        ("en-US", "Friday 8pm", "03-26 20:00"),
        ("en-US", "fri, at 8.30pm", "03-26 20:30"),
        ("en-US", "Thursday 18:00", "04-01 18:00"),  # The clocks change in between.
        ("en-US", "2027-04-09 20:00", "04-09 20:00"),
        ("en-US", "Sunday 2:30", "03-28 03:30"),  # That night has no 2:30.
        ("de", "Fr. um 20 Uhr", "03-26 20:00"),
        ("de", "Do 20:00", "03-25 20:00"),
        ("de", "Friday 8pm", "03-26 20:00"),
        ("es-ES", "do 20:00", "03-28 20:00"),
        ("es-ES", "sabado a las 21", "03-27 21:00"),
        ("fr", "vendredi à 20h30", "03-26 20:30"),
        ("pt-BR", "sexta-feira às 20h", "03-26 20:00"),
        ("ru", "пт в 20:00", "03-26 20:00"),
    ],
)
def test_a_time_is_read_in_the_servers_zone_and_so_is_its_suggestion(language, typed, meant):
    with using(language_of(language)):
        start = read_start(typed, BERLIN, NOW)
        assert local(start) == meant
        assert [read_start(each, BERLIN, NOW) for each in suggestion(start, BERLIN)] == [start] * 2


@pytest.mark.parametrize(
    "typed",
    ["8", "Friday", "25:00", "20:61", "13pm", "0am", "soon 20:00", "s 20:00", "2027-02-30 20:00"],
)
def test_an_unclear_time_is_refused_with_examples(typed):
    with pytest.raises(Refused, match="Try 20:00, Friday 8pm or 2027-03-26 20:00"):
        read_start(typed, BERLIN, NOW)


@pytest.mark.parametrize("day", ["2027-03-24", "2028-04-01", "0001-01-01", "9999-12-31"])
def test_a_time_that_is_past_or_far_off_is_refused_with_the_servers_own(day):
    with pytest.raises(Refused, match=r"It is now 2027-03-25 19:00 \(Berlin\)"):
        read_start(f"{day} 20:00", BERLIN, NOW)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["03-25 20:00", "03-26 20:00"]),
        ("sat", ["03-27 20:00"]),
        ("sat 8", ["03-27 08:00", "03-27 20:00"]),
        ("sat 8p", ["03-27 20:00"]),
        ("sat 21:", ["03-27 21:00"]),
        ("nonsense", []),
    ],
)
def test_a_half_typed_time_is_completed(typed, offered):
    assert list(map(local, starts_like(typed, BERLIN, NOW))) == offered
