"""Stores scorecards in tables.sqlite3. Each is one shoe, and is reached by a token.

A row of `scorecards` holds the present `content` as JSON, and a `revision` that counts the changes
to its coups. A client names the revision that it saw, and is refused if there is a later one.

Every change also adds a row to `scorecard_versions`, which has three uses:

- `digest` is a hash of the previous digest and the new content. The list of digests is the
  scorecard's *lineage*. If one lineage starts with another, it is a later state of the same
  scorecard, which is what an import needs to know.
- `change_id` and `request` recognise a request that is sent again.
- `undo` says how to reverse the change. It is null once the change has been undone, and for a
  change that cannot be undone, such as a new name.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from baccarat.game.cards import parse_cards, write_cards
from baccarat.i18n import _
from baccarat.presentation.shapes import TypedDict
from baccarat.scoring import Scorecard
from baccarat.scoring.entries import STANDARD_DEALING
from baccarat.scoring.lines import parse_entry
from baccarat.web import limits
from baccarat.web.limits import Refusal
from baccarat.web.times import now
from baccarat.web.tokens import copy_token, hashed, original_token

# In hexadecimal digits. A digest detects damage and tells versions apart. It guards no secret.
DIGEST_LENGTH = 16
_SELECT = "SELECT id, copy, started, changed, revision, content FROM scorecards"


class Content(TypedDict):
    """A scorecard as it is stored and exported. Each coup is a line that a user could type."""

    name: str
    decks: int
    coups: list[str]
    pending: str


def content_of(scorecard: Scorecard) -> Content:
    return {
        "name": scorecard.name,
        "decks": scorecard.decks,
        "coups": list(map(str, scorecard.entries)),
        "pending": write_cards(scorecard.pending),
    }


def scorecard_from(content: Content) -> Scorecard:
    entries = tuple(parse_entry(line, STANDARD_DEALING) for line in content["coups"])
    return Scorecard(content["name"], content["decks"], entries, parse_cards(content["pending"]))


def next_digest(lineage: Sequence[str], content: Content) -> str:
    """Return the digest of the version that has `content` and follows `lineage`."""
    text = json.dumps([list(lineage[-1:]), content], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]


class Request(NamedTuple):
    """The id that a client gave to a change, and what it asked for, as JSON `text`."""

    change_id: str | None = None
    text: str | None = None


_NO_REQUEST = Request()


class _Undo(NamedTuple):
    """How to reverse a change: put `coups` in place of those from `start` up to `end`."""

    start: int
    end: int
    coups: list[str]
    pending: str


def _undo_between(before: Content, after: Content) -> _Undo:
    """Return the undo for a change. It holds only the coups that the change replaced."""
    old, new = before["coups"], after["coups"]
    shorter = min(len(old), len(new))
    same_at_start = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    rest = shorter - same_at_start
    same_at_end = next((i for i in range(rest) if old[-1 - i] != new[-1 - i]), rest)
    replaced = old[same_at_start : len(old) - same_at_end]
    return _Undo(same_at_start, len(new) - same_at_end, replaced, before["pending"])


class StoredScorecard:
    """Reads and changes one stored scorecard. It is valid only within its transaction."""

    def __init__(
        self,
        sql: Connection,
        key: int,
        copy: int,
        started: str,
        changed: str,
        revision: int,
        content: str,
    ) -> None:
        self._sql, self._key = sql, key
        self.copy, self.started, self.changed, self.revision = copy, started, changed, revision
        self.content: Content = json.loads(content)

    @cached_property
    def scorecard(self) -> Scorecard:
        return scorecard_from(self.content)

    def lineage(self, *, last: int = -1) -> list[str]:
        """Return the digests of the versions, oldest first: all of them, or only the `last` few."""
        query = (
            "SELECT digest FROM scorecard_versions WHERE scorecard_id = ? "
            "ORDER BY number DESC LIMIT ?"
        )
        return [digest for (digest,) in self._sql.execute(query, (self._key, last))][::-1]

    def is_repeat(self, request: Request) -> bool:
        """Return whether this change has been made. Refuse it if another change has its id."""
        query = (
            "SELECT request FROM scorecard_versions INDEXED BY versions_by_change "
            "WHERE scorecard_id = ? AND change_id = ?"
        )
        found = self._sql.execute(query, (self._key, request.change_id)).fetchone()
        # Version 3 of the database did not store the requests.
        if found and found[0] not in (request.text, None):
            raise Refusal(409, "id_used", _("This id is withdrawn, or is another change's."))
        return bool(found)

    def _add_version(
        self, digest: str, request: Request = _NO_REQUEST, undo: _Undo | None = None
    ) -> None:
        query = "SELECT max(number) FROM scorecard_versions WHERE scorecard_id = ?"
        number = (self._sql.execute(query, (self._key,)).fetchone()[0] or 0) + 1
        undo_text = json.dumps(undo) if undo else None
        self._sql.execute(
            "INSERT INTO scorecard_versions VALUES (?, ?, ?, ?, ?, ?)",
            (self._key, number, digest, request.change_id, undo_text, request.text),
        )

    def _write(self, scorecard: Scorecard, content: Content, changed: str) -> None:
        self.scorecard, self.content, self.changed = scorecard, content, changed
        self._sql.execute(
            "UPDATE scorecards SET changed = ?, revision = ?, content = ? WHERE id = ?",
            (changed, self.revision, json.dumps(content), self._key),
        )

    def _save(self, scorecard: Scorecard, request: Request, *, undoable: bool) -> None:
        content = content_of(scorecard)
        undo = _undo_between(self.content, content) if undoable else None
        self._add_version(next_digest(self.lineage(last=1), content), request, undo)
        self._write(scorecard, content, now())

    def describe(self, name: str, decks: int) -> None:
        """Set the name and the decks. The coups stay the same, and so does the revision."""
        described = replace(self.scorecard, name=name, decks=decks)
        if described != self.scorecard:
            self._save(described, _NO_REQUEST, undoable=False)

    def change(self, scorecard: Scorecard, request: Request) -> None:
        """Store a change to the coups."""
        self.revision += 1
        self._save(scorecard, request, undoable=True)

    def _latest_undo(self) -> tuple[int, str] | None:
        query = (
            "SELECT number, undo FROM scorecard_versions INDEXED BY versions_to_undo "
            "WHERE scorecard_id = ? AND undo IS NOT NULL ORDER BY number DESC LIMIT 1"
        )
        found: tuple[int, str] | None = self._sql.execute(query, (self._key,)).fetchone()
        return found

    def can_undo(self) -> bool:
        return bool(self.content["coups"] or self.content["pending"] or self._latest_undo())

    def undo(self, request: Request) -> None:
        """Reverse the latest change to the coups that has not been undone yet.

        The changes of an imported scorecard are not known, so its last card or coup is taken back.
        """
        if latest := self._latest_undo():
            number, text = latest
            undo, coups = _Undo(*json.loads(text)), list(self.content["coups"])
            coups[undo.start : undo.end] = undo.coups
            earlier = scorecard_from({**self.content, "coups": coups, "pending": undo.pending})
            query = (
                "UPDATE scorecard_versions SET undo = NULL WHERE scorecard_id = ? AND number = ?"
            )
            self._sql.execute(query, (self._key, number))
        else:
            earlier = self.scorecard.undo()
        self.revision += 1
        self._save(earlier, request, undoable=False)

    def continue_to(self, scorecard: Scorecard, lineage: Sequence[str], changed: str) -> None:
        """Take a later state from an import. Its `lineage` must start with the one here."""
        # The earlier changes cannot be undone any more, because their coups may have moved.
        query = "UPDATE scorecard_versions SET undo = NULL WHERE scorecard_id = ?"
        self._sql.execute(query, (self._key,))
        for digest in lineage[len(self.lineage()) :]:
            self._add_version(digest)
        self.revision += 1
        self._write(scorecard, content_of(scorecard), changed)

    def delete(self) -> None:
        self._sql.execute("DELETE FROM scorecards WHERE id = ?", (self._key,))

    def is_consistent(self) -> bool:
        *earlier, latest = self.lineage(last=2)
        return latest == next_digest(earlier, self.content)


def scorecards_are_consistent(sql: Connection) -> bool:
    return all(StoredScorecard(sql, *row).is_consistent() for row in sql.execute(_SELECT))


def find_scorecard(sql: Connection, token: str) -> StoredScorecard | None:
    row = sql.execute(f"{_SELECT} WHERE token_hash = ?", (hashed(token),)).fetchone()
    return StoredScorecard(sql, *row) if row else None


def require_scorecard(sql: Connection, token: str) -> StoredScorecard:
    if not (stored := find_scorecard(sql, token)):
        message = _("This scorecard is not here. It may have been deleted.")
        raise Refusal(401, "unknown_token", message)
    return stored


def scorecard_family(sql: Connection, token: str) -> dict[str, StoredScorecard]:
    """Return a scorecard's original and the copies that imports have made of it, by token."""
    rows = sql.execute(
        f"{_SELECT} WHERE family = ? ORDER BY copy", (hashed(original_token(token)),)
    )
    members = [StoredScorecard(sql, *row) for row in rows]
    return {copy_token(token, member.copy): member for member in members}


def add_scorecard(
    sql: Connection,
    token: str,
    scorecard: Scorecard,
    lineage: Sequence[str] = (),
    times: tuple[str, str] | None = None,
) -> StoredScorecard:
    """Store a new scorecard. An import gives its lineage, and when it was started and changed."""
    if sql.execute("SELECT count(*) FROM scorecards").fetchone()[0] >= limits.MOST_SCORECARDS:
        message = _("There are {most} scorecards already, and no more fit. Delete one.")
        raise Refusal(409, "limit", message.format(most=limits.MOST_SCORECARDS))
    content, (started, changed) = content_of(scorecard), times or (now(), now())
    original, _dot, copy = token.partition(".")
    key = sql.execute(
        "INSERT INTO scorecards VALUES (NULL, ?, ?, ?, ?, ?, 0, ?)",
        (hashed(token), hashed(original), int(copy or 0), started, changed, json.dumps(content)),
    ).lastrowid
    digests = enumerate(lineage or [next_digest([], content)], 1)
    sql.executemany(
        "INSERT INTO scorecard_versions VALUES (?, ?, ?, NULL, NULL, NULL)",
        ((key, number, digest) for number, digest in digests),
    )
    return require_scorecard(sql, token)
