"""Why the shuffle can be trusted, and the file that shows it."""

import json
from dataclasses import asdict

from bot.render.i18n import N_, _, ngettext, pgettext
from bot.render.screen import LINE, Download, Part, Screen
from bot.render.text import code, heading, labelled, small
from bot.service.proofs import Fairness
from domain.table.proof import Proof

_NOT_AHEAD = N_(
    "It was not sealed ahead of its first bet (a table's first shoe never is), so its seal "
    "proves only that the order never changed."
)


def proof_file(proof: Proof) -> Download:
    text = json.dumps(asdict(proof), ensure_ascii=False, indent=1)
    return Download(f"shoe-{proof.hash[:8]}.json", text.encode())


def fairness_screen(fairness: Fairness, file: Download | None) -> Screen:
    how_it_works = _(
        "Each shoe's order follows from a secret seed and the Discord id of the bet that opens "
        "it. The seed's hash, its **seal**, is shown one shoe ahead, so the host can neither pick "
        "an order nor change it. When the shoe retires, you get the seed."
    )
    table = _("Your own table") if fairness.is_solo else _("This channel's shared table")
    seals = _seals(fairness)
    parts: list[Part] = [
        heading(_("A shuffle that you can check"), how_it_works),
        LINE,
        "\n".join([small(table), *(seals or [_("No cards have been dealt here yet.")])]),
    ]
    if fairness.proof:
        parts += [LINE, "\n".join(_retired(fairness.proof, file)), *([file] if file else [])]
    elif seals:
        parts.append(
            small(_("A shoe retires at the cut card, or after an idle hour. Ask again then."))
        )
    return Screen(parts)


def _seals(fairness: Fairness) -> list[str]:
    lines = []
    if fairness.seal:
        lines.append(labelled(_("In play"), code(fairness.seal)))
        if not fairness.sealed_ahead:
            lines.append(small(_(_NOT_AHEAD)))
    if fairness.next_seal:
        lines.append(labelled(pgettext("shoe", "Next"), code(fairness.next_seal)))
    return lines


def _retired(proof: Proof, file: Download | None) -> list[str]:
    decks, rounds = proof.decks, len(proof.rounds)
    facts = [
        _("Opened by bet {id}").format(id=code(str(proof.bet_id))),
        ngettext("{count} deck", "{count} decks", decks).format(count=decks),
        ngettext("{count} round", "{count} rounds", rounds).format(count=f"{rounds:,}"),
    ]
    lines = [
        labelled(_("Retired"), code(proof.hash)),
        labelled(_("Its seed"), code(proof.seed)),
        " · ".join(facts),
    ]
    if not proof.sealed_ahead:
        lines.append(small(_(_NOT_AHEAD)))
    if file:
        command = code(f"blackjack verify {file.filename}")
        lines.append(_("To check each card, run {command}.").format(command=command))
    else:
        lines.append(
            small(_("With the Attach Files permission, I would add a file of its rounds."))
        )
    return lines
