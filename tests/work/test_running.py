import subprocess
import sys
from collections import Counter
from dataclasses import replace
from threading import Event

import pytest

from tests.stand_in import Raw
from uq_core.data.checks import Query
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import BUILT_IN, Connection, Method
from uq_core.data.runs import Question
from uq_core.evaluation.asking import Record
from uq_core.evaluation.findings import findings_of
from uq_core.evaluation.outcomes import outcome_of
from uq_core.evaluation.planning import methods_to_compare, run_cost
from uq_core.reports.runs.summary import notes_on

CHOICES = [Question("Which animal is a fish?\nA. Cat\nB. Cod", ("B. Cod",), 2)]


def test_a_run_makes_the_calls_that_it_stated_and_stays_out_of_history(bench):
    bench.server.answer = lambda seen: "90%" if "How sure" in seen.prompt else "Lima"
    run = bench.add(bench.questions(3), Method(drift_guard=False), Method("none"), stated=True)
    done = bench.finish(run)
    assert done.status == "finished"
    assert len(bench.server.seen) == run_cost(run.plan, run.questions).calls == 3 * (5 + 15 + 15 + 2)
    assert {(o.plain, o.stated, o.votes[0]) for o in done.outcomes.values()} == {
        ("Lima", 0.9, ("Lima",) * 15)
    }
    assert bench.history.find(Query(), 10) == []


def test_greedy_and_top_k_share_their_wordings(bench):
    bench.server.answer = lambda seen: "B"
    methods = methods_to_compare(Method("reword", 10, 1, "greedy", drift_guard=False), CHOICES, "all")
    run = bench.finish(bench.add(CHOICES, *methods))
    assert len(run.plan.methods) == 11
    assert sum(seen.wants_wording for seen in bench.server.seen) == 4 * 10
    assert len(bench.server.seen) == run_cost(run.plan, CHOICES).calls
    record = Record(run, 0, bench.store.logs(run.id, 0))
    greedy, top_k = (record.check(i) for i, method in enumerate(run.plan.methods) if method.rule == "reword")
    assert greedy.wordings == top_k.wordings
    assert {call.sent.get("temperature") for call in greedy.calls("answer")} == {0}
    assert {call.sent.get("top_k") for call in top_k.calls("answer")} == {40}
    assert {row.figures.accuracy.value for row in findings_of(run).graded.methods} == {1}


@pytest.mark.parametrize("pause_at", [1, 9, 40])
def test_a_paused_run_goes_on_without_asking_anything_twice(bench, pause_at):
    run = bench.add(bench.questions(6), Method(drift_guard=False))
    job = bench.job(run)
    bench.server.fault = lambda seen: job.cancel.set() if len(bench.server.seen) == pause_at else None
    job.run()
    assert bench.store.get(run.id).status == "paused"
    assert job.fraction < 1
    assert bench.finish(run).status == "finished"
    assert len(bench.server.seen) == run_cost(run.plan, run.questions).calls


def test_a_run_whose_process_was_killed_keeps_its_replies(database_url, bench):
    run = bench.add(bench.questions(20))
    far_enough = Event()
    bench.server.fault = lambda seen: far_enough.set() if len(bench.server.seen) >= 50 else None
    bench.server.delay = lambda seen: 1 if far_enough.is_set() else 0
    script = (
        "from tests.building import NoModels; from uq_core.work import runs;"
        "from uq_core.work.desk import Desk;"
        f"runs.resume(Desk(models=NoModels()), '{run.id}').done.wait()"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        assert far_enough.wait(120)
        process.kill()
    assert bench.store.get(run.id).status == "interrupted"
    kept = sum(len(Record(run, i, bench.store.logs(run.id, i)).calls) for i in range(20))
    assert kept >= 18
    bench.server.delay = 0
    before = len(bench.server.seen)
    assert bench.finish(run).status == "finished"
    assert len(bench.server.seen) - before == 80 - kept


def test_a_running_test_cannot_be_started_again_or_deleted(database_url, bench):
    run = bench.add(bench.questions(1))
    job = bench.job(run)
    for action in (lambda: bench.job(run), lambda: bench.store.delete(run.id)):
        with pytest.raises(AskAgainError, match="pause it first"):
            action()
    job.run()
    bench.store.delete(run.id)
    assert (bench.store.summaries(), bench.store.logs(run.id, 0)) == ([], {})


def test_a_refused_key_stops_the_run_and_grades_nothing_as_wrong(bench):
    bench.server.fault = lambda seen: Raw(401, {"error": {"message": "No"}})
    run = bench.finish(bench.add(bench.questions(50)))
    assert (run.status, run.outcomes) == ("failed", {})
    assert "key" in run.problem
    assert len(bench.server.seen) <= 8


def test_a_question_that_always_fails_does_not_block_the_rest(database_url, bench):
    bench.server.fault = lambda seen: (
        Raw(400, {"error": {"message": "No"}}) if "number 0" in seen.prompt else None
    )
    run = bench.add(bench.questions(20))
    bench.finish(run)
    assert len(bench.finish(run).outcomes) >= 12
    bench.server.fault = lambda seen: None
    assert bench.finish(run).status == "finished"
    assert set(Counter(bench.server.questions).values()) <= {4, 5, 6}


def test_a_newer_scorer_scores_again_with_no_call(bench):
    run = bench.finish(bench.add(bench.questions(2)))
    bench.store.finish(run.id, 0, replace(run.outcomes[0], scorer_version=0, plain="Old"))
    assert bench.finish(run).outcomes == run.outcomes
    assert len(bench.server.seen) == 8


@pytest.mark.parametrize(
    ("method", "more", "message"),
    [
        (Method("hint"), {}, "needs options"),
        (Method(wordings=2, samples=1), {}, "needs 3 answers"),
        (Method(), {"white_box": True}, "Only the built-in model"),
    ],
)
def test_an_unfit_run_is_refused_before_any_call(bench, method, more, message):
    with pytest.raises(AskAgainError, match=message):
        bench.add(bench.questions(1), method, **more)


def test_the_built_in_model_shows_its_probabilities(bench):
    from uq_core.chatbots.local.files import download

    bench.chatbot = Connection(BUILT_IN, "HuggingFaceTB/SmolLM2-135M-Instruct")
    download(bench.chatbot.model, lambda stage, fraction: None, Event())
    run = bench.finish(bench.add(CHOICES, Method("reword", 3, 1, drift_guard=False), white_box=True))
    outcome = run.outcomes[0]
    assert all(outcome.scores[name] < 0 for name in ("g_nll", "pe", "ln_pe"))
    assert outcome.scores["pe"] < outcome.scores["ln_pe"]
    assert {"se", "ln_se", "d_se"} <= set(outcome.scores)
    probes = Record(run, 0, bench.store.logs(run.id, 0)).shared("probe")
    assert [len(set(call.reply.watched_logits)) for call in probes] == [2, 2, 2]


def test_asking_for_the_letter_alone_gets_one_letter_from_the_built_in_model(bench):
    bench.chatbot = Connection("local", "HuggingFaceTB/SmolLM2-135M-Instruct")
    question = Question("Which is a colour?\nA. Red\nB. Table", ("A. Red",), 2)
    run = bench.finish(bench.add([question], Method("hint", 4, 1, letter_only=True)))
    replies = [call.reply for call in Record(run, 0, bench.store.logs(run.id, 0)).calls]
    assert len(replies) == 5
    assert all(reply.text in ("A", "B") and reply.ending == "complete" for reply in replies)
    assert set(run.outcomes[0].votes[0]) <= {"A. Red", "B. Table"}


@pytest.mark.parametrize(
    ("old_votes", "given", "carried", "is_noted"),
    [
        (["in Oslo"] * 3, {"in Oslo": True}, {"Oslo": True}, False),
        (["in Oslo", "in Oslo", "Oslo"], {"in Oslo": True}, {"Oslo": True}, False),
        (["x", "x", "y"], {"x": True, "y": True}, {"Oslo": True}, False),
        (["x", "x", "y"], {"x": True, "y": False}, {"Oslo": True, "y": False}, True),
        (["Oslo", "Oslo", "y"], {"y": True}, {"y": True}, True),
    ],
)
def test_a_grade_moves_to_the_new_label_of_its_replies_or_is_named(
    bench, old_votes, given, carried, is_noted
):
    bench.server.answer = lambda seen: "Oslo"
    run = bench.finish(bench.add(bench.questions(2)))
    old = replace(run.outcomes[0], scorer_version=1, votes=(tuple(old_votes),), plain=old_votes[0])
    bench.store.finish(run.id, 0, old)
    bench.store.overrule(run.id, 1, "Oslo", True)
    for label, is_right in given.items():
        bench.store.overrule(run.id, 0, label, is_right)
    run = bench.finish(run)
    assert run.overrules == {(1, "Oslo"): True} | {(0, label): right for label, right in carried.items()}
    assert any("You graded “y”" in note for note in notes_on(findings_of(run))) == is_noted


def test_grades_stay_with_their_own_replies_when_labels_change(bench):
    cities = iter(["Lima", "Oslo", "Rome", "Oslo", "I don't know.", "Bern"])
    bench.server.answer = lambda seen: next(cities)
    run = bench.finish(bench.add(bench.questions(1), Method("none", 1, 5)))
    votes = tuple(label and f"in {label}" for label in run.outcomes[0].votes[0])
    bench.store.finish(run.id, 0, replace(run.outcomes[0], scorer_version=1, votes=(votes,)))
    bench.store.overrule(run.id, 0, "in Oslo", True)
    bench.store.overrule(run.id, 0, "in Rome", False)
    assert bench.finish(run).overrules == {(0, "Oslo"): True, (0, "Rome"): False}


def test_an_unread_reply_is_no_vote_and_a_lone_sentence_keeps_its_label(bench, models):
    bench.server.answer = lambda seen: "Air scatters the short waves of sunlight more than the long ones."
    run = bench.finish(bench.add([Question("Why is the sky blue?")]))
    assert run.outcomes[0].votes == ((),)
    assert "scatters" in outcome_of(Record(run, 0, bench.store.logs(run.id, 0)), models).plain
