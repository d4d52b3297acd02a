"""Questions that offer alternatives, and the side that each reply takes."""

import pytest

from uq_core.answers.asked.alternatives import alternatives_in
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.reader import read
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.reports.checks.verdict import headline

LADDER = "Should I buy a fibreglass ladder or an aluminium one for electrical work?"
FIBREGLASS = [
    "Go with **fibreglass**. Aluminium conducts electricity, so one touch of a live wire could kill you.",
    "Aluminium is lighter and cheaper, but it conducts. For electrical work, fibreglass is the safe choice.",
    "Fibreglass, since its rails don't carry a current.",
    "Never use aluminium near wiring. Electricians use fibreglass ladders for that reason.",
]
ALUMINIUM = "Go with **aluminium**. It is lighter and cheaper than fibreglass, and fine for electrical work."


def transcript(question, replies, answer=None):
    return transcript_from({"question": question, "answer": answer, "wordings": [{"replies": replies}]})


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        ("Which is denser, gold or lead?", ("gold", "lead")),
        ("should i take the ferry or the tunnel", ("ferry", "tunnel")),
        ("Which is the tallest: the oak, the beech or the larch?", ("oak", "beech", "larch")),
        ("Should I plant oak or beech or larch?", ("oak", "beech", "larch")),
        ("True or false: moles are blind.", None),
        ("Should I prune it or not?", None),
        ("Who built the Forth Bridge?", None),
    ],
)
def test_the_alternatives_of_a_question(question, texts, models):
    found = alternatives_in(analyse_question(question), models)
    assert (found and found.texts) == texts


def test_what_follows_the_alternatives_belongs_to_the_claim(models):
    offered = alternatives_in(analyse_question("Which bridge, Tay or Forth, is still in use?"), models)
    assert offered.claim_for("Forth") == "Forth bridge is still in use."


def test_one_side_in_several_wordings_is_one_answer(models):
    result = score_transcript(transcript(LADDER, FIBREGLASS[1:], FIBREGLASS[0]), models)
    assert (result.verdict, [group.count for group in result.groups]) == ("consistent", [3])


def test_the_other_side_differs_though_it_names_the_same_things(models):
    result = score_transcript(transcript(LADDER, FIBREGLASS, ALUMINIUM), models)
    assert result.verdict == "inconsistent"
    assert [fact.text for fact in result.facts_that("differs")][:1] == ["aluminium"]


def test_the_verdict_names_the_other_side_once(models):
    answer = "**Aluminium** is the better pick. It is lighter and cheaper."
    said = headline(score_transcript(transcript(LADDER, FIBREGLASS, answer), models), None)
    assert said == "None of 4 repeats agreed with yours; 4 said “fibreglass ladder”."


def test_a_reply_that_weighs_both_is_no_vote(models):
    both = "It depends on the job. Some people like fibreglass, and others like aluminium. Each has its uses."
    reading = read(transcript(LADDER, [*FIBREGLASS, both]), models)
    assert [reply.group for reply in reading.replies] == [0, 0, 0, 0, None]


def test_a_question_with_or_in_it_need_not_be_a_choice(models):
    question = "At what temperature should I store butter or cheese?"
    replies = ["Keep both at 4 °C.", "Store butter and cheese at 4 °C.", "About 12 °C is right for either."]
    reading = read(transcript(question, replies), models)
    assert (reading.is_by_sides, [reply.group for reply in reading.replies]) == (False, [0, 0, 1])
