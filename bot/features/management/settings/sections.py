"""Each setting of a server, in the command and the section of the panel that it belongs to."""

from bot.features.management.settings.edits import edit_bonuses, edit_channels, edit_log
from bot.features.management.settings.kinds import (
    CHANNEL,
    CHANNEL_TO_POST_IN,
    ROLE,
    Amount,
    Channels,
    Currency,
    Entries,
    Number,
    OneOf,
    Picked,
    Switch,
)
from bot.features.management.settings.options import Command, Option, Section, Setting, in_form
from bot.features.management.settings.time_zones import TimeZone
from bot.features.rewards.screens import offer_line
from bot.locales import file_of
from bot.locales.names import OWN_NAMES
from bot.ui.i18n import N_
from bot.ui.screen import Pick
from bot.ui.text import role, signed_money
from domain.chips import Chips
from domain.economy.rewards import Title
from domain.economy.server_settings import DEFAULT_LANGUAGE, Style

_LANGUAGES = {
    code: OWN_NAMES[code]
    for code in sorted(OWN_NAMES, key=OWN_NAMES.__getitem__)
    if code == DEFAULT_LANGUAGE or file_of(code)
}


def _bonus_line(entry: tuple[int, Chips], currency: str) -> str:
    role_id, bonus = entry
    return f"{role(role_id)} {signed_money(bonus, currency)}"


def _role_for(title: Title, label: str, help: str) -> Setting:
    return Setting(
        f"{title}_role", ROLE, label, help, get=lambda settings: settings.rewards.role_of(title)
    )


_LIMITS = in_form(
    N_("Limits"),
    Setting("min_bet", Amount(), N_("Minimum bet"), N_("The smallest bet")),
    Setting("max_bet", Amount(), N_("Maximum bet"), N_("The largest bet")),
    Setting(
        "turn_seconds",
        Number(15, 300),
        N_("Seconds to play a round"),
        N_("Seconds that a player has to play a round at the shared table"),
    ),
)
_DEALING = in_form(
    N_("Dealing"),
    Setting("decks", Number(1, 8), N_("Decks"), N_("Decks in the shoe")),
    Setting(
        "penetration",
        Number(0, 85),
        N_("Percent dealt before a shuffle"),
        N_("Percent of the shoe dealt before a shuffle; 0 shuffles each round"),
    ),
    Setting(
        "soft17",
        OneOf({"stand": N_("stand"), "hit": N_("hit")}),
        N_("Dealer on soft 17"),
        N_("What the dealer does on soft 17, a 17 that counts an ace as 11"),
    ),
    Setting(
        "payout",
        OneOf({odds: odds for odds in ("3:2", "6:5", "1:1")}),
        N_("Blackjack pays"),
        N_("What a blackjack pays"),
    ),
)
_MOVES = in_form(
    N_("Moves"),
    Setting(
        "double",
        OneOf({"any": N_("any"), "9-11": "9-11", "10-11": "10-11", "off": N_("off")}),
        N_("Hands that may double"),
        N_("Which first two cards may double"),
    ),
    Setting("das", Switch(is_worded=True), N_("Double after a split"), N_("Double after a split")),
    Setting(
        "max_hands",
        Number(1, 4),
        N_("Most hands after splits"),
        N_("Hands that a seat may split to; 1 means no splitting"),
    ),
    Setting("resplit_aces", Switch(is_worded=True), N_("Split aces again"), N_("Split aces again")),
    Setting(
        "surrender",
        OneOf({"late": N_("late"), "off": N_("off")}),
        N_("Surrender"),
        N_("Give up half the bet as the first move"),
    ),
)
_RULES = Command(
    "rules",
    N_("See or change the house rules, bet limits and turn clock"),
    [
        *_LIMITS,
        *_DEALING,
        *_MOVES,
        Setting("hints", Switch(is_worded=True), N_("Hints"), N_("The Hint button")),
        Setting(
            "reveal",
            Switch(),
            N_("Dealer's pause"),
            N_("Show the dealer's hidden card for a moment before the dealer draws"),
        ),
        Setting("side_bet", Switch(), N_("Side bet"), N_("Let players add a side bet")),
    ],
)

_AMOUNTS = in_form(
    N_("Amounts"),
    Setting("starting_chips", Amount(), N_("Starting amount"), N_("What a new player gets")),
    Setting(
        "daily", Amount(may_be_off=True), N_("Daily payout"), N_("What /daily pays; 0 turns it off")
    ),
    Setting(
        "top_up",
        Amount(may_be_off=True, auto=lambda settings: settings.largest_top_up),
        N_("Top-up"),
        N_("What a broke player can claim; 0 turns it off, and auto is ten minimum bets"),
    ),
    Setting(
        "gift_cap",
        Amount(may_be_off=True),
        N_("Gifts in a day"),
        N_("What a player can receive in a day; 0 turns gifts off"),
    ),
)
_UNITS = in_form(
    N_("Currency and time"),
    Setting("currency", Currency(), N_("Currency"), N_("A name or an emoji in place of chips")),
    Setting(
        "timezone",
        TimeZone(),
        N_("Time zone"),
        N_("Where days and weeks begin at midnight, such as New York"),
    ),
)
_BONUS = in_form(
    N_("Add a bonus"),
    Option("bonus_role", ROLE, N_("Role"), N_("A role that gets more from /daily")),
    Option(
        "bonus",
        Amount(may_be_off=True),
        N_("Bonus"),
        N_("How much more, such as 100; 0 removes it"),
    ),
)
_ECONOMY = Command(
    "economy",
    N_("See or change free chips, gifts, the currency and the time zone"),
    [
        *_AMOUNTS,
        *_UNITS,
        Setting(
            "challenge",
            Switch(),
            N_("The challenge pays"),
            N_("Each right answer in /challenge pays a tenth of /daily"),
        ),
        Setting("bonuses", Entries(_bonus_line), N_("Bonuses for roles")),
        *_BONUS,
        Option(
            "end_bonus",
            Picked(Pick.ROLE, among=lambda settings: [id for id, _bonus in settings.bonuses]),
            N_("Remove a bonus"),
        ),
    ],
)

_LANGUAGE = Command(
    "language",
    N_("See or choose the language of public messages"),
    [
        Setting(
            "language",
            OneOf(_LANGUAGES),
            N_("Language"),
            N_("Private replies are always in each player's own language"),
        )
    ],
)

_STYLE = Command(
    "style",
    N_("Choose how cards look"),
    [
        Setting(
            "style",
            OneOf({Style.EMOJI: N_("emoji"), Style.PICTURE: N_("picture"), Style.TEXT: N_("text")}),
            N_("Cards"),
            N_("Emoji cards, one picture of the table, or plain text"),
        )
    ],
)

_CHANNELS = Command(
    "channels",
    N_("See or choose the channels that may play"),
    [
        Setting("channels", Channels(), N_("Where to play")),
        Option("add", CHANNEL, help=N_("Allow this channel and its threads")),
        Option(
            "remove", CHANNEL, help=N_("Take this channel off the list; an empty list allows all")
        ),
        Option("everywhere", Switch(), help=N_("Empty the list, and so allow all channels")),
        Setting(
            "private_by_default",
            Switch(),
            N_("Private tables by default"),
            N_("Deal in private to players who have not chosen"),
        ),
        Setting(
            "quiet_elsewhere",
            Switch(),
            N_("Private replies elsewhere"),
            N_("Outside the allowed channels, show replies only to whoever asked"),
        ),
    ],
)

_NEWCOMERS = in_form(
    N_("Newcomers"),
    Setting(
        "account_days",
        Number(0, 365),
        N_("Days on Discord, for gifts and events"),
        N_("How old a Discord account must be to send gifts or enter events; 0 is off"),
    ),
    Setting(
        "member_days",
        Number(0, 365),
        N_("Days here, for gifts and events"),
        N_("How long a member must have been here to do the same; 0 is off"),
    ),
)
_ACCESS = Command(
    "access",
    N_("See or choose who may play, send gifts and enter events"),
    [
        Setting(
            "role",
            Picked(Pick.ROLE, everyone_is_none=True),
            N_("Role needed to play"),
            N_("The role needed to play; @everyone lets anyone play"),
            field="required_role",
        ),
        *_NEWCOMERS,
    ],
)

_SALE = in_form(
    N_("Sell a role"),
    Option("role", ROLE, N_("Role"), N_("A role to sell in /shop")),
    Option("price", Amount(), N_("Price"), N_("What that role costs, such as 5k")),
    Option(
        "days",
        Number(0, 3650),
        N_("Days"),
        N_("How many days a buyer keeps it, or 0 to keep it forever"),
        is_needed=False,
    ),
)
_WINNERS = in_form(
    N_("Roles for winners"),
    _role_for(Title.WEEK, N_("Winner of the week"), N_("A role for last week's top winner")),
    _role_for(
        Title.TOURNAMENT,
        N_("Winner of a tournament"),
        N_("A role for the last tournament's winner"),
    ),
    _role_for(Title.SEASON, N_("Champion of the season"), N_("A role for last season's champion")),
)
_REWARDS = Command(
    "rewards",
    N_("See or set the roles for sale, and those for winners"),
    [
        Setting(
            "offers",
            Entries(offer_line),
            N_("For sale"),
            get=lambda settings: settings.rewards.offers,
        ),
        *_SALE,
        *_WINNERS,
        Option(
            "remove",
            Picked(Pick.ROLE, among=lambda settings: settings.rewards.role_ids),
            N_("Remove a reward"),
            N_("Stop selling or awarding this role"),
        ),
        Setting(
            "channel",
            CHANNEL_TO_POST_IN,
            N_("Where to announce winners"),
            N_("Where to announce the winners of each week and season"),
            get=lambda settings: settings.rewards.channel_id,
        ),
        Option("announce_off", Switch(), help=N_("Stop announcing winners")),
    ],
)

_LOG = Command(
    "log",
    N_("Log gifts and the staff's actions to a channel"),
    [
        Setting(
            "channel",
            CHANNEL_TO_POST_IN,
            N_("Log of gifts and the staff's actions"),
            N_("Where to post"),
            field="log_channel",
        ),
        Option("off", Switch(), help=N_("Stop logging")),
    ],
)


GAME = Section("game", "🃏", N_("Game"), [_RULES])
ECONOMY = Section("economy", "🪙", N_("Economy"), [_ECONOMY], edit_bonuses)
LOOK = Section("look", "🌐", N_("Look and language"), [_LANGUAGE, _STYLE])
CHANNELS = Section("channels", "💬", N_("Channels"), [_CHANNELS], edit_channels)
ACCESS = Section("access", "🔑", N_("Access"), [_ACCESS])
REWARDS = Section("rewards", "🏆", N_("Rewards"), [_REWARDS])  # `set_rewards` saves these.
LOG = Section("log", "📜", N_("Log"), [_LOG], edit_log)
SECTIONS = {each.name: each for each in (GAME, ECONOMY, LOOK, CHANNELS, ACCESS, REWARDS, LOG)}
