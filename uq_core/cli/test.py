"""ask-again test"""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from uq_core.chatbots.services import chatbot_name, connection_to
from uq_core.cli.check import desk_for, method_from, others_from
from uq_core.cli.following import follow, get_ready
from uq_core.cli.terminal import show, tell
from uq_core.data.errors import AskAgainError
from uq_core.data.runs import Question, Run, RunPlan
from uq_core.data.text import shorten
from uq_core.evaluation.calibrating import Fitted, fit, track_record_of
from uq_core.evaluation.files.columns import Columns, find_columns, guess_columns
from uq_core.evaluation.files.opening import open_table
from uq_core.evaluation.files.questions import questions_in
from uq_core.evaluation.findings import Findings, findings_of
from uq_core.evaluation.packs import PACKS, pack_path
from uq_core.evaluation.planning import methods_to_compare, new_run
from uq_core.reports.checks.chance import calibration_sentences
from uq_core.reports.checks.verdict import percent
from uq_core.reports.runs.comparison import comparison_of
from uq_core.reports.runs.exports import questions_csv, report_html, run_json
from uq_core.reports.runs.sections import sections_of
from uq_core.reports.runs.summary import cost_line, headline_of, notes_on, tiles_of
from uq_core.reports.runs.tables import GRADE_NAMES, answer_shown
from uq_core.work import runs
from uq_core.work.desk import Desk

_SHAKIEST_SHOWN = 10


def run(arguments: Namespace) -> None:
    planned = _planned(arguments)
    if arguments.preview:
        _preview(planned, as_json=arguments.json)
        return
    for path in filter(None, (arguments.csv, arguments.html)):
        if not path.parent.is_dir():
            raise AskAgainError(f"There is no folder {path.parent} to write to; choose another.")
    desk = desk_for(arguments, planned.plan.chatbot)
    others = others_from(arguments)
    get_ready(desk, planned.plan.chatbot, *others)
    test = _gone_through(desk, planned, arguments)
    rivals = [
        _gone_through(desk, runs.put_to(planned, other, None), arguments)
        for other in others * (test.status == "finished")
    ]
    if test.outcomes:
        fitted = fit(track_record_of(test))
        if arguments.calibrate and fitted:
            desk.calibrations.use(fitted.calibration)
            tell("Checks with this chatbot and these settings will now show a chance of being right.")
        elif arguments.calibrate:
            tell("There are too few graded questions to calibrate, so checks are unchanged.")
        _report(findings_of(test), fitted, rivals, arguments)
    for each in (test, *rivals):
        if each.status != "finished":
            problem = each.problem or "The test is paused; run the same command again to go on."
            raise AskAgainError(f"{chatbot_name(each.plan.chatbot)}: {problem}" if rivals else problem)


def _gone_through(desk: Desk, planned: Run, arguments: Namespace) -> Run:
    """In a comparison, a side that has finished is not paid for again while the other is resumed."""
    earlier = [s for s in desk.runs.summaries(like=planned) if s.status != "finished" or arguments.other]
    return carried_out(desk, planned, earlier[0].id if earlier and not arguments.fresh else None)


def carried_out(desk: Desk, planned: Run, earlier_id: str | None) -> Run:
    """Start the run, or go on with an earlier one like it. Ctrl-C pauses."""
    tell(cost_line(planned))
    job = runs.resume(desk, earlier_id) if earlier_id else runs.start(desk, planned)
    if earlier_id:
        tell(f"Going on with an earlier test, which has finished {len(job.test.outcomes):,} of them.")
    follow(job, "Pausing.")
    runs.grade_by(desk, job.id, planned.criterion)
    return replace(desk.runs.get(job.id) or job.test, status=job.status, problem=job.problem)


def _planned(arguments: Namespace) -> Run:
    if arguments.limit is not None and arguments.limit < 1:
        raise AskAgainError("Give --limit a number of 1 or more.")
    path = Path(arguments.file)
    is_pack = arguments.file in PACKS and not path.is_file()
    questions = _questions(pack_path(arguments.file) if is_pack else path, arguments)[: arguments.limit]
    plan = RunPlan(
        PACKS[arguments.file] if is_pack else path.name,
        connection_to(arguments.provider, arguments.model, arguments.base_url),
        methods_to_compare(method_from(arguments), questions, arguments.compare),
        stated=arguments.stated,
        white_box=arguments.white_box,
    )
    return new_run(plan, questions, arguments.grading)


def _questions(path: Path, arguments: Namespace) -> tuple[Question, ...]:
    if (arguments.header_row or 0) < 0:
        raise AskAgainError("Give --header-row a row's number, or 0 for none.")
    table = open_table(path, arguments.header_row)
    question = arguments.question_column and find_columns(table, [arguments.question_column])[0]
    columns = guess_columns(table, question)
    if arguments.answer_columns is not None or arguments.option_columns is not None:
        answers, options = (
            find_columns(table, n or ()) for n in (arguments.answer_columns, arguments.option_columns)
        )
        # The flag that was left out keeps its guess, without the columns that the other one names.
        if arguments.answer_columns is None:
            answers = tuple(name for name in columns.answers if name not in options)
        if arguments.option_columns is None and not set(answers) & set(columns.options):
            options = columns.options
        columns = Columns(columns.question, answers, options)
    found = questions_in(table, replace(columns, marking=arguments.marking))
    if not any(question.gold for question in found.questions):
        tell("No answers were found, so nothing will be graded; name their column with --answer-columns.")
    for note in found.notes:
        tell(note)
    return found.questions


def _preview(planned: Run, *, as_json: bool) -> None:
    tell(cost_line(planned))
    if as_json:
        print(json.dumps([{"question": q.text, "gold": q.gold} for q in planned.questions]))
    else:
        show("\n".join(f"{q.text}\n  -> {'; '.join(q.gold) or '(no answer)'}" for q in planned.questions))


def _report(findings: Findings, fitted: Fitted | None, rivals: list[Run], arguments: Namespace) -> None:
    rivals = [rival for rival in rivals if rival.outcomes]
    compared = [comparison_of(findings.run, rival) for rival in rivals]
    if arguments.json:
        others = [
            {**run_json(findings_of(rival), None), "comparison": each.sentence}
            for rival, each in zip(rivals, compared, strict=True)
        ]
        print(json.dumps({**run_json(findings, fitted), "others": others}))
    else:
        tables = (f"{each.sentence}\n{each.table.as_markdown()}" for each in compared)
        show("\n\n".join([_in_words(findings, fitted), *tables]))
    try:
        if arguments.csv:
            arguments.csv.write_bytes(questions_csv(findings, compared))
        if arguments.html:
            arguments.html.write_text(report_html(findings, fitted, compared), encoding="utf-8")
    except OSError as error:
        raise AskAgainError(
            f"{error.filename} can't be written ({error.strerror}); export the test from the app instead."
        ) from None


def _in_words(findings: Findings, fitted: Fitted | None) -> str:
    test, headline = findings.run, headline_of(findings)
    lines = [f"A test of {chatbot_name(test.plan.chatbot)}", f"{headline.word}. {headline.sentence}"]
    lines += [headline.advice, *(f"Note: {note}" for note in notes_on(findings))]
    if findings.graded:
        tiles = tiles_of(findings.graded)
        lines += [
            "",
            *(f"{t.name}: {t.figure}{f' ({t.range})' if t.range else ''}. {t.sentence}" for t in tiles),
        ]
        for section in sections_of(findings):
            lines += ["", f"{section.title}\n{section.sentence}"]
            lines += [section.table.as_markdown()] if section.table and not section.chart else []
        lines += ["", *calibration_sentences(track_record_of(test), fitted)]
    lines += ["", "The shakiest questions:"]
    for line in findings.lines[: _SHAKIEST_SHOWN if findings.graded else None]:
        grade = "" if line.right is None else f" ({GRADE_NAMES[line.right].lower()})"
        question, answer = shorten(test.questions[line.index].text, 70), shorten(answer_shown(line), 40)
        lines.append(f"  {percent(line.pick.confidence):>4}  {question} -> {answer}{grade}")
    return "\n".join(lines)
