"""Players who act at random on what Discord shows them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.support.loopback.interactions import DEFERRED_UPDATE, Interaction
from tests.support.loopback.messages import Message
from tests.support.loopback.tables import cards_of, is_entrants_table, round_of
from tests.support.loopback.world import Channel, User

BETS = (None, None, "10", "15", "50", "10%", "half", "all")
SIDE_BETS = ("", "", "", "1", "5", "10", "max")
MOVES = {"Hit": 4, "Stand": 4, "Double": 1, "Split": 6, "Surrender": 0.5}
MOVES |= {"Insurance": 2, "No insurance": 2}
MOVES |= {"Even money": 2, "Insurance / Even money": 2, "No thanks": 2}
_NEVER_PRESSED = ("Hint", "Take a break", "Delete my data")
_RECENT_MESSAGES = 5
_ENTRANTS_CHOICES = MOVES | {"Enter": 1, "Deal": 4, "Play again": 4, "×2": 1}
_MOST_SETBACKS = 4  # An entrant leaves after this many acts in a row that show no table.
_PATIENCE = 40  # After this many acts by others, an entrant stops waiting for an answer.


class Act(NamedTuple):
    what: str  # a command, or a button's label
    interaction: Interaction
    pressed: Message | None = None  # It is as it looked then.

    def __str__(self):
        where = self.pressed.id if self.pressed else self.interaction.channel.id
        return f"{self.what} {self.interaction.id} by {self.interaction.user.name} at {where}"


@dataclass(eq=False)
class _Entrant:
    """A player who means to play a tournament or a duel to its end."""

    user: User
    channel: Channel
    last: Interaction
    acted_at: int  # This counts the crowd's acts.
    table: Message | None = None
    setbacks: int = 0


class Crowd:
    def __init__(self, discord, rng, *, players, servers):
        self.discord = discord
        self.rng = rng
        self.players = {f"P{n}": discord.add_user(f"P{n}") for n in range(players)}
        self.channels = []  # in which people play now
        self.acts = []
        self._direct = discord.add_channel(None)
        self._old_sights = []
        self._forms = []
        self._entrants = []
        self._shops = []
        self.for_sale = {}
        self.manager = discord.add_user("Manager", manage_guild=True)
        self._hoarder = discord.add_user("Hoarder")  # It plays no hand, so a reset calls none off.
        self._resets = []
        for _ in range(servers):
            self.add_server()
        # An open booking blocks other tournaments for half an hour, so it has its own server.
        self._club = discord.add_channel(discord.add_guild())
        self._regulars = discord.add_role(self._club.guild, "Regulars", 1, mentionable=True)

    def add_server(self):
        guild = self.discord.add_guild(shard=len(self.discord.guilds) % self.discord.shard_count)
        self.add_thread(self.add_channel(self.add_shop(guild)))

    def add_shop(self, guild):
        """Make roles that the bot can sell."""
        add_role, staff = self.discord.add_role, (self.manager, self.discord.bot)
        add_role(guild, "Staff", 2, *staff, manage_roles=True)
        self.for_sale[guild] = [add_role(guild, name, 1) for name in ("Gold", "Silver")]
        guild.left.update(list(self.players.values())[1::8])  # Discord refuses their roles.
        return guild

    def add_channel(self, guild):
        self.channels.append(self.discord.add_channel(guild))
        return self.channels[-1]

    def add_thread(self, parent):
        self.channels.append(self.discord.add_channel(parent.guild, parent=parent))

    def act(self):
        """Not yet delivered."""
        rng = self.rng
        channel = rng.choice([*self.channels, self._direct])
        player = rng.choice(list(self.players.values())) if channel.guild else self.players["P0"]
        act = self._fill_in_form() or self._buy() or self._moderate(channel, player)
        act = act or (rng.random() < 0.03 and self._book())
        act = act or (rng.random() < 0.55 and self._play_on())
        act = act or (channel.guild and rng.random() < 0.2 and self._compete(channel, player))
        act = act or (rng.random() < 0.8 and self._press(channel, player))
        act = act or (channel.guild and rng.random() < 0.25 and self._shop(channel, player))
        act = act or self._type(channel, player)
        self.acts.append(act)
        return act

    def ask_much(self, channel):
        """Return a request for slow work, not yet delivered."""
        player = self.rng.choice(list(self.players.values()))
        who, command, options = self.rng.choice(
            [
                (self.manager, "casino export", {"what": "hands"}),
                (self.manager, "casino rules", {"penetration": self.rng.randint(50, 85)}),
                (player, "stats", {}),
                (player, "rules", {}),
                (player, "privacy", {}),
            ]
        )
        interaction = self.discord.slash(who, channel, command, deliver=False, **options)
        self.acts.append(Act(command, interaction))
        return self.acts[-1]

    def _fill_in_form(self):
        for press in self._forms:
            if press.modal:
                self._forms.remove(press)
                texts = self.rng.choice(BETS) or "many", self.rng.choice(SIDE_BETS)
                return Act(
                    "Typed bet", self.discord.submit(press, *texts, deliver=False), press.pressed
                )
        return None

    def _play_on(self):
        """Let an entrant who has had their answer act on it."""
        ready = [
            each
            for each in self._entrants
            if each.last.reply
            or each.last.callback == DEFERRED_UPDATE  # The tap may have been ignored.
            or len(self.acts) > each.acted_at + _PATIENCE
        ]
        if not ready:
            return None
        entrant = ready[0]  # If all took turns, few would reach their last hand.
        channel = entrant.channel
        reply = entrant.last.reply if entrant.last.user is entrant.user else None
        if reply and (is_entrants_table(reply) or "Enter" in reply.buttons):
            entrant.table, entrant.setbacks = reply.live, 0
        else:
            entrant.setbacks += 1
        is_done = reply and "That was your last hand" in reply.text
        if is_done or entrant.setbacks >= _MOST_SETBACKS or channel not in self.channels:
            self._entrants.remove(entrant)
            if is_done and "The results come" in reply.text and self.rng.random() < 0.3:
                return self._command(self.manager, channel, "casino tournament end")
            return None
        table = entrant.table
        labels = [each for each in _ENTRANTS_CHOICES if table and each in table.buttons]
        if labels and entrant.setbacks < 2:
            (label,) = self.rng.choices(labels, [_ENTRANTS_CHOICES[each] for each in labels])
            press = self.discord.press(entrant.user, table, label, deliver=False)
            act = Act(label, press, table.copy())
        else:
            act = self._command(entrant.user, channel, "tournament")
        entrant.last, entrant.acted_at = act.interaction, len(self.acts)
        return act

    def _compete(self, channel, player):
        """Accept a duel if one is on offer, or else type a command of tournaments and duels."""
        rng = self.rng
        for offer in [each for each in channel.messages[-20:] if "Accept" in each.buttons]:
            rival = self.discord.users[int(re.search(r"<@(\d+)>", offer.text)[1])]
            if rng.random() < 0.7:
                press = self.discord.press(rival, offer, "Accept", deliver=False)
                for who in (rival, self.players[re.search(r"P\d+", offer.text)[0]]):
                    # The challenger has no answer of their own, and so will type /tournament.
                    self._entrants.append(_Entrant(who, channel, press, len(self.acts)))
                return Act("Accept", press, offer.copy())
        plan = {"starts_in": 0, "minutes": 1, "hands": 2, "fee": rng.choice(("0", "30", "30"))}
        challenge = {"player": rng.choice(list(self.players.values())), "stake": "20"}
        requests = [
            (player, "tournament", {}),
            (player, "duel", challenge),
            (self.manager, "casino tournament start", plan | {"prize": "101"}),
            (self.manager, "casino tournament cancel", {}),
        ]
        ((who, command, options),) = rng.choices(requests, (10, 2, 6, 0.3))
        act = self._command(who, channel, command, **options)
        if command == "tournament":
            self._entrants.append(_Entrant(who, channel, act.interaction, len(self.acts)))
        return act

    def _book(self):
        """Enter the club's tournament, or book one whose entries open in a minute."""
        for invitation in [each for each in self._club.messages if "Enter" in each.buttons]:
            player = self.rng.choice(list(self.players.values()))
            press = self.discord.press(player, invitation, "Enter", deliver=False)
            return Act("Enter", press, invitation.copy())
        plan = {"starts_in": 31, "minutes": 1, "fee": "30", "ping": self._regulars}
        return self._command(self.manager, self._club, "casino tournament start", **plan)

    def _command(self, who, channel, command, /, **options):
        return Act(command, self.discord.slash(who, channel, command, deliver=False, **options))

    def _moderate(self, channel, player):
        for asked in self._resets:
            if asked.reply and "Reset" in asked.reply.buttons:
                self._resets.remove(asked)
                press = self.discord.press(self.manager, asked.reply, "Reset", deliver=False)
                return Act("Reset", press, asked.reply)
        if not channel.guild or self.rng.random() > 0.06:
            return None
        who, command, options = self.rng.choice(
            [
                (player, "give", {"player": self._hoarder, "amount": "25"}),
                (self.manager, "moderate reset", {"player": self._hoarder}),
                (self.manager, "moderate ban", {"player": player, "duration": "1m"}),
            ]
        )
        interaction = self.discord.slash(who, channel, command, deliver=False, **options)
        self._resets += [interaction] if command == "moderate reset" else []
        return Act(command, interaction)

    def _shop(self, channel, player):
        """Now and then the manager puts a role on sale, or changes its price."""
        rng, slash = self.rng, self.discord.slash
        if rng.random() < 0.3:
            offer = {
                "role": rng.choice(self.for_sale[channel.guild]),
                "price": rng.choice(("20", "45")),
            }
            # Where a channel is hidden from the bot, the answer has buttons to press too.
            self._shops.append(
                slash(self.manager, channel, "casino rewards", deliver=False, **offer)
            )
            return Act("rewards", self._shops[-1])
        self._shops.append(slash(player, channel, "shop", deliver=False))
        return Act("shop", self._shops[-1])

    def _buy(self):
        for shop in self._shops:
            if shop.reply:
                self._shops.remove(shop)
                if shop.reply.buttons:
                    label = self.rng.choice(list(shop.reply.buttons))
                    press = self.discord.press(shop.user, shop.reply, label, deliver=False)
                    return Act(label, press, shop.reply)
        return None

    def _type(self, channel, player):
        rng = self.rng
        (command,) = rng.choices(("blackjack", "daily", "give"), (12, 1, 1))
        options = {}
        if command == "give":
            options = {"player": rng.choice(list(self.players.values())), "amount": "25"}
        elif command == "blackjack":
            options = {"solo": rng.random() < 0.25}
            if rng.random() < 0.3:
                options["private"] = rng.random() < 0.3
            if bet := rng.choice(BETS):
                options["bet"] = bet
            if side := rng.choice(SIDE_BETS):
                options["side"] = side
        return self._command(player, channel, command, **options)

    def _press(self, channel, player):
        rng = self.rng
        offers = [each for each in channel.by_id.values() if each.buttons]
        playable = [each for each in offers[-30:] if MOVES.keys() & each.buttons.keys()]
        choices = playable if playable and rng.random() < 0.8 else offers
        if not choices:
            return None
        message = self._as_seen(rng.choice(choices[-_RECENT_MESSAGES:]).copy())
        labels = [label for label in message.buttons if label not in _NEVER_PRESSED]
        (label,) = rng.choices(labels, [MOVES.get(label, 1) for label in labels])
        if message.ephemeral:
            player = self._owner_of(message)
        elif label in MOVES and round_of(message) and rng.random() < 0.9:
            player = self.players[rng.choice(list(cards_of(message))[1:])]
        press = self.discord.press(player, message, label, deliver=False)
        self._forms += [press] if label == "Bet…" else []
        return Act(label, press, message)

    def _as_seen(self, message):
        """Now and then a player's screen lags behind."""
        same = [each for each in self._old_sights if each.id == message.id]
        self._old_sights = [*self._old_sights[-50:], message]
        return self.rng.choice(same) if same and self.rng.random() < 0.1 else message

    def _owner_of(self, private):
        for act in reversed(self.acts):
            if private.live in (act.interaction.message, *act.interaction.followups):
                return act.interaction.user
        raise LookupError(f"nobody was sent {private}")
