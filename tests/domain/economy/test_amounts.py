import pytest

from domain import chips
from domain.chips import format_chips
from domain.economy.amounts import AmountFault, BadAmount, read_amount

READ = {
    50: ["50", " 50 ", "+50", "$50", "50$", "€ 50", "50 chips", "50Chips", "50.0", "50.00"],
    1000: ["1,000", "1 000", "1\u202f000", "1’000", "1k", "1 K", "$1,000.00", "1.000,00"],
    1500: ["1.5K", "1,5k", "1.5k chips"],
    500: [".5k", "0.5k"],
    2_000_000: ["2m", "2,000,000", "2.000.000"],
}
REFUSED = {
    AmountFault.NOT_POSITIVE: ["-5", "−5", "-1k", "0", "0k", "0%", "-50%"],
    AmountFault.NOT_WHOLE: ["10.5", "1.2345k"],
    AmountFault.AMBIGUOUS: ["1.000", "10,00", "1,500k", "1.500k", "1,0000"],
    AmountFault.UNREADABLE: [
        "",
        "-5x",
        "nan",
        "inf",
        "²",
        "1e99",
        "1_000",
        "1 2",
        "1,2,3",
        ".",
        "k",
    ],
    AmountFault.BAD_SHARE: ["101%"],
    AmountFault.TOO_LONG: ["9" * 5000],
}


@pytest.mark.parametrize(("text", "amount"), [(t, n) for n, texts in READ.items() for t in texts])
def test_an_amount_reads_as_people_type_it(text, amount):
    assert read_amount(text) == chips(amount)


@pytest.mark.parametrize(
    ("text", "fault"),
    [(text, fault) for fault, texts in REFUSED.items() for text in texts],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_or_impossible_is_refused_with_the_reason(text, fault):
    with pytest.raises(BadAmount) as raised:
        read_amount(text, wallet=chips(1000))
    assert raised.value.fault is fault


@pytest.mark.parametrize(
    ("text", "amount"),
    [("half", 503), ("25%", 251), ("12.5 %", 125), ("ALL", 1007), ("all in", 1007), ("max", 1007)],
)
def test_a_share_of_the_wallet_rounds_down(text, amount):
    assert read_amount(text, wallet=chips("1007.5")) == chips(amount)


def test_a_share_stops_at_the_limit_but_a_number_is_never_changed():
    table = {"wallet": chips(50_000), "least": chips(10), "most": chips(10_000)}
    assert read_amount("all", **table) == read_amount("half", **table) == chips(10_000)
    assert read_amount("min", **table) == chips(10)
    assert read_amount("20k", **table) == chips(20_000)


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [("50 Gems", "gems", 50), ("50🪙", "🪙", 50), ("5k", "K", 5000), ("500", "0", 500)],
)
def test_the_servers_currency_may_follow_but_never_eats_the_number(text, currency, amount):
    assert read_amount(text, currency=currency) == chips(amount)


def test_chips_are_written_with_a_tenth_only_when_they_have_one():
    assert format_chips(chips("1007.5")) == "1,007.5"
    assert format_chips(chips("1007.5"), grouped=False) == "1007.5"
    assert [format_chips(amount, signed=True) for amount in (-5, 0, 10)] == ["-0.5", "0", "+1"]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *(
            (text, 100)
            for text in ["１００", "١٠٠", "۱۰۰", "१००", "๑๐๐", "\u200f100", "₹100", "100￥"]
        ),
        *(
            (text, 1000)
            for text in ["1к", "1К", "１ｋ", "１，０００", "١٬٠٠٠", "1千", "٥٠٪", "５０％"]
        ),
        ("١٫٥k", 1500),
        ("ａｌｌ", 2000),
        ("2万", 20_000),
        ("1,00,000", 100_000),
    ],
)
def test_any_keyboard_can_type_an_amount(text, amount):
    assert read_amount(text, wallet=chips(2000)) == chips(amount)


@pytest.mark.parametrize(
    "text", ["5²", "½", "①", "1₀", "－５", "(500)", "half (x)", "half (5) (5)"]
)
def test_what_only_looks_like_an_amount_is_refused(text):
    with pytest.raises(BadAmount):
        read_amount(text, wallet=chips(2000))


@pytest.mark.parametrize("currency", ["M$", "R$", "k€", "B chips", "M", "к", "%", "n", "💎", "7up"])
def test_an_amount_reads_back_as_the_bot_writes_it_in_any_currency(currency):
    assert read_amount(f"500 {currency}", currency=currency) == chips(500)
    assert read_amount(f"2k {currency}", currency=currency) == chips(2000)
    assert read_amount("min", least=chips(10), currency=currency) == chips(10)


@pytest.mark.parametrize("text", ["R$50", "r$ 50", "50R$"])
def test_the_currency_may_come_first_or_touch_the_number(text):
    assert read_amount(text, currency="R$") == chips(50)


@pytest.mark.parametrize(("wallet", "amount"), [(2000, 1000), (9000, 1000), (600, 300)])
def test_a_suggestion_never_comes_to_more_than_it_showed(wallet, amount):
    assert read_amount("half (1,000)", wallet=chips(wallet)) == chips(amount)
