"""The subcommands, and the one place where a failure becomes a message.

Each subcommand imports what it needs when it runs, so that none pays for the others.
"""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import __version__
from bot.cli import database, exports, forget, imports, odds, play, serve, simulate, verify
from bot.cli.common import BAD_SETTINGS, fail
from bot.settings import BadSettings, read_settings
from domain.errors import Refusal
from storage.db.errors import DatabaseProblem, WrongDatabase


class _Explaining(TyperGroup):
    def invoke(self, context: Any) -> Any:
        try:
            return super().invoke(context)
        except Refusal as refusal:
            from bot.terminal.console import plain
            from bot.ui.refusals import explain

            fail(plain(explain(refusal)))
        except BadSettings as problem:
            fail(str(problem), BAD_SETTINGS)
        except DatabaseProblem as problem:
            place = f" at {problem.place}" if problem.place else ""
            status = BAD_SETTINGS if isinstance(problem, WrongDatabase) else 1
            fail(f"Cannot use the database{place}: {problem}", status)
        except OSError as error:
            if not error.filename:
                raise
            fail(f"Cannot use {error.filename}: {error.strerror}. Check that path.")


# Rich's help would show a value, `<bool>`, after each switch.
app = typer.Typer(
    cls=_Explaining, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command("bot")(serve.bot)
app.command()(play.play)
app.command()(serve.demo)
app.command()(database.audit)
app.command()(exports.export)
app.command("import")(imports.import_)
app.command()(database.backup)
app.command()(database.restore)
app.command()(database.copy)
app.command()(forget.forget)
app.command()(verify.verify)
app.command()(odds.odds)
app.command()(simulate.simulate)


@app.callback(invoke_without_command=True)
def blackjack(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Casino blackjack for Discord. With no command, it runs `bot` if it has a token, or `play`."""
    if version:
        print(f"blackjack {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if read_settings().discord_token:
        serve.bot()
        return
    print("To deal on Discord, put DISCORD_TOKEN=... in .env (docs/setup.md). Playing here.")
    play.play()
