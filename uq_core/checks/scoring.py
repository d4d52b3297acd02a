"""Score a transcript. Live, stored, pasted and imported replies all come through here."""

from collections import Counter
from collections.abc import Sequence

from uq_core.data.readings import Reading, ReadReply, Sentence
from uq_core.data.results import Group, Scored, Split, Verdict
from uq_core.data.transcript import Transcript, wording_key
from uq_core.maths.uncertainty import decompose, decompose_entropy, decompose_votes, wording_p_value
from uq_core.maths.votes import MIN_VOTES, effective_votes, verdict_for, wilson_range
from uq_core.reading.agreement import agreement_scores
from uq_core.reading.grading import matches_gold
from uq_core.reading.passages.long_answers import check_sentences, is_long
from uq_core.reading.reader import read
from uq_core.reading.text_models import TextModels

# Raise this whenever the same replies could get another result.
SCORER_VERSION = 1

_DECLINED_GROUP = -1
_DECLINED_TEXT = "I don't know"


def score_transcript(
    transcript: Transcript,
    models: TextModels | None,
    *,
    reading: Reading | None = None,
    long: bool | None = None,
    looks: int = 1,
) -> Scored:
    """`long` left out is chosen from the question and answer; `looks` counts the chances to stop early."""
    reading = reading or read(transcript, models)
    if long is None:
        long = transcript.sentences is not None or is_long(transcript.question, transcript.answer)
    has_answer = transcript.answer is not None or transcript.sentences is not None
    sentences = check_sentences(transcript, models) if long and has_answer else None

    votes, wordings = _votes_by_wording(transcript, reading)
    groups = [_DECLINED_GROUP if vote.group is None else vote.group for vote in votes]
    counts = Counter(groups)
    target = judged_group(reading)
    declined = counts[_DECLINED_GROUP]
    agreeing = 0 if target is None else counts[target]

    confidence = confidence_range = None
    verdict: Verdict
    if len(votes) < MIN_VOTES:
        verdict = "too few answers"
    elif declined == len(votes):
        verdict = "declined"
    elif sentences is not None:
        verdict = _verdict_on_sentences(sentences)
    else:
        confidence = agreeing / len(votes)
        verdict = verdict_for(confidence)
        agreed = Counter(wording for wording, group in zip(wordings, groups, strict=True) if group == target)
        tallies = [(agreed[wording], total) for wording, total in Counter(wordings).items()]
        confidence_range = wilson_range(confidence, effective_votes(tallies), looks)

    embedding_split = Split()
    if models is not None and votes:
        shorts = [_DECLINED_TEXT if vote.group is None else vote.short for vote in votes]
        embedding_split = decompose(models.embed(shorts), wordings)
    ranked = tuple(Group(label, counts[group]) for group, label in enumerate(reading.labels))
    return Scored(
        verdict=verdict,
        groups=ranked,
        declined=declined,
        unusable=len(reading.replies) - len(votes),
        agreeing=agreeing,
        confidence=confidence,
        confidence_range=confidence_range,
        embedding_split=embedding_split,
        vote_split=decompose_votes(groups, wordings),
        entropy_split=decompose_entropy(groups, wordings),
        wording_p_value=wording_p_value(groups, wordings),
        scores={**agreement_scores(transcript, reading, models), **_as_scores(embedding_split)},
        reading=reading,
        sentences=sentences,
        correct=_grade(transcript, ranked, models),
        used_text_models=models is not None,
        scorer_version=SCORER_VERSION,
    )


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
    usable = [row for row, reply in enumerate(reading.replies) if reply.kind != "unusable"]
    return [reading.replies[row] for row in usable], [wordings[row] for row in usable]


def _verdict_on_sentences(sentences: Sequence[Sentence]) -> Verdict:
    statuses = [sentence.status for sentence in sentences if sentence.status != "not a claim"]
    if not statuses:
        return "too few answers"
    verdict = verdict_for(statuses.count("repeated") / len(statuses))
    return "mixed" if verdict == "consistent" and "contradicted" in statuses else verdict


def _as_scores(split: Split) -> dict[str, float | None]:
    """Negated, since every score is higher when surer."""
    parts = {"aleatoric": split.aleatoric, "epistemic": split.epistemic, "total": split.total}
    return {name: None if value is None else 0.0 - value for name, value in parts.items()}


def _grade(transcript: Transcript, groups: Sequence[Group], models: TextModels | None) -> bool | None:
    if not transcript.gold:
        return None
    answer = transcript.answer
    if answer is None:
        if not groups or (len(groups) > 1 and groups[0].count == groups[1].count):
            return False
        answer = groups[0].label
    return matches_gold(transcript.question, answer, transcript.gold, models)
