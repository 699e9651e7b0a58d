"""`/rules`, and the buttons that turn tips off and on."""

from functools import partial

from bot.discord_ui.app import App
from bot.discord_ui.commands import command
from bot.discord_ui.reply import send_with
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.coach.screens.rules import draw_strategy, rules_screen
from bot.features.coach.screens.tips import (
    TIPS_OFF,
    TIPS_ON,
    tips_off_screen,
    tips_on_screen,
)
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.tips import Tips
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@command(N_("See this server's rules, your odds and the best moves"))
async def rules(request: Request) -> None:
    settings = await request.settings()
    strategy = await request.casino[Coach].strategy(settings.rules, request.caller.queue_owner)
    chart = await request.draw(partial(draw_strategy, strategy.chart))
    await send_with(
        chart, lambda shown: rules_screen(settings, strategy, shown), request.reply.private
    )


@handles(TIPS_OFF, in_place=True)
async def turn_tips_off(request: Request) -> Screen:
    await request.casino[Tips].switch(request.caller.person.id, off=True)
    return tips_off_screen()


@handles(TIPS_ON, in_place=True)
async def turn_tips_on(request: Request) -> Screen:
    await request.casino[Tips].switch(request.caller.person.id, off=False)
    return tips_on_screen()


def setup(app: App) -> None:
    app.loops.append(partial(app.casino[Coach].keep_grading, app.shards))
