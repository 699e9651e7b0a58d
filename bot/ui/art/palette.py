"""The colours that all pictures share."""

WHITE = "#ffffff"
PAPER = "#fffdf8"
INK = "#15181d"
CARD_EDGE = "#7d838c"
CARD_BACK = "#8f1d2f"

FELT_LIGHT = "#17805a"
FELT_DARK = "#0a4633"
NIGHT = "#0a2c22"
NIGHT_LINE = "#21483b"
MIST = "#b7d6c8"
RAIL = "#2b1a12"
BRASS = "#b08d45"

GOLD = "#f6cd61"
OLD_GOLD = "#d39a1c"
SILVER = "#d5dde0"
GAIN = "#7cf0a9"
LOSS = "#ffa79c"
ALARM = "#c22f35"

SUITS = {"♠": INK, "♥": "#d81e2c", "♦": "#1463d8", "♣": "#0c8238"}


def net_colour(net: int) -> str:
    return GAIN if net > 0 else LOSS if net < 0 else WHITE
