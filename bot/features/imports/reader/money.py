"""Telling from their names which numbers are the money. An unknown name leads to a question."""

import re
from collections.abc import Collection

_PURSES = {
    "chips": re.compile("chips"),
    "total": re.compile("total|totalbalance|networth"),
    "cash": re.compile("(?:cash|wallet|balance|bal|money|coin|credit|point|(?:currency)?amount)s?"),
    "bank": re.compile("banks?|bankbalance"),
}
_MONEY = re.compile("cash|wallet|bal|money|coin|credit|point|bank|chip|gold|deposit|saving")
_NOT_MONEY = re.compile(
    r"\b(?:id|no|nr|row|index|unnamed|rank|position|place|experience|lvl|is|version|v|last|date"
    r"|time|timestamp|created|updated|joined|year|cooldown|daily|weekly|streak|win|losses|game"
    r"|message|discriminator|inventory|item|transaction|history|log)s?\b|^#1?$"
    r"|xp\b|level|admin"  # These are also found in a heading with no breaks, such as `TOTALXP`.
)
_PARENTS = re.compile(r"^.*\.(?=\w)")
_WORD_BREAK = re.compile(r"[._]|(?<=[a-z])(?=[A-Z])")
_NOISE = re.compile(r"(?<=\w)\s*[(\[](?:chips|coins|usd|eur|gbp)[)\]]|[\W_]")


def plain(heading: str) -> str:
    """Reduce `User ID`, `userId` and `user_id` to one heading."""
    return "_id" if heading.strip() == "_id" else _NOISE.sub("", heading.lower())


def purse_of(field: str) -> str | None:
    """Return what a usual name stands for: both `Wallet` and `economy.coins` are the cash."""
    name = plain(_PARENTS.sub("", field))
    return next((purse for purse, names in _PURSES.items() if names.fullmatch(name)), None)


def could_be_money(field: str) -> bool:
    words = _WORD_BREAK.sub(" ", field).lower()
    return bool(_MONEY.search(_PARENTS.sub("", field).lower())) or not _NOT_MONEY.search(words)


def clear_choice(fields: Collection[str]) -> list[str]:
    """Return the fields that make up a balance, or none if the manager has to say."""
    if len(fields) == 1:
        return list(fields)
    possible = list(filter(could_be_money, fields))
    purses = {purse_of(field): field for field in possible}
    # A usual name in another place, such as `loan.amount` or `stats.total`, may mean anything.
    places = {"".join(_PARENTS.findall(field)) for field in possible}
    if None in purses or len(purses) < len(possible) or len(places) > 1:
        return []
    if "total" in purses:  # It includes the cash and the bank.
        return [purses.get("chips", purses["total"])]
    return [] if "chips" in purses and len(purses) > 1 else possible
