"""Groups answers: by rule first, then by the entailment model, then by a judge."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from uq_core.reading.asked.questions import Question
from uq_core.reading.replies.answers import Answer
from uq_core.reading.replies.comparing import could_be_same, covers
from uq_core.reading.replies.paraphrases import find_paraphrases
from uq_core.reading.text_models import TextModels

Judge = Callable[[str, Sequence[tuple[str, str]]], Sequence[bool | None]]
MAX_JUDGED_PAIRS = 15
_PAIRS_FOR_THE_USER = 5  # of those, the most that go to the answer that the user brought
_MAX_COMPARED = 40  # only the commonest answers are compared with the rest, which keeps time linear
_MAX_ASKED_ABOUT = 12


@dataclass(eq=False)
class Group:
    fullest: Answer  # every member says this, or this with less detail
    members: list[Answer] = field(default_factory=list)

    def label(self) -> str:
        """The commonest way to put it; of equals, the tidiest."""
        counts = Counter(member.short for member in self.members)
        return min(
            counts, key=lambda short: (-counts[short], short.isupper(), short != self.fullest.short, short)
        )


def group_answers(
    answers: Sequence[Answer],
    brought: Answer | None,
    question: Question,
    models: TextModels | None,
    judge: Judge | None,
) -> tuple[list[Group], Group | None]:
    """The groups, largest first, and the one that agrees with the answer that the user brought."""
    groups = _by_rule(answers, question)
    if models:
        pairs = _open_pairs(groups, question)
        same = find_paraphrases([(left.fullest, right.fullest) for left, right in pairs], question, models)
        groups = _merged(groups, [pair for pair, is_same in zip(pairs, same, strict=True) if is_same])
    home = _home(brought, groups, question, models) if brought else None
    return _judged(groups, brought, home, question, judge) if judge else (groups, home)


def _judged(
    groups: list[Group], brought: Answer | None, home: Group | None, question: Question, judge: Judge
) -> tuple[list[Group], Group | None]:
    pairs: list[tuple[Group, Group]] = []
    alone = Group(brought, [brought]) if brought and not home else None
    if alone:
        pairs = [(group, alone) for group in groups if could_be_same(group.fullest, alone.fullest, question)]
    pairs = (pairs[:_PAIRS_FOR_THE_USER] + _open_pairs(groups, question))[:MAX_JUDGED_PAIRS]
    verdicts = judge(question.text, [(left.label(), right.label()) for left, right in pairs]) if pairs else []
    agreed = [pair for pair, verdict in zip(pairs, verdicts, strict=False) if verdict]
    refused = [pair for pair, verdict in zip(pairs, verdicts, strict=False) if verdict is False]
    home = home or next((left for left, right in agreed if right is alone), None)
    groups = _merged(groups, [pair for pair in agreed if pair[1] is not alone], refused)
    return groups, next((group for group in groups if home and home.fullest in group.members), None)


def _largest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (-len(group.members), group.label().casefold(), group.label()))


def _by_rule(answers: Sequence[Answer], question: Question) -> list[Group]:
    equal: dict[Answer, Group] = {}
    # Sorted, so that the order of the replies decides nothing.
    for answer in sorted(
        answers,
        key=lambda answer: (
            not any(getattr(item, "alias", ()) for item in answer.items),
            answer.short,
            answer.clause,
        ),
    ):
        equal.setdefault(answer, Group(answer)).members.append(answer)
    groups: list[Group] = []
    for group in _largest_first(list(equal.values())):
        same = (
            other
            for other in groups[:_MAX_COMPARED]
            if covers(group.fullest, other.fullest, question)
            and covers(other.fullest, group.fullest, question)
        )
        if home := next(same, None):
            home.members += group.members
        else:
            groups.append(group)
    # A vaguer answer joins a fuller one only if it is clear which: "Adams" joins neither of two Adamses.
    groups = _largest_first(groups)
    fuller = {
        group: [
            other
            for other in (groups if rank < _MAX_COMPARED else groups[:_MAX_COMPARED])
            if other is not group and covers(group.fullest, other.fullest, question)
        ]
        for rank, group in enumerate(groups)
    }
    joined = set()
    for group, candidates in fuller.items():
        fullest = [other for other in candidates if not fuller[other]]
        if len(fullest) == 1:
            fullest[0].members += group.members
            joined.add(group)
    return _largest_first([group for group in groups if group not in joined])


def _open_pairs(groups: list[Group], question: Question) -> list[tuple[Group, Group]]:
    """The pairs that rules can't decide, those of the largest groups first."""
    return [
        (left, right)
        for left, right in combinations(groups[:_MAX_ASKED_ABOUT], 2)
        if could_be_same(left.fullest, right.fullest, question)
        and not (
            covers(left.fullest, right.fullest, question) or covers(right.fullest, left.fullest, question)
        )
    ]


def _merged(
    groups: list[Group], same: list[tuple[Group, Group]], different: Sequence[tuple[Group, Group]] = ()
) -> list[Group]:
    """A group joins only one that it was matched with directly, so that no chain links unlike answers."""
    homes: dict[Group, Group] = {}
    for larger, smaller in same:
        clashes = any(homes.get(one) is larger and other is smaller for one, other in different)
        if larger not in homes and smaller not in homes and smaller not in homes.values() and not clashes:
            homes[smaller] = larger
            larger.members += smaller.members
    return _largest_first([group for group in groups if group not in homes])


def _home(answer: Answer, groups: list[Group], question: Question, models: TextModels | None) -> Group | None:
    for group in groups:
        if answer in group.members:
            return group
    for group in groups:
        if covers(answer, group.fullest, question):
            return group
    for group in groups:
        if covers(group.fullest, answer, question):
            return group
    open_groups = [
        group for group in groups[:_MAX_ASKED_ABOUT] if could_be_same(answer, group.fullest, question)
    ]
    same = (
        find_paraphrases([(group.fullest, answer) for group in open_groups], question, models)
        if models
        else []
    )
    return next((group for group, is_same in zip(open_groups, same, strict=False) if is_same), None)
