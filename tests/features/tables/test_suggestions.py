import pytest

from bot.features.economy.service.economy import Balance
from bot.features.tables.screens.suggestions import bet_suggestions
from domain import chips
from domain.chips import format_chips
from domain.economy.amounts import read_amount
from domain.economy.server_settings import ServerSettings


@pytest.mark.parametrize("typed", ["", "5", "５", "h", "1к", "half (9)", "50 chips"])
def test_each_label_and_value_stakes_what_was_shown_though_the_wallet_has_grown(typed):
    suggestions = bet_suggestions(typed, Balance(ServerSettings(), None, chips(4000), None))
    assert suggestions
    for label, value in suggestions:
        for sent in (label, value):
            amount = format_chips(read_amount(sent, wallet=chips(9000), least=chips(10)))
            assert label == amount or label.endswith(f" ({amount})")
