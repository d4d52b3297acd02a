"""Score a transcript. Live, stored, pasted and imported replies all come through here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from uq_core.answers.agreement import agreement_scores
from uq_core.answers.asked.accounts import is_long
from uq_core.answers.grading import matches_gold
from uq_core.answers.reader import read
from uq_core.answers.text_models import TextModels
from uq_core.checks.panel import typical_reply, with_panel
from uq_core.checks.regrouping import Regrouping, regrouped
from uq_core.checks.verdicts import has_enough_votes, verdict_on_facts, verdict_on_votes
from uq_core.data.readings import Fact, FactStatus, Reading, ReadReply
from uq_core.data.results import Scored, Split
from uq_core.data.transcript import Transcript, wording_key
from uq_core.data.votes import Group, winner
from uq_core.facts.examining import examine
from uq_core.maths.uncertainty import decompose, decompose_entropy, decompose_votes, wording_p_value
from uq_core.maths.votes import confidence_range, effective_votes

# Raise this whenever the same replies could get another result.
SCORER_VERSION = 2

_DECLINED_GROUP = -1
_DECLINED_TEXT = "I don't know"


def score_transcript(
    transcript: Transcript,
    models: TextModels | None,
    *,
    reading: Reading | None = None,
    long: bool | None = None,
    looks: int = 1,
    examines_a_reply: bool = False,
    corrections: Mapping[str, FactStatus] | None = None,
    regrouping: Regrouping | None = None,
) -> Scored:
    """`long` left out is chosen from the question and answer; `looks` counts the chances to stop early.

    `examines_a_reply` has the facts of one of the replies checked if there is no answer.
    """
    reading = regrouped(transcript, reading or read(transcript, models), regrouping or {})
    if long is None:
        long = transcript.sentences is not None or is_long(transcript.question, transcript.answer)
    has_answer = transcript.answer is not None or transcript.sentences is not None
    examined = typical_reply(transcript, reading) if examines_a_reply and not has_answer else None
    found = examine(transcript, reading, examined, models) if has_answer or examined is not None else None
    facts = tuple(_corrected(fact, corrections or {}) for fact in found.facts) if found else None

    votes, wordings = _votes_by_wording(transcript, reading)
    groups = [_DECLINED_GROUP if vote.group is None else vote.group for vote in votes]
    counts = Counter(groups)
    target = judged_group(reading)
    declined = counts[_DECLINED_GROUP]
    agreeing = 0 if target is None else counts[target]

    confidence = likely_range = None
    own = reading.answer if examined is None else reading.replies[examined]
    if found and (long or (reading.answer and reading.answer.kind == "unread")):
        verdict = verdict_on_facts(reading, own, facts or (), found)
    else:
        if has_enough_votes(reading) and declined < len(votes):
            confidence = agreeing / len(votes)
            agreed = Counter(
                wording for wording, group in zip(wordings, groups, strict=True) if group == target
            )
            tallies = [(agreed[wording], total) for wording, total in Counter(wordings).items()]
            picked_from = 1 if reading.answer else max(len(reading.labels), 1)
            likely_range = confidence_range(confidence, effective_votes(tallies), looks, picked_from)
        verdict = verdict_on_votes(reading, confidence, facts or ())
        if verdict == "too few answers" and found and reading.answer and len(found.sentences) > 1:
            # An answer of several sentences has more to compare than its main point.
            by_facts = verdict_on_facts(reading, own, facts or (), found)
            verdict = by_facts if by_facts == "consistent" else verdict

    embedding_split = Split()
    if models is not None and votes:
        shorts = [_DECLINED_TEXT if vote.group is None else vote.short for vote in votes]
        embedding_split = decompose(models.embed(shorts), wordings)
    ranked = tuple(Group(label, counts[group]) for group, label in enumerate(reading.labels))
    result = Scored(
        verdict=verdict,
        groups=ranked,
        declined=declined,
        unusable=len(reading.replies) - len(votes),
        agreeing=agreeing,
        confidence=confidence,
        confidence_range=likely_range,
        embedding_split=embedding_split,
        vote_split=decompose_votes(groups, wordings),
        entropy_split=decompose_entropy(groups, wordings),
        wording_p_value=wording_p_value(groups, wordings),
        scores={**agreement_scores(transcript, reading, models), **_as_scores(embedding_split)},
        reading=reading,
        sentences=found.sentences if found and long else None,
        correct=_grade(transcript, ranked, models),
        used_text_models=models is not None,
        scorer_version=SCORER_VERSION,
        facts=facts,
        examined=examined,
    )
    return with_panel(transcript, result, models, regrouping or {}) if transcript.others else result


def judged_group(reading: Reading) -> int | None:
    """The group that the verdict is about: that of the user's answer, else the largest."""
    if reading.answer is not None:
        return reading.answer.group
    return 0 if reading.labels else None


def _votes_by_wording(transcript: Transcript, reading: Reading) -> tuple[list[ReadReply], list[int]]:
    """The votes, and the wording of each. Identical wordings are one wording."""
    numbers: dict[str, int] = {}
    wordings: list[int] = []
    for wording in transcript.wordings:
        wordings += [numbers.setdefault(wording_key(wording.question), len(numbers))] * len(wording.replies)
    usable = [row for row, reply in enumerate(reading.replies) if reply.is_vote]
    return [reading.replies[row] for row in usable], [wordings[row] for row in usable]


def _corrected(fact: Fact, corrections: Mapping[str, FactStatus]) -> Fact:
    return replace(fact, status=corrections[fact.key], is_corrected=True) if fact.key in corrections else fact


def _as_scores(split: Split) -> dict[str, float | None]:
    """Negated, since every score is higher when surer."""
    parts = {"aleatoric": split.aleatoric, "epistemic": split.epistemic, "total": split.total}
    return {name: None if value is None else 0.0 - value for name, value in parts.items()}


def _grade(transcript: Transcript, groups: Sequence[Group], models: TextModels | None) -> bool | None:
    if not transcript.gold:
        return None
    answer = winner(groups) if transcript.answer is None else transcript.answer
    return answer is not None and matches_gold(transcript.question, answer, transcript.gold, models)
