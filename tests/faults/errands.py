"""The rare ways in which chips move. Each takes a few steps, which chance would seldom make."""

from itertools import cycle

from aiohttp import web

from tests.faults.crowd import Act
from tests.support.loopback.interactions import COMMAND, Interaction, command_data

_ATTACHMENT = 11  # This is Discord's type for an option that is a file.


async def serve_balances(request):
    """Answer with a file that gives chips to the user whose id is the path."""
    return web.Response(text=f"user_id,balance\n{request.path[1:]},1234\n")


class Errands:
    """Each errand yields its acts for a new player, and ends early if one goes wrong."""

    def __init__(self, crowd, files):
        self._crowd, self._discord, self._manager = crowd, crowd.discord, crowd.manager
        self._files = files
        # A new season would call off the hands and refunds that the witness expects to see paid.
        self._seasons_channel = self._discord.add_channel(self._discord.add_guild())
        self._channel = self._discord.add_channel(crowd.add_shop(self._discord.add_guild()))
        self._errands = cycle(
            [self._top_up, self._season, self._import, self._leave, self._decline, self._refund]
        )
        self._under_way = []
        self._challenges = self._take_challenges()

    def acts(self):
        """Return the next act of each errand, not yet delivered."""
        if len(self._under_way) < 2:
            player = self._discord.add_user(f"Visitor{len(self._discord.users)}")
            self._under_way.append(next(self._errands)(player))
        going_on = {each: act for each in self._under_way if (act := next(each, None))}
        self._under_way = list(going_on)
        acts = [*going_on.values(), next(self._challenges)]
        self._crowd.acts += acts
        return acts

    def _take_challenges(self):
        """This takes many steps, so it runs beside the errands and outlasts what goes wrong."""
        while True:
            player = self._discord.add_user(f"Student{len(self._discord.users)}")
            reply = None
            while not (reply and "Share" in reply.buttons):
                yield (asked := self._type(player, "challenge"))
                if (reply := asked.interaction.reply) and "Hit" in reply.buttons:
                    yield Act("answer", self._discord.press(player, reply, "Hit", deliver=False))

    def _top_up(self, player):
        yield self._type(self._manager, "casino take", player=player, amount="all", reason="Test")
        yield from self._confirm(self._type(player, "blackjack"), "Top up")

    def _season(self, player):
        channel, grant = self._seasons_channel, {"amount": "70", "reason": "Test"}
        yield self._type(self._manager, "casino grant", channel, player=player, **grant)
        asked = self._type(self._manager, "casino season", channel)
        yield from self._confirm(asked, "Start a new season")

    def _import(self, player):
        url, id = str(self._files.make_url(f"/{player.id}")), str(player.id)
        data = command_data("casino import", {"file": id}, self._channel)
        data["options"][0]["options"][0]["type"] = _ATTACHMENT
        file = {"id": id, "filename": "balances.csv", "size": 50, "url": url, "proxy_url": url}
        data["resolved"]["attachments"] = {id: file}
        interaction = Interaction(self._discord, COMMAND, self._manager, self._channel, data)
        self._discord.interactions[interaction.token] = interaction
        yield from self._confirm(Act("casino import", interaction), "Import")

    def _leave(self, player):
        yield self._type(player, "daily")
        yield from self._confirm(self._type(player, "privacy"), "Delete my data", "Delete it all")

    def _decline(self, player):
        offer = self._type(player, "duel", player=self._manager, stake="20")
        yield from self._confirm(offer, "Decline")

    def _refund(self, player):
        guild = self._channel.guild
        guild.left.add(player)  # Discord refuses this buyer's roles.
        role = self._crowd.for_sale[guild][0]
        yield self._type(self._manager, "casino rewards", role=role, price="20")
        yield from self._confirm(self._type(player, "shop"), f"Buy {role.name}")

    def _type(self, who, command, channel=None, /, **options):
        channel = channel or self._channel
        return Act(command, self._discord.slash(who, channel, command, deliver=False, **options))

    def _confirm(self, act, *labels):
        """Yield the act, and then a press of each button on the answer before it."""
        yield act
        for label in labels:
            who, reply = act.interaction.user, act.interaction.reply
            if not (reply and label in reply.buttons):
                return
            act = Act(label, self._discord.press(who, reply, label, deliver=False), reply)
            yield act
