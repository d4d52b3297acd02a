"""Going on with a check or a test: from two processes, and after Settings were corrected."""

import subprocess
import sys
from dataclasses import replace
from threading import Event, Thread

import pytest

from tests.building import KEY, QUESTION, NoModels, checked, connected, job_for, wait_until
from tests.stand_in import Raw, StandIn
from uq_core.checks.assessing import transcript_of
from uq_core.checks.planning import cost_of
from uq_core.data.errors import ClaimError
from uq_core.data.plans import PRESETS, Method, Plan
from uq_core.reports.checks.caveats import caveats
from uq_core.storage.preferences import load_preferences
from uq_core.work import checks, connections, runs
from uq_core.work.check_job import CheckJob

NO_SUCH_MODEL = Raw(404, {"error": {"code": "model_not_found"}})


def at_rest(desk, check_id):
    wait_until(lambda: not checks.job(desk, check_id))
    return checks.get(desk, check_id)


def test_a_crash_during_ask_more_keeps_the_earlier_verdict(server, database_url):
    before, desk = checked(server, NoModels(), saved=True, samples=1), connected(server, saved=True)[1]
    go_on, asked = Event(), len(server.seen)
    server.answer = lambda seen: "Sydney"
    server.delay = lambda seen: 0 * (seen is not server.seen[asked] and go_on.wait(120))
    script = (
        "import os; from tests.building import NoModels, wait_until; from uq_core.work import checks, desk;"
        f"own = desk.Desk(models=NoModels()); checks.ask_more(own, '{before.id}');"
        f"wait_until(lambda: len(own.history.get('{before.id}').calls('answer')) > 5); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", script], check=False)
    go_on.set()
    after = checks.get(desk, before.id)
    assert (after.status, after.result, len(after.calls("answer"))) == ("interrupted", before.result, 6)
    assert transcript_of(after) == transcript_of(before)
    checks.ask_more(desk, before.id)
    assert [group.count for group in at_rest(desk, before.id).result.groups] == [5, 5]


def test_only_one_process_can_continue_a_check(server, database_url):
    before, desk = checked(server, NoModels(), saved=True, samples=1), connected(server, saved=True)[1]
    go_on = Event()
    server.delay, asked = lambda seen: 0 * go_on.wait(120), len(server.seen)
    script = (
        "from tests.building import NoModels; from uq_core.work import checks, desk;"
        f"own = desk.Desk(models=NoModels()); checks.ask_more(own, '{before.id}');"
        f"checks.job(own, '{before.id}').done.wait()"
    )
    with subprocess.Popen([sys.executable, "-c", script]):
        wait_until(lambda: len(server.seen) > asked)
        try:
            for action in (checks.ask_more, checks.rescore, checks.delete):
                with pytest.raises(ClaimError, match="another program"):
                    action(desk, before.id)
        finally:
            go_on.set()
    with pytest.raises(ClaimError, match="changed elsewhere"):
        CheckJob(desk, before)
    after = checks.get(desk, before.id)
    assert (after.status, after.log[: len(before.log)]) == ("finished", before.log)
    assert (after.result.votes, len(server.seen) - asked) == (10, 5)


def test_a_reply_is_stored_while_the_check_is_busy_with_something_else(server):
    class Slow(NoModels):
        def if_downloaded(self):
            go_on.wait(60)

    go_on, server.delay = Event(), lambda seen: 0.05 * server.seen.index(seen)
    job = job_for(server, Slow(), saved=True)
    Thread(target=job.run, daemon=True).start()
    wait_until(lambda: len(job.desk.history.get(job.id).calls()) == 8)
    assert job.check.wordings == {}
    go_on.set()
    assert job.done.wait(60)


def test_no_more_calls_are_in_flight_than_the_service_takes(server):
    in_flight = []
    server.fault = lambda seen: in_flight.append(sum(not each.answered for each in server.seen))
    server.delay = 0.3
    checked(server, NoModels(), service="lmstudio", rule="none")
    assert 4 <= max(in_flight) <= 8  # the stand-in notes a reply a moment after it has sent it


def test_continue_uses_the_corrected_model(server):
    server.fault = lambda seen: NO_SUCH_MODEL if seen.body["model"] == "typo" else None
    chatbot, desk = connected(server, saved=True)
    failed = at_rest(desk, checks.start(desk, Plan(QUESTION, replace(chatbot, model="typo"))))
    connections.use(desk, chatbot)
    checks.ask_more(desk, failed.id)
    check = at_rest(desk, failed.id)
    assert (failed.status, check.status, check.plan.chatbot) == ("failed", "finished", chatbot)
    assert (check.result.votes, check.result.unusable) == (15, 0)


def test_a_check_with_answers_keeps_its_chatbot_and_running_again_takes_the_new_one(server):
    chatbot, desk = connected(server, saved=True)
    first = at_rest(desk, checks.start(desk, Plan(QUESTION, chatbot, Method("none", 3, 1))))
    with StandIn() as other:
        connections.use(desk, new := connected(other)[0])
        checks.ask_more(desk, first.id)
        assert (at_rest(desk, first.id).result.votes, other.seen) == (6, [])
        again = at_rest(desk, checks.start(desk, checks.with_current_chatbot(desk, first.plan)))
        assert (again.plan.chatbot, len(other.seen)) == (new, 4)


@pytest.mark.parametrize("answers_first", [0, 6])
def test_a_test_starts_over_with_the_corrected_chatbot_and_keeps_what_the_old_one_said(bench, answers_first):
    server, desk = bench.server, bench.desk
    server.fault = lambda seen: NO_SUCH_MODEL if len(server.seen) > answers_first else None
    old = bench.finish(bench.add(bench.questions(3)))
    assert (old.status, runs.with_current_chatbot(desk, old)) == ("failed", None)
    server.fault = lambda seen: None
    connections.use(desk, replace(bench.chatbot, model="stand-in-large"))
    job = runs.start_over(desk, old, runs.with_current_chatbot(desk, old))
    assert job.done.wait(60) and job.status == "finished"
    assert sum(seen.body["model"] == "stand-in-large" for seen in server.seen) == 12
    assert desk.runs.get(old.id) == (old if answers_first else None)


def test_a_failed_test_beside_another_chatbots_is_resumed_with_its_own(bench):
    connections.use(bench.desk, bench.chatbot)
    first = bench.finish(bench.add(bench.questions(3)))
    bench.server.fault = lambda seen: NO_SUCH_MODEL
    job = runs.start(bench.desk, runs.put_to(first, replace(bench.chatbot, model="other"), None))
    assert job.done.wait(60) and job.status == "failed"
    assert runs.with_current_chatbot(bench.desk, bench.desk.runs.get(job.id)) is None


def test_trying_the_built_in_model_keeps_the_saved_server(server):
    chatbot, desk = connected(server)
    connections.use(desk, chatbot)
    connections.state_rate(desk, chatbot, 15)
    connections.use_what_is_here(desk)
    assert (desk.chatbot.service, load_preferences()) == ("local", desk.preferences)
    assert (desk.preferences.saved, desk.access.calls_a_minute(chatbot)) == ((chatbot,), 15)
    assert KEY not in (desk.folder / "settings.json").read_text()


def test_the_counts_of_a_check_that_failed_half_way_agree(server):
    server.fault = lambda seen: NO_SUCH_MODEL if len(server.seen) > 8 else None
    check = checked(server, NoModels(), rule="none")
    assert f"rests on {check.result.votes} of the 15" in " ".join(caveats(check, check.result))
    assert len(check.calls()) == len(server.seen)


def test_a_blocked_prompt_is_a_declined_reply_and_the_test_goes_on(bench):
    blocked = Raw(403, {"error": {"message": "Your input was flagged by moderation"}})
    bench.server.fault = lambda seen: blocked if bench.number_in(seen) == 0 else None
    run = bench.finish(bench.add(bench.questions(3)))
    assert (run.status, run.outcomes[0].votes, len(bench.server.seen)) == ("finished", ((None,) * 3,), 12)


@pytest.mark.parametrize(("answers", "calls"), [(["Canberra"], 8), (["Canberra", "Canberra", "Sydney"], 14)])
def test_the_thrifty_setting_fills_every_part_of_a_result(server, models, answers, calls):
    server.answer = lambda seen: answers[len(server.seen) % len(answers)]
    check = checked(server, models, **vars(PRESETS["thrifty"]))
    assert 8 <= len(server.seen) <= calls <= cost_of(check.plan).calls == 14
    assert (len(check.calls("wording")), len(transcript_of(check).wordings)) == (1, 4)
    splits = (check.result.vote_split, check.result.embedding_split)
    assert None not in [part for split in splits for part in (split.aleatoric, split.epistemic)]
