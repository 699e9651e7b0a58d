"""The tables as they are today. `migrations/` must build exactly these; a test compares them."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData()

# SQLite's INTEGER has 64 bits, and only a key of that very type is the row's own address.
Int = BigInteger().with_variant(Integer(), "sqlite")


def _int(name: str, *, nullable: bool = False) -> Column[int]:
    return Column(name, Int, nullable=nullable, autoincrement=False)


def _real(name: str, *, nullable: bool = False) -> Column[float]:
    return Column(name, Double[float](), nullable=nullable)


def _text(name: str, *, nullable: bool = False) -> Column[str]:
    return Column(name, Text, nullable=nullable)


def _partial(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def _of_players(name: str, *parts: SchemaItem, **options: Any) -> Table:
    """Each player has one row in each server. The user leads the key, to find all of theirs."""
    key = _int("user_id"), _int("server_id"), PrimaryKeyConstraint("user_id", "server_id")
    return Table(name, metadata, *key, *parts, **options)


# `house` holds the server's settings.
servers = Table(
    "servers",
    metadata,
    _int("server_id"),
    _text("house"),
    PrimaryKeyConstraint("server_id"),
)

accounts = _of_players(
    "accounts",
    _text("name"),
    _int("wallet"),
    _int("staked"),
    _int("worth"),
    _int("last_bet"),
    _int("win_streak"),
    _int("daily_day"),
    _int("daily_streak"),
    _real("top_up_at"),
    _real("gift_sent_at"),
    _int("gifts_day"),
    _int("gifts_received"),
    Column("plays_privately", Boolean),
    Column("reset_at", Double[float](), nullable=False, server_default="0"),
    Column("daily_at", Double[float](), nullable=False, server_default="0"),
    Column("language", Text),
    _real("played_at", nullable=True),
    CheckConstraint("wallet >= 0 AND staked >= 0", name="no_debt"),
    Index("accounts_by_worth", "server_id", "worth", "user_id"),
    _partial(
        "players_by_worth",
        *("server_id", "worth", "user_id", "played_at"),
        where="played_at IS NOT NULL",
    ),
    sqlite_with_rowid=False,
)

transfers = Table(
    "transfers",
    metadata,
    Column("id", Int, primary_key=True),
    _int("server_id"),
    _int("user_id"),
    _real("at"),
    _text("source"),
    _text("target"),
    _int("amount"),
    _text("kind"),
    _int("round_id", nullable=True),
    _text("note", nullable=True),
    _int("other_id", nullable=True),  # The chips came from or went to this player.
    CheckConstraint("amount > 0", name="chips_move"),
    Index("transfers_by_player", "server_id", "user_id", "id"),
    _partial("transfers_by_other", "other_id", "server_id", where="other_id IS NOT NULL"),
)

tables = Table(
    "tables",
    metadata,
    _text("id"),
    _int("server_id"),
    _int("channel_id"),
    _int("owner_id"),
    _int("staked"),
    _real("deadline", nullable=True),
    _text("snapshot"),
    _real("idle_since", nullable=True),  # It is set while the table has no deadline.
    PrimaryKeyConstraint("id"),
    Index("tables_by_server", "server_id", "owner_id"),
    _partial("tables_by_deadline", "deadline", where="deadline IS NOT NULL"),
    _partial("tables_by_idleness", "idle_since", where="idle_since IS NOT NULL"),
)

receipts = Table("receipts", metadata, _int("id"), PrimaryKeyConstraint("id"))

rounds = Table(
    "rounds",
    metadata,
    _int("id"),
    _int("shoe_id"),
    _int("start"),
    _text("cards"),
    _text("dealer_cards"),
    _text("hands", nullable=True),  # These two are null in the rounds of version 1.0.
    _text("dealt_to", nullable=True),
    PrimaryKeyConstraint("id"),
    Index("rounds_by_shoe", "shoe_id"),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Int, primary_key=True),
    _int("round_id"),
    _int("server_id"),
    _int("channel_id"),
    _int("user_id"),
    _real("at"),
    _int("bet"),
    _int("insurance"),
    _int("net"),
    _text("hands"),
    _text("rules"),
    _text("decisions"),
    Column("hinted", Boolean, nullable=False),
    _text("mistakes", nullable=True),  # It is null until the seat is graded.
    _int("side"),
    _int("side_net"),  # It is part of `net`.
    Index("seats_by_player", "server_id", "user_id", "id"),
    Index("seats_by_server", "server_id", "id"),
    Index("seats_by_round", "round_id"),
    _partial("seats_ungraded", "id", where="mistakes IS NULL"),
)

shoes = Table(
    "shoes",
    metadata,
    _int("id"),
    _int("server_id"),
    _text("hash"),
    _text("seed"),
    _int("decks"),
    Column("sealed_ahead", Boolean, nullable=False),
    PrimaryKeyConstraint("id"),
    Index("shoes_by_hash", "server_id", "hash"),
)

# Each row holds one player's leaderboard scores for one period.
standings = Table(
    "standings",
    metadata,
    _int("server_id"),
    _int("user_id"),
    _int("period"),
    _int("net", nullable=True),
    _int("biggest_win", nullable=True),
    _int("streak", nullable=True),
    _int("worth", nullable=True),  # It is set when the season ends.
    _int("rounds", nullable=True),  # It is null for a season that ended under version 1.0.
    _int("titles", nullable=True),
    PrimaryKeyConstraint("server_id", "user_id", "period"),
    *(
        _partial(
            f"standings_by_{score}",
            *("period", "server_id", score, "user_id"),
            where=f"{score} IS NOT NULL",
        )
        for score in ("net", "biggest_win", "streak", "worth", "titles")
    ),
    sqlite_with_rowid=False,
)

# Each row holds one player's statistics.
reports = _of_players(
    "reports",
    _text("report"),
    _int("skill", nullable=True),  # It is null while the player is not ranked.
    _partial("reports_by_skill", "server_id", "skill", "user_id", where="skill IS NOT NULL"),
)

# Each row holds a player's try at their latest daily challenge.
challenge_attempts = Table(
    "challenge_attempts",
    metadata,
    *map(_int, ("user_id", "day", "finished_day", "streak")),
    _text("answers"),
    Column("finished_at", Double[float](), nullable=False, server_default="0"),
    PrimaryKeyConstraint("user_id"),
)

challenge_scores = _of_players(
    "challenge_scores",
    *map(_int, ("day", "score", "streak")),
    _text("name"),
    _int("shared_in", nullable=True),
    Column("paid", BigInteger, nullable=False, server_default="0"),
    Index("challenge_scores_by_day", "server_id", "day", "score"),
)

practice = _of_players("practice", _int("answered"), _text("records"), _text("last_spot"))

milestones = _of_players("milestones", _int("announced"), _text("reached"))

tips = Table(
    "tips",
    metadata,
    _int("user_id"),
    Column("are_off", Boolean, nullable=False),
    PrimaryKeyConstraint("user_id"),
)

breaks = Table("breaks", metadata, _int("user_id"), _real("until"), PrimaryKeyConstraint("user_id"))

bans = _of_players(
    "bans",
    _real("until", nullable=True),  # It is null for a ban with no end.
    _text("reason"),
    Index("bans_by_server", "server_id", "until", "user_id"),
)

# Each row is an action that has yet to be posted in a server's log channel.
log_entries = Table(
    "log_entries",
    metadata,
    Column("id", Int, primary_key=True),
    _int("server_id"),
    _int("channel_id"),
    _real("at"),
    _real("due", nullable=True),  # Only that of a channel's oldest entry counts.
    _text("event"),
    _int("actor_id", nullable=True),
    _text("actor"),
    _int("player_id", nullable=True),
    _text("player"),
    _text("details"),
    Index("log_entries_by_channel", "channel_id", "id"),
    Index("log_entries_by_due", "due"),
)

# A duel is a row here too. `StoredTournament` and its base explain the columns.
tournaments = Table(
    "tournaments",
    metadata,
    *map(_int, ("id", "server_id", "channel_id", "seconds", "hands", "fee", "prize")),
    *map(_int, ("repeat_days", "gifts_day", "entrants", "finishers", "version", "drawn")),
    *map(_text, ("name", "rules", "stage")),
    *map(_real, ("first_at", "starts_at", "ends_at", "ticked_at")),
    *(
        Column(name, Boolean, nullable=False)
        for name in ("is_duel", "is_announced", "is_graded", "has_tables")
    ),
    _int("rival_id", nullable=True),
    _int("message_id", nullable=True),
    _real("due", nullable=True),
    _int("ping_id", nullable=True),
    Column("is_pinged", Boolean),
    _real("calling_at", nullable=True),
    PrimaryKeyConstraint("id"),
    Index("tournaments_by_server", "server_id", "stage"),
    _partial("tournaments_by_due", "due", where="due IS NOT NULL"),
)

entrants = Table(
    "entrants",
    metadata,
    _text("id"),  # It joins the tournament's id and the user's, so that one column finds a row.
    *map(_int, ("tournament_id", "server_id", "user_id")),
    *map(_int, ("stack", "staked", "shown", "hands", "last_bet", "prize")),
    _int("place", nullable=True),
    _real("accuracy", nullable=True),
    Column("is_early", Boolean),
    PrimaryKeyConstraint("id"),
    Index("entrants_by_tournament", "tournament_id"),
    Index("entrants_by_player", "server_id", "user_id"),
)

# These are kept apart from `seats`, so that no figure about a wallet can count them.
tournament_hands = Table(
    "tournament_hands",
    metadata,
    *map(_int, ("round_id", "tournament_id", "server_id", "user_id", "bet", "net")),
    _real("at"),
    _text("hands"),
    _text("decisions"),
    PrimaryKeyConstraint("round_id"),
    Index("tournament_hands_by_player", "server_id", "user_id", "tournament_id"),
)

role_grants = Table(
    "role_grants",
    metadata,
    _int("user_id"),
    _int("server_id"),
    _int("role_id"),
    _text("stage"),
    _real("due", nullable=True),
    _text("title", nullable=True),
    _int("price"),
    _int("days"),
    _int("failures"),
    PrimaryKeyConstraint("user_id", "server_id", "role_id"),
    Index("role_grants_by_title", "server_id", "title"),
    Index("role_grants_by_due", "due"),
)

awards = Table(
    "awards",
    metadata,
    _int("server_id"),
    _text("title"),
    _int("number"),
    _real("due", nullable=True),
    Column("is_decided", Boolean, nullable=False),
    Column("last_transfer", Int, nullable=False, server_default="0"),
    PrimaryKeyConstraint("server_id", "title"),
    Index("awards_by_due", "due"),
)

# These players deleted their data. A row stops them from coming back to fresh chips.
leavers = _of_players(
    "leavers",
    _real("until"),
    _int("chips"),
    _text("cooldowns"),
    _text("losses", nullable=True),
    Column("is_erasing", Boolean),  # It is true while some of their history has yet to be erased.
)

notes = Table("notes", metadata, _text("name"), _text("value"), PrimaryKeyConstraint("name"))
