"""An examiner's decisions. Each is tied to a pair of files and to the text that it was about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum

import numpy as np
from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, select

from textspur.reuse.arrays import ODD, Hashes
from textspur.reuse.words import prepare
from textspur.warehouse import changes
from textspur.warehouse.dimensions import cut
from textspur.warehouse.schema import fact_decision
from textspur.warehouse.writes import now, upsert

# A new reader or aligner may move a passage's edges. With this much in common, it is the same.
_SAME_TEXT, _MOST_NEW_WORDS = 0.8, 20
_LONGEST_QUOTED, _LONGEST_REASON = 3_000_000, 10_000
_ON_FILE = (
    select(fact_decision)
    .filter_by(file_key=bindparam("key"))
    .order_by(fact_decision.c.position.desc())
)


class Verdict(StrEnum):
    OPEN = "open"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


class Decision(Struct, frozen=True):
    verdict: Verdict
    reason: str
    decided_by: str
    decided: datetime
    # Empty for a decision on the traces of a pair.
    quoted: str


def record_decision(
    connection: Connection,
    files: tuple[int, int],
    quoted: Iterable[str],
    verdict: Verdict,
    reason: str,
    decided_by: str,
) -> None:
    """Earlier decisions stay on record; the latest on a text holds. OPEN takes one back."""
    changes.lock(connection)
    pair = {"file_key": files[0], "source_file_key": files[1]}
    last = connection.scalar(select(func.max(fact_decision.c.position)).filter_by(**pair)) or 0
    common = {
        "verdict": verdict.value,
        "reason": reason[:_LONGEST_REASON],
        "decided_by": cut(decided_by),
        "decided": now(),
    }
    rows = [
        pair | common | {"position": position, "quoted": text[:_LONGEST_QUOTED]}
        for position, text in enumerate(quoted, last + 1)
    ]
    upsert(connection, fact_decision, rows)


def decisions_on(connection: Connection, file_key: int) -> dict[int, list[Decision]]:
    """By the source's file key, the latest first."""
    found = defaultdict(list)
    for row in connection.execute(_ON_FILE, {"key": file_key}):
        decision = Decision(
            Verdict(row.verdict), row.reason, row.decided_by, row.decided, row.quoted
        )
        found[row.source_file_key].append(decision)
    return found


def standing(decisions: Sequence[Decision], texts: Sequence[str]) -> list[Decision | None]:
    """For each text, the decision that holds. One whose text has gone holds for nothing."""
    if not decisions:
        return [None] * len(texts)
    decided = [(decision, _word_pairs(decision.quoted)) for decision in decisions]

    def latest(text: str) -> Decision | None:
        pairs = _word_pairs(text[:_LONGEST_QUOTED])
        for decision, theirs in decided:
            tolerance = min((1 - _SAME_TEXT) * len(pairs), _MOST_NEW_WORDS)
            if text == decision.quoted or len(pairs - theirs) < tolerance:
                return None if decision.verdict is Verdict.OPEN else decision
        return None

    return [latest(text) for text in texts]


def overall(verdicts: Iterable[Verdict | None]) -> Verdict | None:
    """Open while anything is; None if there is nothing to decide."""
    found = set(verdicts)
    return next((verdict for verdict in Verdict if verdict in found), None)


def _word_pairs(text: str) -> set[int]:
    forms: Hashes = prepare(text).forms
    return set((forms[:-1] * np.uint64(ODD) + forms[1:]).tolist())
