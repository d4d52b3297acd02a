from collections import defaultdict
from dataclasses import replace
from itertools import cycle

import pytest
from pytest import approx

from tests.building import QUESTION, checked, finished
from uq_core.checks import by_hand
from uq_core.checks.assessing import assessed, transcript_of
from uq_core.checks.planning import new_check
from uq_core.checks.regrouping import answers_given, label_for, merging, moving, unread_texts
from uq_core.data.checks import Call
from uq_core.data.errors import AskAgainError
from uq_core.data.messages import Reply
from uq_core.data.plans import COPY_AND_PASTE, Connection, Method, Plan
from uq_core.reports.checks.caveats import caveats


def with_regrouping(check, regrouping, models):
    return assessed(replace(check, regrouping=regrouping), models)


def counts(check):
    return {group.label: group.count for group in check.result.groups}


def test_declines_vote_and_failures_do_not():
    result = finished(
        ["Canberra", "Canberra", "I don't know."], [Reply(None, "failed"), Reply("Syd", "cut_off")]
    ).result
    assert (result.votes, result.declined, result.unusable, result.confidence) == (3, 1, 2, approx(2 / 3))
    assert result.vote_split.aleatoric == approx(2 / 3)


@pytest.mark.parametrize(
    ("replies", "verdict"), [(["Canberra"] * 2, "too few answers"), (["I don't know."] * 4, "declined")]
)
def test_no_confidence_from_too_few_votes_or_only_declines(replies, verdict):
    result = finished(replies).result
    assert (result.verdict, result.confidence, result.confidence_range) == (verdict, None, None)


def test_the_verdict_is_about_the_users_answer():
    result = finished(["Canberra"] * 9 + ["Sydney"], answer="Sydney", answer_source="ChatGPT").result
    assert (result.verdict, result.confidence, result.top_answer) == ("inconsistent", 0.1, "Canberra")


def test_another_chatbot_gives_only_a_second_opinion():
    built_in = Connection("local", "small")
    check = finished(["Sydney"] * 5, answer="Sydney", answer_source="Claude", chatbot=built_in)
    assert check.result.verdict == "second opinion"
    assert any("knows far less" in note for note in caveats(check, check.result))


def test_merging_and_splitting_score_again_and_can_be_undone():
    check = finished(["Canberra", "Canberra.", "Sydney"], ["Perth", "Canberra", "Sydney"])
    grouping = merging(transcript_of(check), check.result.reading, ["Perth", "Canberra"])
    merged = assessed(replace(check, regrouping=grouping), None)
    assert (counts(merged), merged.result.confidence) == ({"Canberra": 4, "Sydney": 2}, approx(4 / 6))

    grouping = moving(transcript_of(merged), merged.result.reading, ["Canberra."], "Apart")
    split = assessed(replace(merged, regrouping=grouping), None)
    assert counts(split) == {"Canberra": 3, "Sydney": 2, "Apart": 1}
    assert assessed(replace(split, regrouping={}), None).result == check.result


def test_later_replies_follow_the_users_grouping():
    check = finished(["Canberra", "Canberra", "Perth"], ["Sydney"])
    merged = with_regrouping(
        check, merging(transcript_of(check), check.result.reading, ["Perth", "Canberra"]), None
    )
    more = assessed(replace(merged, log=(*merged.log, Call("answer", Reply("It is Perth."), 1))), None)
    assert counts(more) == {"Canberra": 4, "Sydney": 1}


def test_the_users_answer_can_be_moved_into_a_group():
    check = finished(["Canberra"] * 3, answer="Hobart")
    moved = with_regrouping(
        check, moving(transcript_of(check), check.result.reading, ["Hobart"], "Canberra"), None
    )
    assert (check.result.confidence, moved.result.confidence) == (0, 1)


def test_a_reply_can_be_said_to_give_the_users_answer_which_no_other_gave():
    check = finished(["Canberra", "Canberra", "Perth"], answer="Hobart")
    assert answers_given(check.result.reading) == ["Canberra", "Perth", "Hobart"]
    label = label_for(check.plan.question, check.result.reading, "hobart")
    moved = with_regrouping(check, moving(transcript_of(check), check.result.reading, ["Perth"], label), None)
    assert (counts(moved), moved.result.agreeing) == ({"Canberra": 2, "Hobart": 1}, 1)


@pytest.mark.parametrize(
    ("question", "replies", "typed", "label"),
    [
        ("How long does cooked rice keep?", ["3–4 days", "a week"], "3 to 4 days", "3–4 days"),
        ("How long does cooked rice keep?", ["3–4 days", "a week"], "5 days", "5 days"),
        ("Who discovered penicillin?", ["Alexander Fleming"], "Fleming", "Alexander Fleming"),
        ("When did it open?", ["20 October 1973"], "1973", "20 October 1973"),
        ("When did it open?", ["20 October 1973", "2 May 1973"], "1973", "1973"),
    ],
)
def test_a_typed_answer_joins_the_one_group_that_is_the_same(question, replies, typed, label):
    assert label_for(question, finished(replies, question=question).result.reading, typed) == label


def test_an_unread_reply_is_no_vote_until_the_user_says_what_it_answered():
    rambling = "Well, people argue about that a lot, and the seat moved once or twice before it settled."
    check = finished(["Canberra", "Canberra", "Sydney", rambling])
    assert (check.result.votes, check.result.unread, check.result.unusable) == (3, 1, 1)
    assert unread_texts(transcript_of(check), check.result.reading) == [rambling]
    merged = with_regrouping(
        check, merging(transcript_of(check), check.result.reading, ["Sydney", "Canberra"]), None
    )
    assert (counts(merged), merged.result.unread, merged.result.declined) == ({"Canberra": 3}, 1, 0)
    placed = with_regrouping(
        check, moving(transcript_of(check), check.result.reading, [rambling], "Sydney"), None
    )
    assert (counts(placed), placed.result.unread) == ({"Canberra": 2, "Sydney": 2}, 0)


def test_a_few_votes_do_not_speak_for_many_unread_replies():
    result = finished(
        ["Canberra"] * 3 + ["That is a long story, and people still argue about it."] * 4
    ).result
    assert (result.verdict, result.confidence) == ("too few answers", None)


def test_the_judges_rulings_survive_undoing_my_changes(server, models):
    # A round for each wording, since the plain question's call may arrive at any turn.
    names = defaultdict(lambda: cycle(["George Orwell", "Eric Blair", "Eric Blair"]))
    server.answer = lambda seen: "Yes" if "same answer" in seen.prompt else next(names[seen.prompt])
    check = checked(server, models, "Who wrote it?", judge=True)
    calls = len(server.seen)
    moved = with_regrouping(
        check, moving(transcript_of(check), check.result.reading, ["George Orwell"], "Apart"), models
    )
    assert counts(moved) == {"Eric Blair": 10, "Apart": 5}
    assert counts(assessed(replace(moved, regrouping={}), models)) == counts(check) == {"Eric Blair": 15}
    assert len(server.seen) == calls


def test_a_long_answer_with_a_contradicted_sentence_is_not_consistent(models):
    story = "Mary Anning was a fossil collector. She was born in {}. She lived in Lyme Regis."
    check = finished(
        [story.format(1799)] * 4,
        question="Who was Mary Anning?",
        answer=story.format(1821),
        long=True,
        models=models,
    )
    assert [s.status for s in check.result.sentences] == ["repeated", "contradicted", "repeated"]
    assert (check.result.verdict, check.result.confidence) == ("mixed", None)


@pytest.fixture
def collecting():
    plan = Plan(QUESTION, Connection(COPY_AND_PASTE, "ChatGPT"), Method(samples=1))
    return by_hand.with_all_wordings(new_check(plan))


def test_copy_and_paste_needs_no_model_and_a_second_round_adds_the_split(collecting):
    assert len({wording.text for wording in collecting.wordings.values()}) == 5
    for slot in range(3):
        collecting = by_hand.with_reply(collecting, slot, "ChatGPT said:\nCanberra")
    first = assessed(collecting, None).result
    assert (first.top_answer, first.confidence, first.vote_split.aleatoric) == ("Canberra", 1, None)

    second = by_hand.with_reply(by_hand.with_another_round(collecting), 0, "Sydney")
    assert assessed(second, None).result.vote_split.aleatoric == 1
    without_the_first = by_hand.without_entry(second, second.log.index(second.calls("answer")[0]))
    assert by_hand.pasted_replies(without_the_first, 0) == ["Sydney"]


def test_pasting_the_wording_back_is_refused(collecting):
    for wording in (QUESTION, *(each.text for each in collecting.wordings.values())):
        with pytest.raises(AskAgainError, match="the question itself"):
            by_hand.with_reply(collecting, 2, wording)


def test_a_reply_that_would_not_be_counted_is_refused(collecting):
    with pytest.raises(AskAgainError, match="has its reply already"):
        by_hand.with_reply(by_hand.with_reply(collecting, 0, "Canberra"), 0, "Sydney")


def test_only_a_long_reply_is_doubted_for_coming_twice(collecting):
    long_reply = "It is Canberra. " + "It was chosen as a compromise between two rivals. " * 6
    for slot, reply in enumerate([long_reply, "Canberra"]):
        assert by_hand.doubt_about(collecting, reply) is None
        collecting = by_hand.with_reply(collecting, slot, reply)
    assert by_hand.doubt_about(collecting, "Canberra") is None
    assert "pasted before" in by_hand.doubt_about(collecting, f"ChatGPT said:\n{long_reply}")


def test_identical_long_pastes_are_flagged(collecting):
    reply = (
        "The capital of Australia is Canberra. " + "It was chosen as a compromise between two rivals. " * 6
    )
    for slot in range(3):
        collecting = by_hand.with_reply(collecting, slot, reply)
    check = assessed(collecting, None)
    assert any("identical" in note for note in caveats(check, check.result))
