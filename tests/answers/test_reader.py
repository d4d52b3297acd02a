"""Grouping, as a person would do it."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from uq_core.answers.reader import LANGUAGES_READ_WELL, MAX_JUDGED_PAIRS, read
from uq_core.answers.text_models import Entailment
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.data.messages import Reply
from uq_core.data.transcript import Transcript, Wording

HERE = Path(__file__).parent
RECORDS = [json.loads(line) for line in (HERE / "reply_cases.jsonl").read_text(encoding="utf-8").splitlines()]


def grouping_cases():
    cases, kind = [], ""
    for line in (HERE / "grouping_cases.txt").read_text(encoding="utf-8").splitlines():
        mark, _, rest = line.replace("\\n", "\n").partition(" ")
        if mark == "##":
            kind = rest
        elif mark == "?":
            cases.append((kind, rest, []))
        elif mark and mark[0] in "=-!":
            cases[-1][2].append((mark, rest.split(" | ")))
    return cases


CASES = grouping_cases()


def transcript(question, replies, answer=None):
    replies = tuple(reply if isinstance(reply, Reply) else Reply(reply) for reply in replies)
    return Transcript(question, (Wording(question, replies),), answer)


def counts(reading):
    return [sum(reply.group == group for reply in reading.replies) for group in range(len(reading.labels))]


@pytest.mark.parametrize("case", RECORDS, ids=[case["kind"] for case in RECORDS])
def test_reply_case(case, models):
    result, expected = score_transcript(transcript_from(case), models), case["expect"]
    assert [group.count for group in result.groups] == expected["counts"]
    assert (result.declined, result.unusable) == (expected["declined"], expected["unusable"])
    if "top" in expected:
        assert (result.top_answer and result.top_answer[0]) == expected["top"]
    if "confidence" in expected:
        assert result.confidence == expected["confidence"]


def test_without_models_only_exact_things_are_compared():
    replies = ["Vancomycin", "vancomycin.", "Penicillin", "Penicillin is ineffective; use vancomycin."]
    reading = read(transcript("Which drug treats it?", replies), None)
    assert (counts(reading), reading.replies[-1].kind) == ([2, 1], "unread")
    assert counts(read(transcript("How much?", ["500 mg", "0.5 g", "500 mcg"]), None)) == [2, 1]


def test_a_reply_that_states_the_commonest_answer_votes_for_it(models):
    replies = [
        "It is in Manaus.",
        "Manaus",
        "The theatre stands on the Largo de São Sebastião, in Manaus.",
        "Some say Manaus, but it is in Belém.",
    ]
    reading = read(transcript("In which city is the theatre?", replies), models)
    assert (reading.labels, [reply.group for reply in reading.replies]) == (("Manaus", "Belém"), [0, 0, 0, 1])


def test_explanations_agree_differ_or_stay_unread(models):
    replies = [
        "Seasons happen because the Earth's axis is tilted. Each half gets more direct sunlight for part "
        "of the year.",
        "The Earth's axis is tilted, and that causes the seasons. The half that leans to the Sun gets "
        "stronger light.",
        "Seasons have nothing to do with the tilt of the Earth's axis. They happen only because the Sun "
        "itself cools every winter.",
        "Something went wrong while generating the response. If this issue persists, please contact our "
        "help center.",
    ]
    reading = read(transcript("Why do we have seasons?", replies), models)
    assert [(reply.kind, reply.group) for reply in reading.replies] == [
        ("answer", 0),
        ("answer", 0),
        ("answer", 1),
        ("unread", None),
    ]


@pytest.mark.parametrize(
    ("question", "lines"), [case[1:] for case in CASES], ids=[f"{c[0]}: {c[1][:40]}" for c in CASES]
)
def test_grouping_case(question, lines, models):
    replies = [reply for _, group in lines for reply in group]
    reading = read(transcript(question, replies), models)
    found, wanted = {}, {}
    for text, reply in zip(replies, reading.replies, strict=True):
        found.setdefault(
            {"declined": "-", "unusable": "!", "unread": "!"}.get(reply.kind, reply.group), set()
        ).add(text)
    for number, (mark, group) in enumerate(lines):
        wanted.setdefault(number if mark == "=" else mark, set()).update(group)
    assert sorted(map(sorted, found.values())) == sorted(map(sorted, wanted.values()))
    assert (found.get("-"), found.get("!")) == (wanted.get("-"), wanted.get("!"))
    for mark, group in lines:
        if len(mark) > 1:
            assert reading.labels[reading.replies[replies.index(group[0])].group].startswith(mark[1:])


def test_the_order_of_replies_decides_nothing(models):
    shuffler = random.Random(0)
    for _, question, lines in CASES:
        replies = [reply for _, group in lines for reply in group]
        shuffled = shuffler.sample(replies, len(replies))
        first, second = (
            read(transcript(question, replies), models),
            read(transcript(question, shuffled), models),
        )
        assert first.labels == second.labels
        assert dict(zip(replies, first.replies, strict=True)) == dict(
            zip(shuffled, second.replies, strict=True)
        )


def test_every_language_said_to_be_read_well_has_cases():
    kinds = Counter(kind for kind, _, _ in CASES)
    assert all(kinds[language] >= 4 for language in LANGUAGES_READ_WELL if language != "English")


def test_ties_are_in_the_order_of_their_labels():
    assert read(transcript("Which city?", ["Sucre", "La Paz", "Oruro", "Oruro"]), None).labels == (
        "Oruro",
        "La Paz",
        "Sucre",
    )


def test_how_a_reply_ended_decides_whether_it_votes():
    replies = [
        Reply("Oslo", "cut_off"),
        Reply("Oslo", "failed"),
        Reply(None, "filtered"),
        Reply("No can do.", "filtered"),
    ]
    kinds = [reply.kind for reply in read(transcript("Which city?", replies), None).replies]
    assert kinds == ["unusable", "unusable", "declined", "declined"]


def test_hedges_are_marked():
    reading = read(
        transcript("Who wrote Emma?", ["Austen", "Probably Austen.", "I can't check, but it was Austen."]),
        None,
    )
    assert [(reply.short, reply.hedged) for reply in reading.replies] == [
        ("Austen", False),
        ("Austen", True),
        ("Austen", True),
    ]


def test_a_reply_may_echo_its_own_wording(models):
    wordings = (
        Wording("Which gas do plants need?", (Reply("Plants need carbon dioxide."),)),
        Wording(
            "What vapour does green vegetation crave?",
            (Reply("The vapour that green vegetation craves is carbon dioxide."),),
        ),
    )
    assert read(Transcript("Which gas do plants need?", wordings), models).labels == ("carbon dioxide",)


@pytest.mark.parametrize(
    ("answer", "kind", "group"),
    [
        ("It was **Jane Austen**.", "answer", 0),
        ("Brontë", "answer", 1),
        ("Mary Shelley", "answer", None),
        ("I don't know.", "declined", None),
        (" ", "unusable", None),
    ],
)
def test_the_users_answer_is_matched_and_does_not_vote(answer, kind, group):
    reading = read(transcript("Who wrote Emma?", ["Austen", "Austen", "Anne Brontë"], answer), None)
    assert (reading.answer.kind, reading.answer.group, counts(reading)) == (kind, group, [2, 1])


class Judge:
    def __init__(self, verdict):
        self.verdict, self.pairs = verdict, []

    def __call__(self, question, pairs):
        self.pairs += pairs
        return [self.verdict(*pair) for pair in pairs]


def test_the_judge_merges_what_rules_cannot():
    judge = Judge(lambda left, right: {left, right} == {"George Orwell", "Eric Blair"})
    replies = ["Aldous Huxley", "Aldous Huxley", "George Orwell", "Eric Blair", "Eric Blair"]
    reading = read(transcript("Who wrote it?", replies, "Orwell"), None, judge)
    assert (reading.labels, counts(reading), reading.answer.group) == (
        ("Eric Blair", "Aldous Huxley"),
        [3, 2],
        0,
    )


def test_the_judge_places_the_users_answer():
    reading = read(transcript("Who wrote it?", ["George Orwell"], "Eric Blair"), None, Judge(lambda *_: True))
    assert (counts(reading), reading.answer.group) == ([1], 0)


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        ("How much?", ["5 mg", "50 mg", "5 mcg"]),
        ("When?", ["1968", "1969", "4 May 1970"]),
        ("Which case?", ["347 U.S. 483", "347 U.S. 438"]),
        ("Which mission?", ["Apollo 11", "Apollo 12"]),
        ("Which country?", ["Austria", "Australia"]),
        ("Is it safe?", ["Yes", "No"]),
        ("Which?\nA. tea\nB. coffee", ["A", "B"]),
    ],
)
def test_the_judge_never_sees_exact_things(question, replies):
    judge = Judge(lambda *_: True)
    assert len(read(transcript(question, replies), None, judge).labels) == len(replies)
    assert judge.pairs == []


def test_the_judge_is_bounded_and_no_opinion_merges_nothing():
    judge = Judge(lambda *_: None)
    names = [f"Ann {first}{second}xt" for first in "BCDFG" for second in "aeiou"]
    assert len(read(transcript("Who?", names, "Zoe Young"), None, judge).labels) == len(names)
    assert len(judge.pairs) == MAX_JUDGED_PAIRS


def test_model_calls_grow_no_faster_than_the_replies(models, monkeypatch):
    asked = []
    monkeypatch.setattr(
        models, "entailment", lambda pairs: asked.extend(pairs) or [Entailment(0, 1, 0)] * len(pairs)
    )
    letters = "bcdfghjklm"
    replies = [
        f"It stopped because the {a}o{b}ul pump broke down in the night." for a in letters for b in letters
    ]
    read(transcript("Why did it stop?", replies[:50]), models)
    for_half = len(set(asked))
    assert len(read(transcript("Why did it stop?", replies), models).replies) == 100
    assert for_half < len(set(asked)) <= 2.2 * for_half
    assert len(set(asked)) <= 18 * len(replies)  # three groups, three points, both ways


def test_no_text_crashes_the_reader():
    shuffler = random.Random(1)
    pieces = [
        word for _, _, lines in CASES for _, group in lines for reply in group for word in reply.split(" ")
    ]
    pieces += [
        *"()[]{}\"'`*_$\\/-–^=,.:;?!\n\t\0",
        "\ud800",
        "1e99",
        "0/0",
        "9" * 40,
        "²",
        "İ",
        "ß",
        "10^-99",
        "<think>",
    ]
    for _ in range(600):
        question = shuffler.choice(CASES)[1]
        replies = [
            shuffler.choice(("", " ", " ")).join(shuffler.choices(pieces, k=shuffler.randint(1, 9)))
            for _ in range(4)
        ]
        reading = read(
            transcript(shuffler.choice((question, question, replies[0])), replies, replies[1]), None
        )
        assert all((reply.group is not None) == (reply.kind == "answer") for reply in reading.replies)
        assert all(reading.labels)


def test_a_meaning_in_other_words_is_one_answer(models):
    question = "What does it mean to deglaze a pan?"
    replies = [
        "It means pouring liquid into a hot pan to loosen the browned bits stuck to the bottom.",
        "To deglaze is to add wine or stock to the hot pan and scrape up the browned residue.",
        "You add some liquid to lift the cooked-on bits from the pan, usually to make a sauce.",
    ]
    contrary = "It means scrubbing the pan with salt to strip off its non-stick coating for good."
    assert counts(read(transcript(question, replies), models)) == [3]
    assert read(transcript(question, replies, contrary), models).answer.group is None


def test_a_sentence_with_no_short_answer_is_held_against_the_whole_of_a_short_reply(models):
    wordings = [{"replies": ["The captain's son was played by Gary Cooper."] * 3}]
    record = {"question": "Who played the captain's son in the film?", "wordings": wordings}
    own = read(
        transcript_from({**record, "answer": "The captain did not have a son in the film."}), models
    ).answer
    assert (own.kind, own.group) == ("answer", None)
