"""What the screenshots show. Each scene plays in a new server, and gives a message Alice sees."""

from collections.abc import Awaitable, Callable

from bot.features.tables.service.tables import Tables
from bot.ui.button_ids import read_table_id
from domain import Stock
from tests.support.cards import cards
from tests.support.room import Player, Room, Shown

Scene = Callable[[Room], Awaitable[Shown]]

_FRIENDS = ("Chidi", "Dagný", "Emre", "Farah the Magnificent", "Gus")


def _players(room: Room, number: int) -> list[Player]:
    return [room.alice, room.bob, *map(room.add_player, _FRIENDS[: number - 2])]


async def _play(player: Player, table: Shown, *labels: str) -> Shown:
    for label in labels:
        await player.press(table, label)
    return table


async def deal(room: Room) -> Shown:
    return await room.deal("K♠ 9♦ 6♥ 8♣ 5♣")


async def natural(room: Room) -> Shown:
    return await room.deal("A♠ 9♦ K♥ 8♣")


async def bust(room: Room) -> Shown:
    return await _play(room.alice, await room.deal("10♠ Q♦ 3♥ 8♣ 2♦ J♣"), "Hit", "Hit")


async def split(room: Room) -> Shown:
    table = await room.deal("8♠ 6♦ 8♥ K♣ 8♦ 8♣ 3♥ Q♠ 10♥ 5♣ K♦ A♥ 2♣")
    return await _play(room.alice, table, "Split", "Split", "Split", "Double", "Stand")


async def split_result(room: Room) -> Shown:
    return await _play(room.alice, await split(room), "Hit", "Stand")


async def frame(room: Room) -> Shown:
    return await room.alice.tap(await room.deal("10♠ 6♦ K♥ 8♣ K♦"), "Stand")


async def sitting(room: Room) -> Shown:
    table = await room.deal("10 10 10 9  10 10 10 9  A♠ 8♦ 7♥ 6♣ K♦")
    return await _play(room.alice, table, "Stand", "Play again", "Stand", "Play again", "Stand")


async def big_win(room: Room) -> Shown:
    return await _play(room.alice, await room.deal("6♠ 6♦ 5♥ 10♣ 9♦ K♠"), "Double")


async def side_win(room: Room) -> Shown:
    await room.stack("K♠ 9♠ 6♠ 8♣ 5♣")
    return await room.alice.slash("blackjack", bet="100", side="10")


async def hundred_to_one(room: Room) -> Shown:
    await room.stack("10♥ 10♥ 10♥ 8♣", owner=room.alice)
    table = await room.alice.slash("blackjack", bet="100", side="10", solo=True)
    return await _play(room.alice, table, "Stand")


async def side_bets(room: Room) -> Shown:
    alice, bob, chidi = _players(room, 3)
    await _play(alice, await room.deal("10 10 10 10  7♦ 8♣ K♠ 7♦ 7♦ 9♥ 4♥ 10♣ 5♠"), "Stand")
    table = await bob.slash("blackjack", bet="50", side="5")
    for player in (chidi, alice):
        await player.slash("blackjack", bet="100", side="10")
    return table


async def tip(room: Room) -> Shown:
    return await _play(room.alice, await room.deal("10♠ 6♦ 6♥ 10♣ 9♦"), "Hit")


async def broke(room: Room) -> Shown:
    return await _play(room.alice, await room.deal("10♠ 10♦ 8♥ 10♣", bet="all"), "Stand")


async def even_money(room: Room) -> Shown:
    return await room.deal("A♠ A♦ K♥ 8♣")


async def insurance(room: Room) -> Shown:
    return await room.deal("10♠ A♦ 9♥ 8♣")


async def betting(room: Room) -> Shown:
    alice, bob, chidi = _players(room, 3)
    await _play(alice, await room.deal("10 10 10 10"), "Stand")
    table = await bob.slash("blackjack", bet="250")
    await chidi.slash("blackjack", bet="50")
    return table


async def friends(room: Room) -> Shown:
    players = _players(room, 3)
    table = await room.deal_together("Q♥ 6♦ A♠ 6♣ 4♦ 5♠ K♥ 10♦ J♣ 8♠", players)
    await room.bob.press(table, "Double")
    return table


async def _seven(room: Room, players: list[Player]) -> Shown:
    table = await room.deal_together(
        "Q♥ 6♦ A♠ 10♣ 9♥ K♦ 4♠ 7♣ 4♦ 5♠ K♥ 6♥ 9♠ Q♣ 3♦ 9♦ J♣ 8♠ 2♥ 5♣ 10♥ K♠ 8♦ 6♠ Q♦", players
    )
    _, bob, _, dagny, emre, farah, gus = players
    for player, label in ((bob, "Double"), (dagny, "Hit"), (gus, "Hit"), (farah, "Stand")):
        await player.press(table, label)
    return await _play(emre, table, "Split")


async def seven_seats(room: Room) -> Shown:
    return await _seven(room, _players(room, 7))


async def seven_results(room: Room) -> Shown:
    players = _players(room, 7)
    table = await _seven(room, players)
    for player in (players[4], players[4], players[6], room.alice):
        await player.press(table, "Stand")
    return table


async def _an_evening(room: Room, players: list[Player], rounds: int) -> None:
    for number, player in enumerate(players):
        for _ in range(rounds):
            table = await player.slash("blackjack", bet=str(50 + 10 * number), solo=True)
            for label in ("No insurance", "Stand"):
                if label in table.enabled:
                    await player.press(table, label)


async def podium(room: Room) -> Shown:
    win, push, lose = "10♠ 10♦ K♥ 9♣", "10♠ 10♦ 9♥ 9♣", "10♠ 10♦ 6♥ 9♣"
    games = ([win] * 4, [win, push, win, push], [win, lose, win, push], [lose, push, lose, win])
    plan = {"name": "Friday Night", "starts_in": 0, "hands": 4, "fee": "100", "prize": "600"}
    message = await room.manager.slash("casino tournament start", **plan)
    alice, bob, chidi, dagny = _players(room, 4)
    for player, hands in zip((chidi, alice, dagny, bob), games, strict=True):
        table = await player.press(message, "Enter")
        table_id = read_table_id(table.buttons["Deal"]["custom_id"].split(":")[2])
        await room.casino[Tables].stack(table_id, Stock(cards(" ".join(hands)), decks=8))
        for bet in ("×2", "Play again", "Play again", "×2"):
            await _play(player, table, bet, "Stand")
    await room.manager.slash("casino tournament end")
    await room.wait(15)
    return message


async def leaderboard(room: Room) -> Shown:
    await _an_evening(room, _players(room, 6), 3)
    return await room.alice.slash("leaderboard")


async def stats(room: Room) -> Shown:
    await _an_evening(room, [room.alice], 25)
    await room.wait(2)  # for the grades
    return await room.alice.slash("stats")


async def history(room: Room) -> Shown:
    await split_result(room)
    await _an_evening(room, [room.alice], 6)
    return await room.alice.slash("history")


async def hint(room: Room) -> Shown:
    return await room.alice.press(await deal(room), "Hint")


async def home(room: Room) -> Shown:
    await sitting(room)
    return await room.alice.slash("balance")


async def challenge(room: Room) -> Shown:
    return await room.alice.press(await room.alice.slash("challenge"), "Stand")


async def practice(room: Room) -> Shown:
    return await room.alice.slash("practice")


async def guide(room: Room) -> Shown:
    return await room.alice.slash("help")


async def rules(room: Room) -> Shown:
    return await room.alice.slash("rules")


async def refusal(room: Room) -> Shown:
    return await room.alice.slash("blackjack", bet="5000")


TABLES = (
    *(deal, natural, bust, split, split_result, insurance),
    *(frame, sitting, big_win, tip, broke, even_money, hint),
    *(side_win, hundred_to_one, side_bets),
    *(betting, friends, seven_seats, seven_results),
)
OTHERS = (podium, leaderboard, stats, history, home, challenge, practice, guide, rules, refusal)
