"""The house rules of a round."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from domain.errors import BadRuleValue, UnknownRule

_SWITCH = ("on", "off")
_SWITCH_WORDS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}

ALLOWED: dict[str, range | tuple[str, ...]] = {
    "decks": range(1, 9),
    "soft17": ("stand", "hit"),
    "payout": ("3:2", "6:5", "1:1"),
    "double": ("any", "9-11", "10-11", "off"),
    "das": _SWITCH,
    "max_hands": range(1, 5),
    "resplit_aces": _SWITCH,
    "surrender": ("late", "off"),
    "penetration": range(86),
}
_PAYOUTS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    decks: int = 6
    soft17: str = "stand"
    payout: str = "3:2"
    double: str = "any"
    das: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: str = "late"
    penetration: int = 75

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            value = getattr(self, name)
            if allowed is _SWITCH:
                if not isinstance(value, bool):
                    raise BadRuleValue(name, repr(value), ("True", "False"))
            elif type(value) not in (int, str) or value not in allowed:
                raise BadRuleValue(name, str(value), allowed)

    def changed(self, settings: Iterable[str]) -> "Rules":
        """Return a copy of these rules with each `name=value` applied."""
        rules = self
        for setting in settings:
            name, _, text = (part.strip().lower() for part in setting.partition("="))
            name = name.replace("-", "_")
            rules = replace(rules, **{name: _read(name, text)})  # type: ignore[arg-type]
        return rules

    def settings(self) -> list[str]:
        """Write each rule in the `name=value` form that `changed` reads."""
        values = {name: getattr(self, name) for name in ALLOWED}
        return [
            f"{name}={_SWITCH[not value] if isinstance(value, bool) else value}"
            for name, value in values.items()
        ]

    @property
    def natural_odds(self) -> tuple[int, int]:
        return _PAYOUTS[self.payout]


def _read(name: str, text: str) -> int | str | bool:
    if name not in ALLOWED:
        raise UnknownRule(name, tuple(ALLOWED))
    allowed = ALLOWED[name]
    if allowed is _SWITCH:
        if text not in _SWITCH_WORDS:
            raise BadRuleValue(name, text, allowed)
        return _SWITCH_WORDS[text]
    if isinstance(allowed, range) and text.isascii() and text.isdigit() and len(text) < 9:
        return int(text)
    return text
