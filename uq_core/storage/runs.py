"""Save, find and delete test runs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, Row, Table, delete, func, insert, select, update

from uq_core.data.checks import Entry
from uq_core.data.errors import AskAgainError, StorageError
from uq_core.data.runs import Criterion, Outcome, Question, Run, RunPlan, RunStatus, RunSummary
from uq_core.data.text import storable
from uq_core.storage.database import Database
from uq_core.storage.encoding import adapter, as_json, digest, entry_columns, entry_from
from uq_core.storage.processes import has_died, now, this_process
from uq_core.storage.tables import run_entries, run_outcomes, run_overrules, runs

_SUMMARY_COLUMNS = [column for column in runs.c if column.name != "json"]


@dataclass(frozen=True)
class _Body:
    plan: RunPlan
    questions: tuple[Question, ...]


class RunStore:
    """One owner's runs. Those of others can be neither seen nor changed through it."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self.database = database
        self.owner = owner

    def add(self, run: Run, chatbot: str, logs: Sequence[Mapping[int, Sequence[Entry]]] = ()) -> None:
        """A new run, or a finished one with its logs."""
        new = insert(runs).values(
            id=run.id,
            created_at=run.created_at.astimezone(UTC).replace(tzinfo=None),
            updated_at=now(),
            owner=self.owner,
            status=run.status,
            title=run.plan.title,
            chatbot=chatbot,
            criterion=run.criterion,
            size=len(run.questions),
            fingerprint=_fingerprint(run),
            json=as_json(_Body(run.plan, run.questions)),
        )
        with self.database.writing() as connection:
            connection.execute(new)
            for question, by_method in enumerate(logs):
                for method, entries in by_method.items():
                    _insert_entries(connection, run.id, question, method, 0, entries)
                outcome = as_json(run.outcomes[question])
                connection.execute(insert(run_outcomes).values(run=run.id, question=question, json=outcome))

    def get(self, run_id: str) -> Run | None:
        with self.database.reading() as connection:
            if (row := connection.execute(select(runs).where(self._is(run_id))).first()) is None:
                return None
            outcomes, overrules = (
                connection.execute(select(t).where(t.c.run == row.id).order_by(t.c.question)).all()
                for t in (run_outcomes, run_overrules)
            )
        with _readable(row.id):
            body: _Body = adapter(_Body).validate_json(row.json)
            return Run(
                row.id,
                row.created_at.replace(tzinfo=UTC),
                body.plan,
                body.questions,
                _status(row),
                row.problem,
                row.criterion,
                {outcome.question: adapter(Outcome).validate_json(outcome.json) for outcome in outcomes},
                {(overrule.question, overrule.label): overrule.is_right for overrule in overrules},
            )

    def summaries(self, *, like: Run | None = None) -> list[RunSummary]:
        """Newest first; with `like`, only those with the same questions and settings."""
        finished = select(func.count()).where(run_outcomes.c.run == runs.c.id).scalar_subquery()
        found = select(*_SUMMARY_COLUMNS, finished.label("finished")).order_by(runs.c.created_at.desc())
        found = found.where(runs.c.owner == self.owner)
        if like:
            found = found.where(runs.c.fingerprint == _fingerprint(like))
        with self.database.reading() as connection:
            rows = connection.execute(found).all()
        return [
            RunSummary(
                r.id, r.created_at.replace(tzinfo=UTC), r.title, r.chatbot, _status(r), r.size, r.finished
            )
            for r in rows
        ]

    def claim(self, run_id: str) -> None:
        """Mark the run as this process's, so that no question is paid for twice."""
        with self._changing(run_id) as connection:
            _refuse_if_running(connection, run_id)
            running = {"status": "running", "process": this_process(), "problem": None}
            connection.execute(update(runs).where(runs.c.id == run_id).values(running))

    def release(self, run_id: str, status: RunStatus, problem: str | None) -> None:
        self._set(run_id, status=status, problem=problem, process=None)

    def grade_by(self, run_id: str, criterion: Criterion) -> None:
        self._set(run_id, criterion=criterion)

    def append(self, run_id: str, question: int, method: int, start: int, entries: Sequence[Entry]) -> None:
        with self._changing(run_id) as connection:
            _insert_entries(connection, run_id, question, method, start, entries)

    def logs(self, run_id: str, question: int) -> dict[int, tuple[Entry, ...]]:
        """What has been logged for one question, by method."""
        found = select(run_entries).join(runs).where(self._is(run_id), run_entries.c.question == question)
        found = found.order_by(run_entries.c.position)
        logs: dict[int, list[Entry]] = {}
        with self.database.reading() as connection, _readable(run_id):
            for row in connection.execute(found):
                logs.setdefault(row.method, []).append(entry_from(row.kind, row.json))
        return {method: tuple(log) for method, log in logs.items()}

    def failures(self, run_id: str) -> Counter[int]:
        """How many calls have failed for each question."""
        failed = run_entries.c.json.contains('"ending":"failed"')
        with self.database.reading() as connection:
            found = select(run_entries.c.question).where(run_entries.c.run == run_id, failed)
            return Counter(connection.scalars(found))

    def finish(self, run_id: str, question: int, outcome: Outcome) -> None:
        self._put(run_outcomes, run_id, {"question": question}, {"json": as_json(outcome)})

    def overrule(self, run_id: str, question: int, label: str, is_right: bool | None) -> None:
        """None takes the overrule back."""
        values = {} if is_right is None else {"is_right": is_right}
        self._put(run_overrules, run_id, {"question": question, "label": label}, values)

    def delete(self, run_id: str) -> None:
        """With its replies, and any calibration made from it."""
        with self._changing(run_id) as connection:
            _refuse_if_running(connection, run_id)
            connection.execute(delete(runs).where(runs.c.id == run_id))

    def _set(self, run_id: str, **values: object) -> None:
        with self._changing(run_id) as connection:
            connection.execute(update(runs).where(runs.c.id == run_id).values(values))

    def _put(self, table: Table, run_id: str, key: dict[str, Any], values: dict[str, Any]) -> None:
        with self._changing(run_id) as connection:
            connection.execute(delete(table).filter_by(run=run_id, **key))
            if values:
                connection.execute(insert(table).values(run=run_id, **key, **values))

    @contextmanager
    def _changing(self, run_id: str) -> Iterator[Connection]:
        with self.database.writing() as connection:
            if not connection.scalar(select(runs.c.id).where(self._is(run_id)).with_for_update()):
                raise StorageError("That test is not here; it may have been deleted.")
            yield connection
            connection.execute(update(runs).where(runs.c.id == run_id).values(updated_at=now()))

    def _is(self, run_id: str) -> ColumnElement[bool]:
        return (runs.c.id == storable(run_id)) & (runs.c.owner == self.owner)


def _insert_entries(
    connection: Connection, run_id: str, question: int, method: int, start: int, entries: Sequence[Entry]
) -> None:
    key = {"run": run_id, "question": question, "method": method}
    rows = [{**key, "position": place, **entry_columns(entry)} for place, entry in enumerate(entries, start)]
    connection.execute(insert(run_entries), rows)


def _fingerprint(run: Run) -> str:
    return digest(_Body(replace(run.plan, title=""), run.questions))


def _status(row: Row[*tuple[Any, ...]]) -> RunStatus:
    status: RunStatus = "interrupted" if has_died(row.status, row.process, row.updated_at) else row.status
    return status


def _refuse_if_running(connection: Connection, run_id: str) -> None:
    row = connection.execute(select(*_SUMMARY_COLUMNS).where(runs.c.id == run_id)).first()
    if row and _status(row) == "running":
        raise AskAgainError("This test is running, here or in another program; pause it first.")


@contextmanager
def _readable(run_id: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, KeyError):
        raise StorageError(f"Test {run_id} is damaged or from a newer Ask Again; update the app.") from None
