import subprocess
import sys

import numpy as np
import pytest

from pages.common.examples import EXAMPLES
from pages.common.recordings import recorded_check, recorded_run
from pages.learn import lesson_pictures, simulations
from pages.learn.lessons import LESSONS
from pages.learn.quiz import draw_quiz, marked, standing, stem_and_options
from pages.learn.quiz_results import results_section, sheet_html
from tests.building import NASTY
from uq_core.checks.assessing import assessed
from uq_core.checks.scoring import SCORER_VERSION
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import Connection
from uq_core.data.quizzes import Guess, Quiz
from uq_core.data.runs import Question, RunPlan
from uq_core.evaluation.packs import PACKS
from uq_core.evaluation.planning import new_run
from uq_core.maths.metrics import figures_of
from uq_core.reports.checks.verdict import wording_matters


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_recording_is_what_todays_scorer_makes_of_its_replies(name, models):
    """If not, run benchmarks.record_examples with --rescore."""
    check = recorded_check(name).check
    stored, fresh = check.result, assessed(check, models).result
    assert (stored.verdict, stored.scorer_version) == (fresh.verdict, SCORER_VERSION)
    assert [group.count for group in stored.groups] == [group.count for group in fresh.groups]
    # A long reply is named by one of its sentences, and rounding on another processor can tip that choice.
    assert stored.groups == fresh.groups or stored.confidence is None
    assert check.plan.chatbot.service == "local"


def test_the_recordings_show_what_they_are_called():
    result = {name: recorded_check(name).check.result for name in EXAMPLES}
    assert result["steady"].confidence == result["wrong"].confidence == 1
    assert result["chance"].vote_split.aleatoric > 0.3
    assert (wording_matters(result["chance"]), wording_matters(result["wording"])) == (False, True)
    assert (result["disputed"].confidence, result["disputed"].verdict) == (1, "disputed")
    assert result["fact"].facts_that("differs")
    assert result["ambiguous"].verdict != "consistent"
    assert any(sentence.status != "repeated" for sentence in result["invented"].sentences)


def test_opening_recordings_loads_no_model():
    script = (
        "import sys; from pages.common.recordings import *; from uq_core.reports.checks.html import render;"
        "render('report', recorded_check('invented').check); recorded_run('open'); "
        "assert 'torch' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_larger_draw_extends_a_smaller_one():
    result = recorded_check("chance").check.result
    one, five, fifty = (simulations.drawn_votes(result, count, seed=3) for count in (1, 5, 50))
    assert (one, five, len(fifty)) == (fifty[:1], fifty[:5], 50)


def test_drawing_all_fifty_again_gives_other_counts():
    result = recorded_check("chance").check.result
    draws = (simulations.drawn_votes(result, 50, seed) for seed in range(5))
    assert len({lesson_pictures.drawn_bars(result, votes)[1] for votes in draws}) > 1


def test_the_disputed_recording_shows_what_its_lesson_says():
    result = recorded_check("disputed").check.result
    assert (result.verdict, result.confidence) == ("disputed", 1)
    assert [opinion.stance for opinion in result.others] == ["differs"]


def test_each_wording_has_a_colour_of_its_own():
    chart, _ = lesson_pictures.clouds_picture(simulations.clouds(0.1, 0.8, 80, seed=0))
    assert len({series.colour for series in chart.series}) == len(chart.series) == 5


def test_the_days_are_counted_outside_the_chart():
    forecasts = simulations.rain_forecasts("honest", 500)
    counts = [row[1].split(" of ") for row in lesson_pictures.rain_picture(forecasts)[1].rows]
    assert np.array(counts, dtype=int).sum(axis=0).tolist() == [forecasts.right.sum(), 500]


def test_the_forecasters_teach_what_the_lesson_says():
    kinds = ("honest", "overconfident", "underconfident", "useless")
    honest, bold, timid, useless = (figures_of(simulations.rain_forecasts(kind, 500)) for kind in kinds)
    assert max(honest.ece.value, useless.ece.value) < 0.06 < min(bold.ece.value, timid.ece.value)
    assert honest.brier.value < min(bold.brier.value, timid.brier.value)
    assert useless.brier.value == pytest.approx(0.25)


def test_clouds_measure_what_was_set_and_few_answers_mislead():
    many = [simulations.clouds(0.6, 0.3, 80, seed).measured for seed in range(40)]
    assert np.mean([(s.aleatoric, s.epistemic_corrected) for s in many], axis=0) == pytest.approx(
        (0.6, 0.3), abs=0.04
    )
    assert max(simulations.clouds(1, 0, 3, seed).measured.epistemic_corrected for seed in range(10)) > 0.1


def test_noise_turns_votes_into_the_models_probability_and_more_tempers_it():
    none, unit, double = (simulations.boundary(noise) for noise in (0, 1, 2))
    assert (none.vote_share, unit.exact, double.exact) == pytest.approx((1, 0.8, 2 / 3))
    assert unit.vote_share == pytest.approx(0.8, abs=0.06)


def test_each_lesson_has_a_right_choice_and_no_formula_above_its_picture():
    assert all(
        lesson.right_choice in lesson.replies and "$" not in lesson.idea for lesson in LESSONS.values()
    )


@pytest.mark.parametrize("pack", PACKS)
def test_every_question_of_a_pack_can_be_got_right_and_wrong(pack):
    quiz = draw_quiz(recorded_run(pack).run, 999)
    assert len(quiz.questions) == 60
    for question in quiz.questions:
        options = stem_and_options(question)[1]
        tries = options or [question.gold[0].lower(), "no idea"]
        assert sum(marked(question, answer, 0.5).right for answer in tries) == 1, question


def test_a_test_without_answers_makes_no_quiz():
    with pytest.raises(AskAgainError, match="known answers"):
        draw_quiz(new_run(RunPlan("Mine", Connection("openai", "x")), [Question("Why?")]), 5)


def test_a_class_is_compared_on_the_questions_that_it_has_reached():
    right, wrong = Guess("a", 0.75, True), Guess("b", 0.75, False)
    quiz = Quiz(
        "Quiz", "x", (Question("Q?", ("a",)),) * 3, (Guess("a", 1, True), Guess("b", 1, False), right)
    )
    found = standing(quiz, [[right, wrong], [wrong]])
    assert (len(found.people.right), len(found.chatbot.right)) == (3, 2)
    assert found.lead.value == pytest.approx(0.5 - (0.3125 + 0.5625) / 2)
    assert "can't tell" in results_section(quiz, found, "The class").sentence


def test_the_printed_quiz_keeps_text_as_text_and_its_answers_on_another_page():
    quiz = Quiz(NASTY, NASTY, (Question(NASTY, ("Lima",)),), (Guess(NASTY, 1, False),))
    questions, answers = sheet_html(quiz).split("break-before: page")
    assert "<img" not in questions + answers
    assert ("Lima" in questions, "Lima" in answers) == (False, True)
