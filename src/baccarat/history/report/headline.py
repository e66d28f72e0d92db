"""Write an audit's headline: what was found, what was checked, and what was not and why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from baccarat.history.audit_result import AuditResult
from baccarat.history.columns.layout import BALANCES, CARD_ROLES, PAYMENTS, TOTALS, WINS
from baccarat.i18n import N_, _, all_of, ngettext, number, prose, quoted


class _Check(NamedTuple):
    name: str
    roles: tuple[str, ...]  # The roles of the columns that record what is checked.
    lacking: str  # Why no coup was checked, although there is such a column.


_CHECKS = {
    "draw": _Check(N_("draws"), CARD_ROLES, N_("no coup has readable cards for both hands")),
    "total": _Check(N_("totals"), TOTALS, N_("no coup has both totals and cards to compare")),
    "winner": _Check(
        N_("winners"),
        ("winner", "results", *WINS),
        N_("no coup has both a winner and cards or totals to compare it with"),
    ),
    "multiplier": _Check(
        N_("multipliers"), ("multipliers",), N_("no coup has readable multipliers")
    ),
    "payout": _Check(
        N_("payouts"),
        ("stake", "stake_on", "status", *PAYMENTS, *BALANCES),
        N_("no coup has both a payout and a stake that can be settled"),
    ),
}


def _checks_of(audit: AuditResult) -> dict[str, _Check]:
    """Return the checks that apply to the table. Only some tables have multipliers."""
    return {kind: check for kind, check in _CHECKS.items() if kind in audit.checked}


def _why_not(audit: AuditResult, kind: str) -> str | None:
    """Say why no coup had this check.

    Return None if the check is of totals and the file has none, which is not worth a remark.
    """
    check = _CHECKS[kind]
    if names := [quoted(name) for name, role in audit._ignored.items() if role in check.roles]:
        return _("the reading ignores {names}", names=all_of(names))
    if audit._roles.intersection(check.roles):
        return _(check.lacking)
    if kind == "total":
        return None
    # Say "the file records none" only if all of the file was read.
    if (
        "sheet" in audit.mapping
        or any(column.role == "ignore" for column in audit.columns)
        or any(note.topic in ("left_over", "skipped") for note in audit.notes)
    ):
        return _("the part that was read has none")
    return _("the file records none")


def _coverage(audit: AuditResult) -> Iterator[str]:
    """Yield sentences on what was checked. Checks with the same count or reason share one."""
    by_coups, by_reason = defaultdict[int, list[str]](list), defaultdict[str, list[str]](list)
    for kind, check in _checks_of(audit).items():
        if coups := audit.checked[kind]:
            by_coups[coups].append(_(check.name))
        elif reason := _why_not(audit, kind):
            by_reason[reason].append(_(check.name))
    for coups, names in sorted(by_coups.items(), reverse=True):
        message = _("{checks} checked.")
        if coups < audit.coups:
            message = _("{checks} checked in {count} of the {coups} coups.")
        yield message.format(checks=all_of(names), count=number(coups), coups=number(audit.coups))
    for reason, names in by_reason.items():
        yield _("{checks} were not checked: {reason}.", checks=all_of(names), reason=reason)


def verdict_sentence(audit: AuditResult) -> str:
    coups = ngettext("{count} coup", "{count} coups", audit.coups)
    if audit.faults:
        faults = ngettext("{count} fault", "{count} faults", audit.faults)
        opening = _("{coups} read, {faults} found.", coups=coups, faults=faults)
    elif not any(audit.checked[kind] for kind in _checks_of(audit)):
        opening = _("{coups} read, but nothing could be checked against the rules.", coups=coups)
    elif audit.verdict == "clean":
        opening = _("{coups} read, and no faults found.", coups=coups)
    else:
        opening = _("{coups} read, and no faults found, but the audit is incomplete.", coups=coups)
    sentences = [opening, *(text[0].upper() + text[1:] for text in _coverage(audit))]
    if audit._why_incomplete:
        sentences.append(audit._why_incomplete)
    if any(note.topic == "unchecked" for note in audit.notes):
        sentences.append(_("See also {heading}.", heading=quoted(_("Not checked"))))
    if unread := [note.message for note in audit.notes if note.topic == "left_over"]:
        sentences += [_("Part of the file was left out."), unread[0]]
    return prose(sentences)
