"""ask-again history"""

import json
from argparse import Namespace
from itertools import islice

from uq_core.cli.terminal import show
from uq_core.data.checks import Query
from uq_core.data.errors import AskAgainError
from uq_core.data.text import shorten
from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.verdict import reservations
from uq_core.work.calibrations import chance_for
from uq_core.work.desk import Desk


def run(arguments: Namespace) -> None:
    if arguments.limit is not None and arguments.limit < 1:
        raise AskAgainError("Give --limit a number of 1 or more.")
    desk, query = Desk(), Query(arguments.search)
    history = desk.history
    if arguments.json:
        checks = islice(history.whole_checks(query), arguments.limit)
        print(json.dumps([check_json(check, chance_for(desk, check)) for check in checks]))
        return
    lines = [
        f"{summary.id}  {summary.created_at.astimezone():%Y-%m-%d %H:%M}  "
        f"{summary.verdict or summary.status:<15}  {shorten(summary.question, 70)}"
        + "".join(f"  ({each})" for each in reservations(summary))
        for summary in islice(history.summaries(query), arguments.limit)
    ]
    show("\n".join(lines) or "No checks found.")
