"""CSV that a spreadsheet opens as text, whatever a user or a chatbot wrote."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from uq_core.chatbots.services import chatbot_name
from uq_core.checks.assessing import transcript_of
from uq_core.data.checks import Check, Summary
from uq_core.data.readings import Fact
from uq_core.data.results import Scored
from uq_core.reports.checks.as_json import summary_json
from uq_core.reports.checks.others import disputes_of, shown_facts

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_HISTORY_COLUMNS = (
    "id",
    "created_at",
    "question",
    "chatbot",
    "status",
    "verdict",
    "top_answer",
    "confidence",
    "mark",
    "dissenters",
    "own_answer",
    "differing",
    "unchecked",
)


def history_csv(summaries: Iterable[Summary]) -> bytes:
    rows = map(summary_json, summaries)
    return as_csv(_HISTORY_COLUMNS, ([row[name] for name in _HISTORY_COLUMNS] for row in rows))


def replies_csv(check: Check) -> bytes:
    return as_csv(
        ("question", "wording", "reply", "ending", "short_answer", "group", "chatbot"), _reply_rows(check)
    )


def facts_csv(result: Scored) -> bytes:
    def row(fact: Fact) -> Sequence[object]:
        rivals = "; ".join(f"{label} ({count})" for label, count in fact.others)
        changed = "yes" * fact.is_corrected
        return fact.text, fact.status, fact.same, rivals, fact.sentence, disputes_of(fact, result), changed

    header = "fact", "status", "same", "others", "sentence", "other_chatbots", "changed_by_you"
    return as_csv(header, map(row, shown_facts(result)))


def _reply_rows(check: Check) -> Iterator[Sequence[object]]:
    reading = check.result.reading if check.result else None
    replies = ((wording, reply) for wording in transcript_of(check).wordings for reply in wording.replies)
    for index, (wording, reply) in enumerate(replies):
        row: list[object] = [check.plan.question, wording.question, reply.text, reply.ending]
        read = reading.replies[index] if reading else None
        group = reading and read and (f"({read.kind})" if read.group is None else reading.labels[read.group])
        yield [*row, read and read.short, group, chatbot_name(check.plan.chatbot)]
    for name, (asked,) in transcript_of(check).others:
        yield from (
            [asked.question, asked.question, r.text, r.ending, None, None, name] for r in asked.replies
        )


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    # Every cell is quoted, so that a spreadsheet set to semicolons can't split one into a formula.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r", "\n"))
    ):
        return f"'{cell}"
    return cell
