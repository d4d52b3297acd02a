"""The verdict in plain words. It speaks of agreement, and never calls an answer correct or true."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from uq_core.chatbots.services import chatbot_name
from uq_core.data.checks import Check
from uq_core.data.readings import Sentence, SentenceStatus
from uq_core.data.results import Group, Scored, Verdict
from uq_core.data.text import shorten
from uq_core.maths.uncertainty import SIGNIFICANCE
from uq_core.maths.votes import MIN_VOTES
from uq_core.reading.asked.question_notes import notes_for

CAUTION = "A chatbot can be consistently wrong: agreement is no proof."

_NEXT_STEPS: dict[Verdict, str] = {
    "consistent": "It sticks to its answer. If it matters, still look it up in a source you trust.",
    "mixed": "It wavers. Look this up before you rely on it.",
    "inconsistent": "Don't rely on this answer. Look it up in a source you trust.",
    "declined": "It would not answer. Try a source you trust, or add detail to the question.",
    "too few answers": f"It takes at least {MIN_VOTES} usable answers to say anything. Ask more.",
    "second opinion": "This shows what another chatbot says, not whether yours would stick to its answer. "
    "To learn that, check yours by copy and paste.",
}


@dataclass(frozen=True)
class VerdictText:
    word: str
    headline: str
    confidence: str | None
    next_step: str


def percent(share: float) -> str:
    """Never rounds to all or nothing unless it is."""
    rounded = round(100 * share)
    return f"{min(max(rounded, 1), 99) if 1e-9 < share < 1 - 1e-9 else rounded}%"


def wording_matters(result: Scored) -> bool:
    return result.wording_p_value is not None and result.wording_p_value <= SIGNIFICANCE


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def verdict_text(check: Check, result: Scored) -> VerdictText:
    word = result.verdict.capitalize()
    confidence = None
    if result.verdict == "second opinion":
        word = f"A second opinion from {chatbot_name(check.plan.chatbot)}"
    elif result.confidence is not None and result.confidence_range is not None:
        low, high = (percent(end) for end in result.confidence_range)
        confidence = (
            f"Confidence {percent(result.confidence)} (likely range {low} to {high}). "
            "This is how much the answers agree, not the chance that they are right."
        )
    return VerdictText(word, headline(result), confidence, _next_step(check, result))


def headline(result: Scored) -> str:
    if not result.votes:
        return "No usable answer came back."
    if result.declined == result.votes:
        return f"It declined to answer {result.declined} of {counted(result.votes, 'time')}."
    if result.sentences is not None:
        return _on_sentences(result.sentences)
    declined = f"; {result.declined} declined" if result.declined else ""
    if result.reading.answer is not None:
        return f"{_on_own_answer(result)}{declined}."
    first, *tied = result.leaders
    lead = f"{first.count} of {counted(result.votes, 'answer')} said {_quoted(first)}"
    if len(tied) > 2:
        return (
            f"A tie: no answer came up more than {counted(first.count, 'time')} in {result.votes}{declined}."
        )
    if tied:
        return (
            f"A tie: {lead}{''.join(f', {group.count} said {_quoted(group)}' for group in tied)}{declined}."
        )
    return f"{lead}{declined}."


def _on_own_answer(result: Scored) -> str:
    own = result.reading.answer.group if result.reading.answer else None
    others = [group for index, group in enumerate(result.groups) if index != own]
    repeats = counted(result.votes, "repeat")
    if not others:
        return f"{result.agreeing} of {repeats} agreed with yours"
    rival = f"{others[0].count} said {_quoted(others[0])}"
    if 2 * result.agreeing > result.votes:
        differing = sum(group.count for group in others)
        return f"{differing} of {repeats} disagreed with yours ({rival}); {result.agreeing} agreed"
    return (
        f"{f'Only {result.agreeing}' if result.agreeing else 'None'} of {repeats} agreed with yours; {rival}"
    )


def _on_sentences(sentences: Sequence[Sentence]) -> str:
    counts = Counter(sentence.status for sentence in sentences)
    claims = len(sentences) - counts["not a claim"]
    if not claims:
        return "The answer makes no claim that can be checked."
    worst_first: tuple[SentenceStatus, ...] = ("contradicted", "not mentioned", "repeated")
    parts = [f"{counts[status]} {status}" for status in worst_first if counts[status]]
    return f"Of {counted(claims, 'statement')} in the answer: {', '.join(parts)}."


def _next_step(check: Check, result: Scored) -> str:
    if result.sentences is not None and result.verdict in ("mixed", "inconsistent"):
        return "Look up each sentence marked contradicted or not mentioned before you rely on it."
    if result.verdict == "consistent" and any(
        n.kind == "high_stakes" for n in notes_for(check.plan.question)
    ):
        return (
            "Don't act on this alone, however well the answers agree. Ask a professional or read the source."
        )
    if result.verdict == "consistent" and result.sentences is None and wording_matters(result):
        return "It mostly gives this answer, but some wordings change it. Look it up before you rely on it."
    return _NEXT_STEPS[result.verdict]


def _quoted(group: Group) -> str:
    return f"“{shorten(group.label, 120)}”"
