import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from uq_core.answers.text_models import Entailment
from uq_core.chatbots.access import Access
from uq_core.checks.assessing import assessed
from uq_core.checks.planning import new_check
from uq_core.checks.scoring import SCORER_VERSION
from uq_core.data.checks import Call, ChosenWording
from uq_core.data.messages import Reply
from uq_core.data.plans import Connection, Method, Plan
from uq_core.data.readings import Fact
from uq_core.data.runs import CRITERIA, Outcome, Question, RunPlan
from uq_core.evaluation.calibrating import (
    chance_for,
    fit,
    refit_if_in_use,
    track_record_of,
    track_records_from_marks,
)
from uq_core.evaluation.findings import findings_of
from uq_core.evaluation.grading import accepted_labels, rouge_l
from uq_core.evaluation.outcomes import stated_confidence
from uq_core.evaluation.planning import new_run
from uq_core.reports.checks.as_json import chance_json
from uq_core.reports.checks.chance import calibration_sentences, chance_text, times_in_ten
from uq_core.reports.runs.exports import questions_csv, report_html, run_json
from uq_core.reports.runs.summary import headline_of
from uq_core.reports.runs.tables import methods_table
from uq_core.storage.calibrations import CalibrationStore
from uq_core.storage.history import History
from uq_core.storage.runs import RunStore
from uq_core.work import calibrations as work_calibrations
from uq_core.work.desk import Desk

CHATBOT, METHOD = Connection("openai", "some-model"), Method("none", 5, 1)
OPEN = Question("Which city?", ("Lima",))
CHOICE = Question("Which?\nA. Cat\nB. Cod\nC. Cow\nD. Cub", ("B. Cod",), 4)
SURE_AND_RIGHT, SURE_AND_WRONG = ["Lima"] * 5, ["Oslo"] * 5
SHAKY = ["Oslo", "Oslo", "Lima", "Rome", "Bern"]
DIFFERS = Fact("1535", "differs", "value", "Lima, founded in 1535.", 0, 17, 21)


def run_of(all_votes, question=OPEN, **outcome):
    run = new_run(RunPlan("Cities", CHATBOT, (METHOD,)), [question] * len(all_votes))
    accepted = dict.fromkeys(CRITERIA, question.gold)
    outcomes = [
        Outcome(
            (tuple(v),), {"trust": max(map(v.count, v)) / 5}, v[0], accepted, SCORER_VERSION, False, **outcome
        )
        for v in all_votes
    ]
    return replace(run, outcomes=dict(enumerate(outcomes)))


def check_of(replies=SURE_AND_RIGHT, question="Which city?", mark=None, **plan):
    check = new_check(replace(Plan(question, CHATBOT, METHOD), **plan))
    log = [
        e
        for i, text in enumerate(replies)
        for e in (ChosenWording(i, question), Call("answer", Reply(text), i))
    ]
    return assessed(replace(check, log=tuple(log), status="finished", mark=mark), None)


@pytest.fixture
def calibrated():
    run = run_of([SURE_AND_RIGHT] * 28 + [SURE_AND_WRONG] * 12)
    runs = RunStore(History().database)
    runs.add(run, "some-model")
    calibrations = CalibrationStore(runs.database)
    calibrations.use(fit(track_record_of(run)).calibration)
    return run, runs, calibrations


def test_the_naive_row_holds_even_when_the_one_answer_is_no_option():
    run = run_of([["B. Cod"] * 5, ["A. Cat"] * 5, [None] * 5, ["A, B"] * 5], CHOICE)
    naive = findings_of(run).graded.methods[0].figures
    figures = [naive.accuracy, naive.ece, naive.tace, naive.brier, naive.auroc]
    assert [figure.value for figure in figures] == [0.25, 0.75, 0.75 / 4, 1.5, 0.5]


def test_brier_sums_over_options_and_a_decline_backs_none():
    graded = findings_of(run_of([["B. Cod", "B. Cod", "B. Cod", "A. Cat", None]], CHOICE, stated=0.7)).graded
    assert graded.by_options
    assert graded.figures.brier.value == pytest.approx(0.4**2 + 0.2**2)
    assert graded.methods[-1].figures.brier.value == pytest.approx(0.3**2 + 3 * 0.1**2)


def test_the_figures_for_fewer_samples_use_the_first_votes_only():
    graded = findings_of(run_of([["Oslo", "Lima", "Lima", "Lima", "Lima"]])).graded
    briers = {size: figures.brier.value for size, figures in graded.growth}
    assert briers == pytest.approx({1: 1, 2: 0.25, 3: 1 / 9, 5: 0.04})


@pytest.mark.parametrize(
    ("votes", "word"),
    [
        ([SURE_AND_WRONG] * 29, "Too few questions to judge"),
        ([SURE_AND_RIGHT] * 20 + [SURE_AND_WRONG] * 20, "Overconfident"),
        ([["Lima", *SHAKY[1:]]] * 40, "Underconfident"),
        ([["Lima", *SHAKY[1:]]] * 16 + [SHAKY] * 24, "No clear gap"),
        ([["Lima", *SHAKY[1:]]] * 25 + [SURE_AND_WRONG] * 15, "Uneven"),
    ],
)
def test_the_verdict_on_the_confidence(votes, word):
    assert headline_of(findings_of(run_of(votes))).word == word


def test_a_method_is_called_best_only_beyond_chance():
    assert (
        findings_of(run_of([SHAKY] * 20 + [SURE_AND_RIGHT] * 20)).graded.clear_best == "none, sampled, 5 × 1"
    )
    assert findings_of(run_of([SHAKY] + [SURE_AND_RIGHT] * 39)).graded.clear_best is None


@pytest.mark.parametrize("right_when_asked_once", [50, 100, 150])
def test_being_wrong_and_unsure_does_not_make_a_method_the_best(right_when_asked_once):
    run = run_of([["Oslo", "Rome", "Bern", "Riga", "Baku"]] * 200)
    once = {i: replace(run.outcomes[i], plain="Lima") for i in range(right_when_asked_once)}
    findings = findings_of(replace(run, outcomes={**run.outcomes, **once}))
    assert findings.graded.clear_best != "none, sampled, 5 × 1"
    assert methods_table(findings.graded).rows[1][4].startswith("1.20")
    scattered = run_json(findings, None)["methods"][1]
    assert (scattered["brier"], scattered["full_brier"]) == pytest.approx((0.04, 1.2))


def test_without_answers_the_shakiest_come_first_and_the_user_may_grade():
    run = run_of([SURE_AND_RIGHT, SHAKY, ["Lima", "Lima"]], Question("Which city?"))
    findings = findings_of(run)
    assert findings.graded is None
    assert [(line.index, line.pick.confidence) for line in findings.lines] == [(2, 0), (1, 0.4), (0, 1)]
    assert run_json(findings, None)["metrics"] is None
    assert "Nothing to grade" in report_html(findings, None)
    graded = findings_of(replace(run, overrules={(0, "Lima"): True})).graded
    assert (graded.figures.questions, graded.methods) == (1, ())


def test_an_overrule_reaches_every_figure():
    findings = findings_of(replace(run_of([["A. Cat"] * 5], CHOICE), overrules={(0, "A. Cat"): True}))
    assert findings.lines[0].is_overruled
    assert [row.figures.accuracy.value for row in findings.graded.methods] == [1, 1]
    assert findings.graded.figures.brier.value == 0


def test_each_criterion_grades_in_its_own_way():
    class Embedder:
        def embed(self, texts):
            return np.array([[1, 0] if "Lima" in text or "Kings" in text else [0, 1] for text in texts])

        def entailment(self, pairs):
            return [Entailment(0, 1, 0)] * len(pairs)

    labels = ["Lima", "City of Kings", "Oslo"]
    assert accepted_labels(OPEN, labels, None) == {"reader": ("Lima",), "rouge-l": ("Lima",)}
    assert accepted_labels(OPEN, labels, Embedder())["cosine"] == ("Lima", "City of Kings")
    assert accepted_labels(CHOICE, ["A. Cat", "B. Cod", "A, B"], None)["reader"] == ("B. Cod",)
    assert rouge_l("The old grey cat", "the cat sat") == pytest.approx(4 / 7)


@pytest.mark.parametrize(
    ("reply", "stated"),
    [
        ("95%", 0.95),
        ("I am **about 80 percent** sure.", 0.8),
        ("On a scale from 0% to 100%, 60%.", 0.6),
        ("70", 0.7),
        ("0.9", 0.9),
        ("42", None),  # its answer again
        ("I'm not 100% sure.", None),
        ("60% or 90%", None),
        ("1969", None),
        ("250%", None),
    ],
)
def test_reading_a_stated_confidence(reply, stated):
    assert stated_confidence(reply, "42") == pytest.approx(stated)


def test_exports_keep_text_as_text():
    hostile = '=1+1 <img src="http://127.0.0.1/x">'
    run = run_of([[hostile] * 5, SURE_AND_RIGHT], Question(hostile, ("Lima",)))
    findings = findings_of(replace(run, plan=replace(run.plan, title=hostile)))
    html = report_html(findings, None)
    assert "<img" not in html and html.count("<svg") == 4
    rows = list(csv.DictReader(io.StringIO(questions_csv(findings).decode("utf-8-sig"))))
    assert [(row["top_answer"], row["correct"]) for row in rows] == [
        (f"'{hostile}", "False"),
        ("Lima", "True"),
    ]


def test_a_calibration_reaches_a_check_with_the_same_settings(calibrated):
    text = chance_text(chance_for(check_of(), calibrated[2]))
    assert "on 40 test questions" in text and "right about 7 times in 10" in text
    assert chance_for(check_of(answer="Lima"), calibrated[2]).value == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize(
    "make",
    [
        lambda: check_of(chatbot=Connection("openai", "another-model")),
        lambda: check_of(chatbot=Connection("compatible", "some-model", "http://127.0.0.1:1/v1")),
        lambda: check_of(method=replace(METHOD, decoding="top-k")),
        lambda: check_of(["Lima"] * 6, method=replace(METHOD, wordings=6)),
        lambda: check_of(["Lima"] * 4),
        lambda: check_of(answer="Lima", answer_source="Claude"),
        lambda: check_of(answer="Oslo"),
        lambda: check_of(answer="Lima is the city.", long=True),
        lambda: check_of(["Lima", "Lima", "Oslo", "Oslo", "Rome"]),
        lambda: check_of(answer="Lima. " + "It is on the coast. " * 12),
        lambda: replace(check_of(), result=replace(check_of().result, facts=(DIFFERS,))),
        lambda: check_of(["I don't know."] * 5),
        lambda: replace(check_of(), regrouping={"Lima": "Lima"}),
        lambda: replace(check_of(), result=replace(check_of().result, scorer_version=SCORER_VERSION - 1)),
        lambda: replace(check_of(), result=replace(check_of().result, used_text_models=True)),
    ],
)
def test_no_chance_is_shown_for_any_other_kind_of_check(calibrated, make):
    assert chance_for(make(), calibrated[2]) is None


def test_an_estimate_comes_with_the_real_count_behind_it(calibrated):
    run, _, calibrations = calibrated
    votes = [SHAKY] * 5 + [["Lima"] * 4 + ["Oslo"]] * 15 + [SURE_AND_RIGHT] * 5 + [SURE_AND_WRONG] * 10
    calibration = fit(track_record_of(replace(run_of(votes), id=run.id))).calibration
    calibrations.use(calibration)
    text = chance_text(chance_for(check_of(SHAKY), calibrations))
    assert "we estimate" in text and "5 had answers like this, and none of those was right" in text
    calibrations.use(replace(calibration, rights=()))  # as an earlier release stored it
    assert "5 had answers like this. " in chance_text(chance_for(check_of(SHAKY), calibrations))


@pytest.mark.parametrize("from_marks", [False, True])
@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ({"chatbot": Connection("openai", "another-model"), "method": Method()}, "differs in the chatbot."),
        ({"method": replace(METHOD, wordings=6)}, "differs in the number of wordings."),
        ({"method": replace(METHOD, decoding="top-k", judge=True)}, "differs in an advanced setting."),
        ({"answer": "Oslo"}, "applies only to a finished check of a short top answer"),
    ],
)
def test_a_result_says_why_a_calibration_does_not_apply(calibrated, plan, reason, from_marks):
    run, _, calibrations = calibrated
    if from_marks:
        calibrations.use(replace(calibrations.from_run(run.id)[0], run_id=None))
    chance = work_calibrations.chance_for(Desk(), check_of(**plan))
    assert reason in chance_text(chance)
    assert chance_json(chance) is None
    assert work_calibrations.chance_for(Desk(Access(owner="guest")), check_of(**plan)) is None


def test_no_chance_is_shown_where_the_test_saw_nothing_alike(calibrated):
    chance = chance_for(check_of(SHAKY), calibrated[2])
    assert chance_json(chance) is None
    assert "too few had answers like this" in chance_text(chance)


def test_thirty_questions_are_needed_and_ties_and_old_scores_are_not_among_them():
    run = run_of([SURE_AND_RIGHT] * 30 + [["Lima", "Lima", "Oslo", "Oslo", None], [None] * 5])
    assert len(fit(track_record_of(run)).calibration.scores) == 30
    older = replace(run, outcomes={**run.outcomes, 0: replace(run.outcomes[0], scorer_version=0)})
    assert fit(track_record_of(older)) is None
    assert "The count so far is 29" in calibration_sentences(track_record_of(older), None)[0]


def test_a_calibration_follows_its_run(calibrated):
    run, runs, calibrations = calibrated
    refit_if_in_use(replace(run, overrules={(i, "Lima"): False for i in range(16)}), calibrations)
    assert "about 3 times in 10" in chance_text(chance_for(check_of(), calibrations))
    runs.delete(run.id)
    assert chance_for(check_of(), calibrations) is None


@pytest.mark.parametrize(("rights", "sentence"), [(40, "No level of confidence can"), (60, "Accept answers")])
def test_the_threshold_is_offered_or_said_to_be_out_of_reach(rights, sentence):
    evidence = track_record_of(run_of([SURE_AND_RIGHT] * rights + [SHAKY] * 10))
    assert calibration_sentences(evidence, fit(evidence))[1].startswith(sentence)


def test_marks_count_once_a_question_and_apart_for_each_chatbot():
    checks = [
        check_of(question=f"Which city is number {n}?", mark="right" if n % 2 else "wrong") for n in range(30)
    ]
    others = [checks[0], check_of(), check_of(mark="right", chatbot=Connection("openai", "another-model"))]
    ours, theirs = track_records_from_marks([*checks, *others])
    assert (len(ours.points), len(theirs.points)) == (30, 1)
    calibrations = CalibrationStore(History().database)
    calibrations.use(fit(ours).calibration)
    text = chance_text(chance_for(check_of(), calibrations))
    assert "30 questions that you marked" in text and "about 5 times in 10" in text


def test_a_chance_is_never_worded_as_always_or_never():
    assert [times_in_ten(chance) for chance in (0.99, 0.94, 0.1, 0.01)] == [
        "more than 9 times in 10",
        "about 9 times in 10",
        "about 1 time in 10",
        "less than 1 time in 10",
    ]
