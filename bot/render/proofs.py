"""Why the shuffle can be trusted, and the file that shows it."""

import json
from dataclasses import asdict

from bot.render.screen import LINE, Download, Part, Screen
from bot.render.text import count
from bot.service.proofs import Fairness
from domain.table.proof import Proof

_NOT_AHEAD = (
    "It was not sealed ahead of its first bet (a table's first shoe never is), so its seal "
    "proves only that the order never changed."
)


def proof_file(proof: Proof) -> Download:
    text = json.dumps(asdict(proof), ensure_ascii=False, indent=1)
    return Download(f"shoe-{proof.hash[:8]}.json", text.encode())


def fairness_screen(fairness: Fairness, file: Download | None) -> Screen:
    parts: list[Part] = [
        "### A shuffle that you can check\n"
        "Each shoe's order follows from a secret seed and the Discord id of the bet that opens "
        "it. The seed's hash, its **seal**, is shown one shoe ahead, so the host can neither pick "
        "an order nor change it. When the shoe retires, you get the seed.",
        LINE,
    ]
    lines = []
    if fairness.seal:
        lines.append(f"**In play** `{fairness.seal}`")
        lines += [] if fairness.sealed_ahead else [f"-# {_NOT_AHEAD}"]
    if fairness.next_seal:
        lines.append(f"**Next** `{fairness.next_seal}`")
    table = "Your own table" if fairness.is_solo else "This channel's shared table"
    parts.append("\n".join([f"-# {table}", *(lines or ["No cards have been dealt here yet."])]))
    if proof := fairness.proof:
        lines = [
            f"**Retired** `{proof.hash}`",
            f"**Its seed** `{proof.seed}`",
            f"Opened by bet `{proof.bet_id}` · {count(proof.decks, 'deck')} · "
            f"{count(len(proof.rounds), 'round')}",
            *([] if proof.sealed_ahead else [f"-# {_NOT_AHEAD}"]),
            f"To check each card, run `blackjack verify {file.filename}`."
            if file
            else "-# With the Attach Files permission, I would add a file of its rounds.",
        ]
        parts += [LINE, "\n".join(lines), *([file] if file else [])]
    elif lines:
        parts.append("-# A shoe retires at the cut card, or after an idle hour. Ask again then.")
    return Screen(parts)
