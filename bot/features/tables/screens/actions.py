"""What the buttons of a table, and of a waiting bet, can do."""

from bot.ui.button_ids import Action

MOVE = Action("do")
HINT = Action("advice")
BET = Action("bet")
ASK_BET = Action("bet?")
TYPED_BET = Action("typed")
REJOIN = Action("rejoin")
FIRST_BET = Action("first")
KEEP_WAITING = Action("wait")
TAKE_BACK = Action("back")
GO_SOLO = Action("solo")
