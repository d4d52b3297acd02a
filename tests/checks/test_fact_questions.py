"""Asking about unchecked facts, and correcting a fact's status."""

from dataclasses import replace

import pytest

from tests.building import NASTY, connected, ended, finished
from uq_core.checks import by_hand
from uq_core.checks.assessing import assessed, with_fact_status
from uq_core.checks.fact_questions import open_facts, prompt_for_all, with_pasted_gaps
from uq_core.checks.planning import new_check
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import COPY_AND_PASTE, Connection, Plan
from uq_core.reports.checks import summary_text, verdict_text
from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.html import render
from uq_core.reports.checks.spreadsheet import facts_csv
from uq_core.storage.history import History
from uq_core.work.check_job import CheckJob

ANSWER = "Yes, it is open. The museum was founded in 1932 and moved to Bergen later on."


@pytest.fixture
def check(models):
    return finished(["Yes."] * 3, question="Is the museum open?", answer=ANSWER, models=models)


def statuses(check):
    return {fact.text: fact.status for fact in check.result.facts}


def test_each_fact_is_asked_afresh_without_its_value(check, server, models):
    connection, desk = connected(server, models=models, saved=True)
    check, history = replace(check, plan=replace(check.plan, chatbot=connection)), History()
    server.answer = lambda seen: "1937" if "in ____" in seen.prompt else "Bergen"
    asked = ended(CheckJob(desk, check, "facts", open_facts(check)))
    assert len(server.seen) == 6
    assert (
        sorted(("1932" in q, "Bergen" in q) for q in server.questions)
        == [(False, True)] * 3 + [(True, False)] * 3
    )
    assert (asked.status, asked.result.verdict) == ("finished", "mixed")
    assert statuses(history.get(check.id)) == {"1932": "differs", "Bergen": "repeated"}
    assert open_facts(asked) == []


def test_by_copy_and_paste_one_prompt_hides_every_value(check, models):
    facts = open_facts(check)
    assert not any(fact.text in prompt_for_all(check, facts) for fact in facts)
    once = assessed(with_pasted_gaps(check, facts, "1. **1932**\n2. I don't know."), models)
    assert statuses(once) == statuses(check)
    twice = assessed(with_pasted_gaps(once, facts, "Here you go:\n\n1) In 1932\n2) Oslo"), models)
    assert statuses(twice) == {"1932": "repeated", "Bergen": "not mentioned"}


def test_the_prompt_stays_the_same_for_the_second_chat(models):
    answer = "The museum opened in 1932. It stands in Bergen."
    check = by_hand.with_all_wordings(
        new_check(Plan("Tell me about the museum.", Connection(COPY_AND_PASTE, "ChatGPT"), answer=answer))
    )
    for slot, reply in enumerate(["The museum opened in 1932.", "It shows ships.", "It is about ships."]):
        check = by_hand.with_reply(check, slot, reply)
    facts = open_facts(check := assessed(check, models))
    once = assessed(with_pasted_gaps(check, facts, "1932\nBergen"), models)
    assert statuses(once) == {"1932": "repeated", "Bergen": "not mentioned"}
    assert prompt_for_all(once, open_facts(once)) == prompt_for_all(check, facts)
    assert not open_facts(assessed(with_pasted_gaps(once, facts, "1. 1932\n2. Bergen"), models))


def test_the_verdict_names_what_one_reply_put_in_a_gap(check, models):
    asked = assessed(with_pasted_gaps(check, open_facts(check), "1. 1937\n2. I don't know."), models)
    headline = verdict_text(asked, asked.result).headline
    assert headline.endswith("“1932” is unsettled: 1 reply said “1937”. No other reply gave “Bergen”.")


def test_a_paste_that_answers_no_gap_is_refused(check):
    facts = open_facts(check)
    for paste, cause in (
        (prompt_for_all(check, facts), "the prompt itself"),
        ("1932 and Bergen", "no numbered lines"),
        ("1. 1932 2. Bergen", "a line for each number"),
    ):
        with pytest.raises(AskAgainError, match=cause):
            with_pasted_gaps(check, facts, paste)


def test_a_corrected_status_counts_and_can_be_taken_back(check, models):
    fact = check.result.facts[0]
    corrected = assessed(with_fact_status(check, fact, "differs"), models)
    assert (check.result.verdict, corrected.result.verdict) == ("consistent", "mixed")
    assert check_json(corrected)["facts"][0] == {"text": "1932", "status": "differs", "same": 0, "others": []}
    assert b'"1932","differs"' in facts_csv(corrected.result)
    assert assessed(with_fact_status(corrected, fact, None), models).result == check.result


def test_with_no_answer_a_reply_of_the_largest_group_is_examined(models):
    said = "Yes, it is open. It was founded in {}."
    result = finished([said.format(1932)] * 3 + ["No."], question="Is the museum open?", models=models).result
    assert result.reading.replies[result.examined].group == 0
    assert [(fact.text, fact.same) for fact in result.facts] == [("1932", 2)]


def test_the_marked_answer_stays_text():
    html = render(
        "facts",
        finished(
            ["Yes. It has 12 rooms."] * 3, question="Is it open?", answer=f"Yes. It has 12 rooms. {NASTY}"
        ),
    )
    assert 'data-status="repeated"' in html
    assert "<img" not in html
    assert "&lt;img" in html


@pytest.mark.parametrize("length", ["305 m (1,000 ft)", "305 m (about 1,000 ft)", "305 m, or 1,000 ft,"])
def test_the_same_value_in_another_unit_is_hidden_too(length):
    answer = f"Yes, it is open. The trestle is {length} long and was built in 1914."
    check = finished(["Yes."] * 3, question="Is the trestle open?", answer=answer)
    prompt = prompt_for_all(check, open_facts(check)[:1])
    assert "305" not in prompt and "1,000" not in prompt and "1914" in prompt


TOUR = "Yes, she did. She toured the United States for 20 weeks, and Calvin Coolidge received her."


@pytest.mark.parametrize(
    ("fact", "reply", "status"),
    [
        ("United States", "USA", "repeated"),
        ("United States", "Canada", "differs"),
        ("Calvin Coolidge", "Herbert Hoover, not Calvin Coolidge", "differs"),
        ("Calvin Coolidge", "Not Calvin Coolidge but Warren Harding", "differs"),
        ("Calvin Coolidge", "Calvin Coolidge, the Republican from Vermont", "repeated"),
        ("20 weeks", "30 weeks (older sources say 20 weeks)", "differs"),
        ("20 weeks", "20 weeks, not 30 weeks", "repeated"),
        ("20 weeks", "It was not 20 weeks.", "not mentioned"),
        ("400", "425", "repeated"),
        ("400", "250", "differs"),
    ],
)
def test_a_direct_reply_counts_for_what_it_asserts(models, fact, reply, status):
    answer = f"{TOUR} She gave more than 400 talks."
    check = finished(["Yes."] * 3, question="Did she go abroad?", answer=answer, models=models)
    asked = [each for each in open_facts(check) if each.text == fact]
    twice = with_pasted_gaps(with_pasted_gaps(check, asked, reply), asked, reply)
    assert statuses(assessed(twice, models))[fact] == status


def test_a_lines_own_number_is_no_value(check, models):
    facts, paste = open_facts(check), "1 1932\n2 Bergen"
    twice = with_pasted_gaps(with_pasted_gaps(check, facts, paste), facts, paste)
    assert statuses(assessed(twice, models)) == {"1932": "repeated", "Bergen": "repeated"}


def test_the_same_paste_for_the_second_chat_is_doubted(check):
    once = with_pasted_gaps(check, open_facts(check), "1. 1932\n2. Bergen")
    assert "just pasted" in by_hand.doubt_about(once, "1. 1932\n2. Bergen\n")
    assert by_hand.doubt_about(once, "1. In 1932\n2. Bergen") is None


def test_every_fact_with_a_lone_rival_is_called_unsettled(models):
    check = finished(["Yes."] * 3, question="Did she go abroad?", answer=TOUR, models=models)
    asked = assessed(with_pasted_gaps(check, open_facts(check), "1. Canada\n2. 7 weeks\n3. Harding"), models)
    assert verdict_text(asked, asked.result).headline.endswith("Also unsettled: “Calvin Coolidge”.")


def test_a_changed_status_is_named_in_all_that_is_sent_on(check, models):
    corrected = assessed(with_fact_status(check, check.result.facts[0], "repeated"), models)
    assert "Changed by hand: the status of “1932”." in summary_text(corrected, corrected.result)
    assert facts_csv(corrected.result).splitlines()[1].endswith(b'"yes"')
