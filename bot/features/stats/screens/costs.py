"""What a mistake costs, in the server's currency."""

from bot.ui.text import money


def cost_in(currency: str, tenths: float) -> str:
    """A cost is an average, so it can be smaller than any amount."""
    return money(round(tenths), currency) if tenths > 0.5 else f"<{money(1, currency)}"
