"""Save, find and delete checks."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any, Literal

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, Row, column, delete, func, insert, select, table, update

from uq_core.data.checks import Check, Entry, Mark, Status, Summary
from uq_core.data.errors import StorageError
from uq_core.data.text import storable
from uq_core.storage.database import Database
from uq_core.storage.encoding import adapter, entry_columns, entry_from
from uq_core.storage.processes import has_died, now, this_process
from uq_core.storage.tables import bodies, checks, entries

_search = table("search", column("rowid"), column("search_text"))
_INDEXED_FROM = 3  # the index holds runs of three characters


@dataclass(frozen=True)
class Query:
    words: str = ""
    verdict: str | None = None
    mark: Mark | Literal["unmarked"] | None = None


class History:
    """One owner's checks. Those of others can be neither seen nor changed through it."""

    def __init__(self, database: Database | None = None, owner: str = "") -> None:
        self.database = database or Database()
        self.owner = owner

    def save(self, check: Check, chatbot: str) -> None:
        """Store the whole check, new or not. Its mark is left alone: only `mark` sets that."""
        summary = _summary_columns(check, chatbot)
        body = adapter(Check).dump_json(check, exclude={"log", "mark"}).decode()
        with self.database.writing() as connection:
            number = self._number(connection, check.id)
            if number is None:
                created_at = check.created_at.astimezone(UTC).replace(tzinfo=None)
                new = insert(checks).values(id=check.id, owner=self.owner, created_at=created_at, **summary)
                number = connection.execute(new.returning(checks.c.number)).scalar_one()
            else:
                connection.execute(update(checks).where(checks.c.number == number).values(summary))
                for child in (bodies, entries):
                    connection.execute(delete(child).where(child.c.number == number))
            connection.execute(insert(bodies).values(number=number, json=body))
            _insert_entries(connection, number, 0, check.log)

    def catch_up(self, check: Check) -> None:
        """Store the entries that the log has gained."""
        with self.database.writing() as connection:
            if (number := self._number(connection, check.id)) is not None:
                stored = connection.execute(
                    select(func.count()).where(entries.c.number == number)
                ).scalar_one()
                _insert_entries(connection, number, stored, check.log[stored:])
                connection.execute(update(checks).where(checks.c.number == number).values(updated_at=now()))

    def get(self, check_id: str) -> Check | None:
        with self.database.reading() as connection:
            found = select(checks, bodies.c.json).join(bodies).where(self._is(check_id))
            if (row := connection.execute(found).first()) is None:
                return None
            logged = select(entries).where(entries.c.number == row.number).order_by(entries.c.position)
            entry_rows = connection.execute(logged).all()
        try:
            check: Check = adapter(Check).validate_json(row.json)
            log = tuple(entry_from(entry.kind, entry.json) for entry in entry_rows)
        except (ValidationError, KeyError):
            raise StorageError(
                f"Check {row.id} is damaged or from a newer Ask Again; update the app."
            ) from None
        return replace(check, log=log, status=_status(row), mark=row.mark)

    def find(self, query: Query, limit: int, before: int | None = None) -> list[Summary]:
        """Newest first. Pass the last `number` of one page as `before` to get the next."""
        found = select(checks).where(checks.c.owner == self.owner)
        order: ColumnElement[int] = checks.c.number
        words = _fold(query.words).split()[:20]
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
            connection.execute(delete(checks).where(self._is(check_id)))

    def _is(self, check_id: str) -> ColumnElement[bool]:
        return (checks.c.id == storable(check_id)) & (checks.c.owner == self.owner)

    def _number(self, connection: Connection, check_id: str) -> int | None:
        """The row stays locked, so that two processes can't mix their logs."""
        found = select(checks.c.number).where(self._is(check_id)).with_for_update()
        number: int | None = connection.scalar(found)
        return number


def _fold(text: str) -> str:
    """Search ignores case and accents."""
    return "".join(
        c for c in unicodedata.normalize("NFKD", storable(text).casefold()) if not unicodedata.combining(c)
    )


def _insert_entries(connection: Connection, number: int, start: int, log: Sequence[Entry]) -> None:
    rows = [
        {"number": number, "position": position, **entry_columns(entry)}
        for position, entry in enumerate(log, start)
    ]
    if rows:
        connection.execute(insert(entries), rows)


def _summary_columns(check: Check, chatbot: str) -> dict[str, object]:
    result = check.result
    top_answer = result.top_answer if result and result.sentences is None else None
    return {
        "updated_at": now(),
        "status": check.status,
        "process": this_process() if check.status == "running" else None,
        "question": check.plan.question,
        "chatbot": chatbot,
        "verdict": result and result.verdict,
        "top_answer": top_answer,
        "confidence": result and result.confidence,
        "search_text": _fold(f"{check.plan.question}\n{top_answer or ''}\n{chatbot}"),
    }


def _status(row: Row[Any]) -> Status:
    status: Status = "interrupted" if has_died(row.status, row.process, row.updated_at) else row.status
    return status


def _summary(row: Row[Any]) -> Summary:
    return Summary(
        row.number,
        row.id,
        row.created_at.replace(tzinfo=UTC),
        row.question,
        row.chatbot,
        _status(row),
        row.verdict,
        row.top_answer,
        row.confidence,
        row.mark,
    )
