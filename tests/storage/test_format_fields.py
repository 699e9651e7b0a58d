"""An earlier release misreads a field that it does not know, unless the version warns it."""

from enum import Enum
from typing import get_args, get_type_hints

import pytest

from domain.economy.server_settings import ServerSettings
from domain.stats.player_stats import PlayerStats
from storage import formats
from storage.snapshots import TableShape
from storage.tables import DeliveryShape

# Each item names the fields of one class, or the values of one enum.
# Add an entry for each new version, and never edit one that has been released.
RELEASED = {
    ("settings", 2): {
        "decks, soft17, payout, double, das, max_hands, resplit_aces, surrender, penetration",
        "emoji, picture, text",
        "offers, titles, channel_id",
        "role_id, price, days",
        (
            "rules, min_bet, max_bet, turn_seconds, hints, starting_chips, daily, gift_cap, "
            "top_up, timezone, currency, language, style, channels, private_by_default, "
            "quiet_elsewhere, log_channel, required_role, account_days, member_days, rewards, "
            "season"
        ),
        "week, tournament, season",
    },
    ("statistics", 2): {
        "hands, wins, pushes, naturals, net",
        (
            "through, results, expected, variance, decisions, mistakes, given_away, "
            "right_in_a_row, most_right_in_a_row, habits, recent_hints"
        ),
    },
    ("table", 2): {
        "betting, insurance, playing, over",
        "cards, upcard, moves, hands",
        "hit, stand, double, split, surrender, insurance, no insurance",
        "id, decks, seed, sealed_ahead, order, position, round_start, riffles, is_abandoned",
        (
            "id, name, computer, bet, wagers, turn, insurance, deadline, revision, timed_out, "
            "hinted, decisions, balance, top_up_due, milestones, daily_is_ready"
        ),
        (
            "id, opened_at, deadline, version, is_visible, turn_seconds, insurance_seconds, seal, "
            "next_seal, cards_left, new_shoe, ran_dry, cancelled, previous, game, draws"
        ),
        "id, player_id, name, amount, at, is_computer, keeps_waiting",
        "message_id, round_id, wants_new_message, left_shared_table, unshown, presses",
        "no bets, unseen, closed",
        "phase, rules, dealer, seats",
        (
            "round, last_round, waiting, shoe, next_seed, regulars, last_version, last_shoe_id, "
            "sealed_at, played_at"
        ),
        "situation, move, is_timeout",
    },
    ("settings", 3): {
        "decks, soft17, payout, double, das, max_hands, resplit_aces, surrender, penetration",
        "emoji, picture, text",
        "offers, titles, channel_id",
        "role_id, price, days",
        (
            "rules, min_bet, max_bet, turn_seconds, hints, reveal, side_bet, starting_chips, "
            "daily, challenge, bonuses, "
            "gift_cap, top_up, timezone, currency, language, style, channels, private_by_default, "
            "quiet_elsewhere, log_channel, required_role, account_days, member_days, rewards, "
            "season"
        ),
        "week, tournament, season",
    },
    ("table", 3): {
        "at, bet, hands, net, streak, version, is_expected, is_first, is_leaving, side",
        "same card, straight flush, three of a kind, straight, flush",
        "betting, insurance, playing, over",
        "cards, upcard, moves, hands",
        "hit, stand, double, split, surrender, insurance, no insurance",
        "id, decks, seed, sealed_ahead, order, position, round_start, riffles, is_abandoned",
        (
            "id, name, computer, bet, wagers, turn, insurance, deadline, revision, timed_out, "
            "hinted, decisions, balance, top_up_due, milestones, daily_is_ready, sitting, side, "
            "side_hand"
        ),
        (
            "id, opened_at, deadline, version, is_visible, turn_seconds, insurance_seconds, seal, "
            "cards_left, new_shoe, ran_dry, cancelled, previous, game, draws"
        ),
        "id, player_id, name, amount, at, is_computer, keeps_waiting, is_first, side",
        "message_id, round_id, wants_new_message, left_shared_table, unshown, replaced_id",
        "no bets, unseen, closed",
        "phase, rules, dealer, seats",
        (
            "round, last_round, waiting, shoe, next_seed, sittings, last_version, last_shoe_id, "
            "sealed_at, played_at"
        ),
        "situation, move, is_timeout",
    },
}


def names_in(*hints):
    found, seen, waiting = set(), set(), list(hints)
    while waiting:
        hint = waiting.pop()
        waiting += get_args(hint)
        if not isinstance(hint, type) or hint in seen:
            continue
        seen.add(hint)
        if issubclass(hint, Enum):
            found.add(", ".join(member.value for member in hint))
        elif fields := get_type_hints(hint):
            found.add(", ".join(fields))
            waiting += fields.values()
    return found


@pytest.mark.parametrize(
    ("format", "kinds"),
    [
        pytest.param(formats.SETTINGS, [ServerSettings], id="settings"),
        pytest.param(formats.PLAYER_STATS, [PlayerStats], id="statistics"),
        pytest.param(formats.TABLE, [TableShape, DeliveryShape], id="table"),
    ],
)
def test_a_format_changes_only_with_its_version(format, kinds):
    way_out = "Raise the version in storage/formats.py, and add its fields to RELEASED."
    assert names_in(*kinds) == RELEASED.get((format.name, format.version)), way_out
