"""What the buttons of a table, and of a waiting bet, can do."""

from bot.ui.button_ids import Action

MOVE = Action("do")
HINT = Action("advice")
BET = Action("bet")
ASK_BET = Action("bet?")
TYPED_BET = Action("typed")
DEAL = Action("deal")  # It bets at a table, from a message that is not that table's.
LOOK = Action("look")
TABLE_DAILY = Action("daily@")
TABLE_TOP_UP = Action("topup@")
NO_TIPS = Action("notips")
KEEP_WAITING = Action("wait")
TAKE_BACK = Action("back")
GO_SOLO = Action("solo")
