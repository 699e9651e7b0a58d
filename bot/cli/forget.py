"""`blackjack forget`."""

import sys
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import fail, with_casino
from bot.core.discord_ids import LARGEST_ID

if TYPE_CHECKING:
    from bot.core.casino import Casino


def forget(
    user: Annotated[
        int | None, typer.Option(min=1, max=LARGEST_ID, metavar="ID", help="A person's id.")
    ] = None,
    server: Annotated[
        int | None, typer.Option(min=1, max=LARGEST_ID, metavar="ID", help="A server's id.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete what is stored about a person or a server. The bot may be running."""
    asks = not yes and sys.stdin.isatty()
    if user and not server:
        print(with_casino(lambda casino: _forget_user(casino, user, asks), writes=True))
    elif server and not user:
        print(with_casino(lambda casino: _forget_server(casino, server, asks), writes=True))
    else:
        fail("Give either --user ID or --server ID.", 2)


async def _forget_user(casino: "Casino", user_id: int, asks: bool) -> str:
    from bot.features.privacy.service import Privacy, StakesLive
    from bot.features.tournaments.service.entries import StillPlaying
    from bot.hosting.service import Hosting

    accounts = len(await casino[Privacy].servers_of(user_id))
    if not (accounts or await casino[Hosting].has_other_records(user_id)):
        return f"User {user_id} has no account in {casino.database.place}. Nothing was deleted."
    if asks:
        typer.confirm(f"User {user_id} has accounts: {accounts:,}. Delete them?", abort=True)
    try:
        await casino[Privacy].delete(user_id)
    except StakesLive:
        fail(
            f"User {user_id} has chips on a table, so nothing was deleted. Try again when the "
            "running bot has ended that round, which takes a few minutes at most."
        )
    except StillPlaying as playing:
        fail(
            f"User {user_id} is playing in a tournament or a duel, so nothing was deleted. Try "
            "again when the running bot has ended it, by "
            f"{datetime.fromtimestamp(playing.ends_at, UTC):%Y-%m-%d %H:%M} UTC."
        )
    return f"Deleted the data of user {user_id}. Accounts: {accounts:,}. Backups still hold it."


async def _forget_server(casino: "Casino", server_id: int, asks: bool) -> str:
    from bot.hosting.service import Hosting

    players = await casino[Hosting].count_players(server_id)
    if asks:
        typer.confirm(f"Server {server_id} has players: {players:,}. Delete it all?", abort=True)
    if not await casino[Hosting].forget_server(server_id):
        return f"Server {server_id} has no data in {casino.database.place}. Nothing was deleted."
    return f"Deleted the data of server {server_id}. Players: {players:,}. Backups still hold it."
