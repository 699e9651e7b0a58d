"""Why the shuffle can be trusted, and the file that shows it."""

import json
from dataclasses import asdict

from bot.features.fairness.service import Fairness
from bot.ui.i18n import N_, _, pgettext
from bot.ui.numbers import counted, format_number
from bot.ui.screen import LINE, Download, Part, Screen, Tone
from bot.ui.text import code, heading, labelled, small, when
from domain.stats.dealer_record import DealerRecord, Frequency
from domain.table.proof import Proof

_NOT_AHEAD = N_(
    "Its seal was not available before the first bet, so it proves only that the order never "
    "changed."
)


def proof_file(proof: Proof) -> Download:
    text = json.dumps(asdict(proof), ensure_ascii=False, indent=1)
    return Download(f"shoe-{proof.hash[:8]}.json", text.encode())


def fairness_screen(fairness: Fairness, file: Download | None) -> Screen:
    how_it_works = _(
        "A shoe is the stack of decks that a table deals from. A secret seed fixes its order. You "
        "can get the seed's fingerprint, its **seal**, here before you bet. When the shoe is "
        "finished you get the seed, and can check each card without trusting me."
    )
    table = _("Your own table") if fairness.is_solo else _("This channel's shared table")
    parts: list[Part] = [
        heading(_("Is the game fair?"), *_own_check(fairness), _next_proof(fairness))
    ]
    if fairness.dealer.naturals.tries:
        parts += [LINE, "\n".join(_dealer(fairness.dealer))]
    parts += [LINE, small(how_it_works), LINE, "\n".join([small(table), *_seals(fairness)])]
    if fairness.proof:
        parts += [LINE, "\n".join(_retired(fairness.proof, file)), *([file] if file else [])]
    return Screen(parts, tone=Tone.LOSS if fairness.proof and not fairness.gaps else Tone.INFO)


def _own_check(fairness: Fairness) -> list[str]:
    proof, gaps = fairness.proof, fairness.gaps
    if proof is None:
        return []
    if gaps is None:
        return ["❌ " + _("This shoe fails my check. Please tell the bot's host (see /privacy).")]
    rounds = len(proof.rounds)
    passed = counted(
        "I checked {count} round, from one shuffle to the next. Each card came in the order that "
        "the shuffle had fixed.",
        "I checked all {count} rounds from one shuffle to the next. Each card came in the order "
        "that the shuffle had fixed.",
        rounds,
    )
    if fairness.is_entrants_proof:
        passed = _(
            "I checked your last hand in a tournament or a duel. Each card came in the order that "
            "the shuffle had fixed."
        )
    if not gaps.rounds:
        return ["✅ " + " ".join([passed, _("None was skipped.")])]
    lines = [passed, _("Its record is of an older kind, which cannot show that none was skipped.")]
    if gaps.cards:
        lines.append(
            counted("{count} card is in no hand.", "{count} cards are in no hand.", gaps.cards)
        )
    return [" ".join(lines)]


def _next_proof(fairness: Fairness) -> str:
    if fairness.next_proof is None:
        return _("The next proof is ready once a shoe has been played here.")
    cards, idle_at = fairness.next_proof
    if not cards:
        return _("The next proof is ready after one round.")
    return counted(
        "The next proof is ready after {count} more card, or {when} if nobody plays.",
        "The next proof is ready after {count} more cards, or {when} if nobody plays.",
        cards,
        when=when(idle_at),
    )


def _dealer(record: DealerRecord) -> list[str]:
    naturals, busts = record
    blackjacks = counted(
        "The dealer had blackjack in **{times} of {count}** recent round here.",
        "The dealer had blackjack in **{times} of {count}** recent rounds here.",
        naturals.tries,
        times=format_number(naturals.times),
    )
    busted = counted(
        "The dealer busted in **{times} of {count}** hand played to the end.",
        "The dealer busted in **{times} of {count}** hands played to the end.",
        busts.tries,
        times=format_number(busts.times),
    )
    return [blackjacks, _scale(naturals), *([busted, _scale(busts)] if busts.tries else ())]


def _scale(found: Frequency) -> str:
    scale = (
        _("A fair game averages {expected}, and {low} to {high} is normal.")
        if found.times in found.usual
        else _(
            "A fair game averages {expected}. It falls outside {low} to {high} less than one time "
            "in 20."
        )
    ).format(expected=format_number(found.expected, 1), low=found.usual[0], high=found.usual[-1])
    return small(scale)


def _seals(fairness: Fairness) -> list[str]:
    lines = []
    if fairness.seal:
        lines.append(labelled(_("In play"), code(fairness.seal)))
        if not fairness.sealed_ahead:
            lines.append(small(_(_NOT_AHEAD)))
    return [*lines, labelled(pgettext("shoe", "Next"), code(fairness.next_seal))]


def _retired(proof: Proof, file: Download | None) -> list[str]:
    opened = _("Opened by bet {id}").format(id=code(str(proof.bet_id)))
    lines = [
        labelled(_("Finished"), code(proof.hash)),
        labelled(_("Its seed"), code(proof.seed)),
        " · ".join([opened, counted("{count} deck", "{count} decks", proof.decks)]),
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
