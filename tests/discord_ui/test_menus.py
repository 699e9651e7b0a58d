from bot.discord_ui.command_links import CommandLinks
from bot.discord_ui.layout import to_send
from bot.discord_ui.router import handles
from bot.ui.button_ids import Action
from bot.ui.screen import Button, Choice, Menu, Screen
from tests.support.loopback import components

FRUIT = Action("fruit")


def basket(chosen=()):
    choices = [Choice(name.title(), name, is_chosen=name in chosen) for name in ("fig", "plum")]
    return Screen(["Pick"], [Menu(FRUIT.id(7), choices, most=2), [Button("Eat", "eat")]])


async def test_a_menus_handler_gets_its_arguments_and_the_chosen_values(room):
    got = []

    @handles(FRUIT, in_place=True)
    async def pick(request, number: int):
        got.append((number, request.chosen))
        return basket(request.chosen)

    await room.bot.get_channel(room.channel.id).send(**to_send(basket(), CommandLinks()))
    (message,) = room.posts()
    assert message.chosen == []
    await room.alice.choose(message, "Fig", "Plum")
    assert got == [(7, ["fig", "plum"])]
    assert message.chosen == ["Fig", "Plum"]


async def test_a_menu_has_a_row_to_itself():
    (container,) = to_send(basket(), CommandLinks())["view"].to_components()
    rows = [[each["type"] for each in row["components"]] for row in container["components"][1:]]
    assert rows == [[components.MENU], [components.BUTTON]]
