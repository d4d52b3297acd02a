"""Save, find and delete checks."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC

from sqlalchemy import ColumnElement, Connection, column, delete, insert, select, table, update

from uq_core.data.checks import Check, Entry, Mark, Query, Summary
from uq_core.data.errors import ClaimError
from uq_core.data.text import storable
from uq_core.storage.claims import (
    WorkRow,
    refuse_if_claimed,
    renew_claim,
    status_columns,
    status_of,
)
from uq_core.storage.database import Database
from uq_core.storage.encoding import adapter, readable
from uq_core.storage.listing import listed_columns, search_terms
from uq_core.storage.logs import StoredLog
from uq_core.storage.tables import bodies, checks, entries

_search = table("search", column("rowid"), column("search_text"))
_INDEXED_FROM = 3  # the index holds runs of three characters


class History:
    """One owner's checks. Those of others can be neither seen nor changed through it."""

    def __init__(self, database: Database | None = None, owner: str = "") -> None:
        self.database = database or Database()
        self.owner = owner

    def save(self, check: Check, chatbot: str, before: Check | None = None) -> None:
        """Store the whole check, new or not. Its mark is left alone: only `mark` sets that.

        Saving it as running claims it. Stored entries are given up only if `before` has them, which
        shows that the caller knew of them.
        """
        body = adapter(Check).dump_json(check, exclude={"log", "mark"}).decode()
        summary = _summary_columns(check, chatbot, body)
        with self.database.writing() as connection:
            if row := self._locked(connection, check.id):
                refuse_if_claimed(row, even_by_us=check.status == "running")
                number = row.number
                connection.execute(update(checks).filter_by(number=number).values(summary))
                connection.execute(update(bodies).filter_by(number=number).values(json=body))
            else:
                created_at = check.created_at.astimezone(UTC).replace(tzinfo=None)
                new = insert(checks).values(id=check.id, owner=self.owner, created_at=created_at, **summary)
                number = connection.execute(new.returning(checks.c.number)).scalar_one()
                connection.execute(insert(bodies).values(number=number, json=body))
            log = _log(connection, number)
            if (stored := log.read()) != check.log[: len(stored)]:
                if stored != (before or check).log[: len(stored)]:
                    raise ClaimError("This check has been changed elsewhere; reload the page and try again.")
                log.clear()
            log.catch_up(check.log)

    def catch_up(self, check_id: str, log: Sequence[Entry]) -> None:
        with self.database.writing() as connection:
            _log(connection, renew_claim(connection, checks, self._is(check_id)).number).catch_up(log)

    def get(self, check_id: str) -> Check | None:
        with self.database.reading() as connection, readable(f"Check {check_id}"):
            found = select(checks, bodies.c.json).join(bodies).where(self._is(check_id))
            if (row := connection.execute(found).first()) is None:
                return None
            check: Check = adapter(Check).validate_json(row.json)
            return replace(
                check, log=_log(connection, row.number).read(), status=status_of(row), mark=row.mark
            )

    def find(self, query: Query, limit: int, before: int | None = None) -> list[Summary]:
        """Newest first. Pass the last `number` of one page as `before` to get the next."""
        found = select(checks).where(checks.c.owner == self.owner)
        order: ColumnElement[int] = checks.c.number
        words = search_terms(query.words)
        if indexed := [word for word in words if self.database.is_sqlite and len(word) >= _INDEXED_FROM]:
            phrases = " ".join('"' + word.replace('"', '""') + '"' for word in indexed)
            found = found.join(_search, _search.c.rowid == order).where(_search.c.search_text.match(phrases))
            order = _search.c.rowid
        found = found.where(
            *(checks.c.search_text.contains(w, autoescape=True) for w in words if w not in indexed)
        )
        if query.verdict:
            found = found.where(checks.c.verdict == query.verdict)
        if query.mark:
            found = found.where(checks.c.mark == (None if query.mark == "unmarked" else query.mark))
        if before is not None:
            found = found.where(order < before)
        with self.database.reading() as connection:
            return [_summary(row) for row in connection.execute(found.order_by(order.desc()).limit(limit))]

    def summaries(self, query: Query) -> Iterator[Summary]:
        before = None
        while page := self.find(query, 500, before):
            yield from page
            before = page[-1].number

    def whole_checks(self, query: Query) -> Iterator[Check]:
        return (check for summary in self.summaries(query) if (check := self.get(summary.id)))

    def mark(self, check_id: str, mark: Mark | None) -> None:
        with self.database.writing() as connection:
            connection.execute(update(checks).where(self._is(check_id)).values(mark=mark))

    def delete(self, check_id: str) -> None:
        with self.database.writing() as connection:
            if row := self._locked(connection, check_id):
                refuse_if_claimed(row, even_by_us=False)
                connection.execute(delete(checks).filter_by(number=row.number))

    def _is(self, check_id: str) -> ColumnElement[bool]:
        return (checks.c.id == storable(check_id)) & (checks.c.owner == self.owner)

    def _locked(self, connection: Connection, check_id: str) -> WorkRow | None:
        return connection.execute(select(checks).where(self._is(check_id)).with_for_update()).first()


def _log(connection: Connection, number: int) -> StoredLog:
    return StoredLog(connection, entries, {"number": number})


def _summary_columns(check: Check, chatbot: str, body: str) -> dict[str, object]:
    result = check.result
    return {
        **status_columns(check.status),
        **listed_columns(json.loads(body), chatbot),
        "question": check.plan.question,
        "chatbot": chatbot,
        "verdict": result and result.verdict,
        "top_answer": result.top_answer if result and result.sentences is None else None,
        "confidence": result and result.confidence,
        "dissenters": (result and ", ".join(each.name for each in result.dissenters)) or None,
        "differing": (result and "; ".join(fact.text for fact in result.facts_that("differs"))) or None,
        "unchecked": len(result.facts_that("not mentioned")) if result and result.facts is not None else None,
    }


def _summary(row: WorkRow) -> Summary:
    return Summary(
        row.number,
        row.id,
        row.created_at.replace(tzinfo=UTC),
        row.question,
        row.chatbot,
        status_of(row),
        row.verdict,
        row.top_answer,
        row.confidence,
        row.mark,
        row.own_answer,
        row.answers,
        row.planned,
        row.dissenters,
        row.differing,
        row.unchecked,
    )
