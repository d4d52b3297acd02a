"""Grouping, as a person would do it."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from uq_core.data.messages import Reply
from uq_core.data.transcript import Transcript, Wording
from uq_core.reading.reader import LANGUAGES_READ_WELL, MAX_JUDGED_PAIRS, read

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


@pytest.mark.parametrize("with_models", [True, False], ids=["models", "rules"])
@pytest.mark.parametrize("case", RECORDS, ids=[case["kind"] for case in RECORDS])
def test_reply_case(case, with_models, models):
    replies = [reply for wording in case["wordings"] for reply in wording["replies"]]
    reading = read(transcript(case["question"], replies, case.get("answer")), models if with_models else None)
    expected, sizes = case["expect"], counts(reading)
    kinds = Counter(reply.kind for reply in reading.replies)
    assert (sizes, kinds["declined"], kinds["unusable"]) == (
        expected["counts"],
        expected["declined"],
        expected["unusable"],
    )
    if expected.get("top"):
        assert reading.labels[0].startswith(expected["top"])
    if expected.get("confidence"):
        agreeing = sizes[reading.answer.group if reading.answer else 0]
        assert agreeing / (len(replies) - kinds["unusable"]) == expected["confidence"]


@pytest.mark.parametrize(
    ("question", "lines"), [case[1:] for case in CASES], ids=[f"{c[0]}: {c[1][:40]}" for c in CASES]
)
def test_grouping_case(question, lines, models):
    replies = [reply for _, group in lines for reply in group]
    reading = read(transcript(question, replies), models)
    found, wanted = {}, {}
    for text, reply in zip(replies, reading.replies, strict=True):
        found.setdefault({"declined": "-", "unusable": "!"}.get(reply.kind, reply.group), set()).add(text)
    for number, (mark, group) in enumerate(lines):
        wanted.setdefault(number if mark == "=" else mark, set()).update(group)
    assert sorted(map(sorted, found.values())) == sorted(map(sorted, wanted.values()))
    assert (found.get("-"), found.get("!")) == (wanted.get("-"), wanted.get("!"))
    for mark, group in lines:
        if len(mark) > 1:
            assert reading.labels[reading.replies[replies.index(group[0])].group].startswith(mark[1:])


def test_the_order_of_replies_decides_nothing():
    shuffler = random.Random(0)
    for _, question, lines in CASES:
        replies = [reply for _, group in lines for reply in group]
        shuffled = shuffler.sample(replies, len(replies))
        first, second = read(transcript(question, replies), None), read(transcript(question, shuffled), None)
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
    assert kinds == ["unusable", "unusable", "unusable", "declined"]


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


def test_a_reply_may_echo_its_own_wording():
    wordings = (
        Wording("Which gas do plants need?", (Reply("Plants need carbon dioxide."),)),
        Wording(
            "What vapour does green vegetation crave?",
            (Reply("The vapour that green vegetation craves is carbon dioxide."),),
        ),
    )
    assert read(Transcript("Which gas do plants need?", wordings), None).labels == ("carbon dioxide",)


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


def test_model_calls_do_not_grow_with_the_replies(models):
    class Counting:
        pairs = 0
        embed = staticmethod(models.embed)

        def entailment(self, pairs):
            self.pairs += len(pairs)
            return models.entailment(pairs)

    letters = "bcdfghjklmnpqrstvwxz"
    replies = [f"Because the {a}o{b}ul pump broke down." for a in letters for b in letters]
    counting = Counting()
    assert sum(counts(read(transcript("Why did it stop?", replies), counting))) == 400
    assert 0 < counting.pairs <= 12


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
