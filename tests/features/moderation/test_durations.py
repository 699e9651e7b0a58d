import pytest

from bot.core.refusal import Refused
from bot.features.moderation.durations import read_duration
from bot.locales import language_of
from bot.ui.i18n import using
from domain.economy.accounts import DAY, HOUR


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("30m", 1800),
        (" 12  Hours ", 12 * HOUR),
        ("1d12h", 36 * HOUR),
        ("1 week and 2 days", 9 * DAY),
        ("1.5h", 5400),
        ("1mo", 30 * DAY),
        ("30MIN", 1800),
        ("1 Month", 30 * DAY),
        ("10y", 3650 * DAY),
        ("", None),
        (" Forever ", None),
    ],
)
def test_a_length_of_time_reads_as_typed(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize("text", ["7", "0d", "-1d", "1d 5", "soon", "3 moons", "11y", "1,5h"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refused, match="as a length of time"):
        read_duration(text)


@pytest.mark.parametrize("text", ["1M", "1 M", "1d 1M", "1 m.", "30м"])
@pytest.mark.parametrize("code", ["en-US", "de", "ru"])
def test_a_letter_that_could_be_minutes_or_months_is_refused(text, code):
    with using(language_of(code)), pytest.raises(Refused):
        read_duration(text)
