"""A test run as HTML, CSV and JSON. Programs rely on the JSON's keys: only ever add."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal

from uq_core.chatbots.services import chatbot_name
from uq_core.evaluation.calibrating import Fitted, track_record_of
from uq_core.evaluation.findings import Findings, Graded, GradedQuestion, method_name
from uq_core.evaluation.forecasts import voted
from uq_core.evaluation.grading import grade
from uq_core.maths.metrics import Figures
from uq_core.reports.checks.as_json import Json
from uq_core.reports.checks.chance import calibration_sentences
from uq_core.reports.checks.html import render_template
from uq_core.reports.checks.spreadsheet import as_csv
from uq_core.reports.runs.charts import METRIC_NAMES
from uq_core.reports.runs.comparison import Comparison
from uq_core.reports.runs.sections import sections_of
from uq_core.reports.runs.summary import headline_of, notes_on, tiles_of
from uq_core.reports.runs.tables import TextTable, questions_table


def table_html(table: TextTable) -> str:
    return render_template("run_table", table=table)


def summary_html(findings: Findings) -> str:
    return _render("run_summary", findings)


def report_html(findings: Findings, fitted: Fitted | None, comparisons: Sequence[Comparison] = ()) -> str:
    return _render(
        "run_report",
        findings,
        method=method_name(findings.run.plan.methods[0]),
        sections=sections_of(findings),
        calibration=calibration_sentences(track_record_of(findings.run), fitted),
        comparisons=comparisons,
        questions=questions_table(findings),
    )


def _render(name: Literal["run_summary", "run_report"], findings: Findings, **more: object) -> str:
    tiles = tiles_of(findings.graded) if findings.graded else []
    notes = list(notes_on(findings))
    return render_template(
        name, run=findings.run, headline=headline_of(findings), tiles=tiles, notes=notes, **more
    )


def questions_csv(findings: Findings, comparisons: Sequence[Comparison] = ()) -> bytes:
    """A row for each question, with columns for every score, method and other chatbot."""
    rows = []
    for line in findings.lines:
        row = _question_json(findings, line)
        row["gold"] = "; ".join(row["gold"])
        row |= row.pop("scores")
        for method in row.pop("methods")[1:]:
            row |= {f"{method['name']}: {key}": value for key, value in method.items() if key != "name"}
        for other in comparisons:
            if its := other.answers.get(line.index):
                said = {"top_answer": its.pick.label, "confidence": its.pick.confidence, "correct": its.right}
                row |= {f"{other.name}: {key}": value for key, value in said.items()}
        rows.append(row)
    header = list(dict.fromkeys(name for row in rows for name in row))
    return as_csv(header, ([row.get(name) for name in header] for row in rows))


def run_json(findings: Findings, fitted: Fitted | None) -> Json:
    run, graded, headline = findings.run, findings.graded, headline_of(findings)
    return {
        "id": run.id,
        "created_at": run.created_at.isoformat(timespec="seconds"),
        "title": run.plan.title,
        "status": run.status,
        "problem": run.problem,
        "chatbot": chatbot_name(run.plan.chatbot),
        "settings": {
            "provider": run.plan.chatbot.service,
            "model": run.plan.chatbot.model,
            **asdict(run.plan.methods[0]),
            "grading": run.criterion,
        },
        "planned": len(run.questions),
        "finished": len(findings.lines),
        "graded": graded.figures.questions if graded else 0,
        "verdict": headline.word.lower(),
        "summary": headline.sentence,
        "notes": list(notes_on(findings)),
        **(_graded_json(graded) if graded else {"metrics": None}),
        "logistic_noise": asdict(findings.noise) if findings.noise else None,
        "calibration": _calibration_json(fitted) if fitted else None,
        "questions": [_question_json(findings, line) for line in findings.lines],
    }


def _graded_json(graded: Graded) -> Json:
    return {
        "metrics": _figures_json(graded.figures),
        "brier_kind": "options" if graded.by_options else "two-outcome",
        "reliability": asdict(graded.reliability),
        "coverage": [
            dict(zip(("confidence", "answered", "accuracy"), s, strict=True)) for s in graded.coverage
        ],
        "by_samples": [{"samples": size, **_figures_json(figures)} for size, figures in graded.growth],
        "methods": [{"name": row.name, **_figures_json(row.figures)} for row in graded.methods],
        "score_aurocs": [asdict(row) for row in graded.scores],
    }


def _figures_json(figures: Figures) -> Json:
    """Each figure as a number, and their ranges apart."""
    estimates = {key: getattr(figures, key) for key in (*METRIC_NAMES, "brier")}
    return {
        "questions": figures.questions,
        **{key: estimate and estimate.value for key, estimate in estimates.items()},
        "ranges": {key: estimate and [estimate.low, estimate.high] for key, estimate in estimates.items()},
    }


def _calibration_json(fitted: Fitted) -> Json:
    threshold = fitted.calibration.threshold
    return {
        "kind": fitted.calibration.curve.kind,
        "held_out": _figures_json(fitted.held_out),
        "chance_ece": fitted.chance_ece,
        "threshold": asdict(threshold) if threshold else None,
    }


def _question_json(findings: Findings, line: GradedQuestion) -> Json:
    run, index = findings.run, line.index
    outcome = run.outcomes[index]
    return {
        "number": index + 1,
        "question": run.questions[index].text,
        "gold": list(run.questions[index].gold),
        "top_answer": line.pick.label,
        "tied": line.pick.is_tied,
        "confidence": line.pick.confidence,
        "correct": line.right,
        "overruled": line.is_overruled,
        "plain_answer": outcome.plain,
        "plain_correct": grade(run, index, outcome.plain),
        "stated_confidence": outcome.stated,
        "scores": dict(outcome.scores),
        "methods": [
            {
                "name": method_name(method),
                "top_answer": pick.label,
                "confidence": pick.confidence,
                "correct": grade(run, index, pick.label),
            }
            for method, pick in zip(run.plan.methods, map(voted, outcome.votes), strict=True)
        ],
    }
