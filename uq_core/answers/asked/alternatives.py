"""Finds the alternatives that a question offers in its own words, as "Ice or heat?" does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import split_words
from uq_core.answers.text_models import SpanScores, TextModels

_PROMPT = "What are the options?"
_OR = re.compile(r"(?i)\b(?:or(?! not\b)|vs?|versus)\b")
_BETWEEN = re.compile(f"{_OR.pattern}|, ")
_AND = re.compile(r"(?i)\band\b")
_STOP = re.compile(r"(?<!\bv)(?<!\bvs)(?<!\b[A-Z])[.?!:;](?: |$)| [-–—] ")
_PAUSE = re.compile(r"[,.?!:;](?: |$)")
_WHICH = re.compile(r"(?i)\b(?:which|who|what|where)(?: ones?)?(?P<is>'?s\b|\b)(?P<rest>[^,:?.!]{4,})")
_AUXILIARY = re.compile(r"(?i)\b(?:is|are|was|were|am|do|does|did|can|could|should|would|will|shall) ")
_LONGEST = 7  # words
_TRIED = 4  # beginnings, and as many ends
# Added to the span model's margin, since alternatives are alike in meaning and in length.
_ALIKE, _UNEVEN = 8.0, -0.5
_UNLIKE = 0.2  # the cosine below which one more alternative is a loss


@dataclass(frozen=True)
class Alternatives:
    texts: tuple[str, ...]
    before: str  # the rest of the question
    after: str
    join: str  # "or", "and" or "vs"
    margin: float  # the span model's
    likeness: float

    def claim_for(self, text: str) -> str:
        """The question as a statement. The entailment model reads even a clumsy one far better."""
        clause = _PAUSE.split(self.before)[-1]
        verb, asking = _AUXILIARY.search(clause), [*_WHICH.finditer(f"{self.before}, {self.after}")]
        if asking and (not verb or _WHICH.search(clause[: verb.end() + 4])):
            goes_on = asking[-1].end() < len(self.before)  # as in "Which band, A or B, is still together?"
            rest = _PAUSE.split(self.after.removeprefix(","))[0] * goes_on
            return f"{text}{' is' * bool(asking[-1]['is'])}{asking[-1]['rest'].rstrip()}{rest}."
        return f"{clause[verb.end() if verb else 0 :]}{text}{_PAUSE.split(self.after)[0]}."


def alternatives_in(question: Asked, models: TextModels) -> Alternatives | None:
    """What stands around "or", or else "and". Whether one is to be picked, only the replies can show."""
    text = question.prompt
    may_list = question.kind in ("thing", "person", "place")
    joins = [*_OR.finditer(text)] or [*_AND.finditer(text)] * may_list
    is_closed = question.kind == "yes or no" and not question.offers_sides  # as "True or false?" is
    if not joins or is_closed or question.choices or question.language != "en":
        return None
    (scores,) = models.spans([(_PROMPT, text)])
    return max((each for join in joins for each in _around(join, scores, models)), key=_fit, default=None)


def _around(join: re.Match[str], scores: SpanScores, models: TextModels) -> Iterator[Alternatives]:
    text = join.string
    first = max((stop.end() for stop in _STOP.finditer(text, 0, join.start())), default=0)
    last = next((stop.start() for stop in _STOP.finditer(text, join.end() + 1)), len(text))
    starts = [word.start() + first for word in re.finditer(r"\S+", text[first : join.start()])]
    ends = [word.end() + join.end() for word in re.finditer(r"\S*[^\s,]", text[join.end() : last])]
    starts = sorted(starts[-2 * _LONGEST :], key=scores.opening)[-_TRIED:] + starts[-1:]
    ends = sorted(ends[:_LONGEST], key=scores.closing)[-_TRIED:] + ends[:1]
    for start, end in product(starts, ends):
        parts = [*_BETWEEN.split(text[start : join.start()]), text[join.end() : end]]
        texts = tuple(filter(None, map(_trimmed, parts)))
        if len(set(texts)) == len(texts) > 1:
            *others, final = models.embed(texts)
            margin = scores.opening(start) + scores.closing(end)
            likeness = float(sum(other @ final - _UNLIKE for other in others))
            yield Alternatives(texts, text[:start], text[end:], join[0].lower(), margin, likeness)


def _fit(found: Alternatives) -> float:
    sizes = [len(text.split()) for text in found.texts]
    return round(found.margin + _ALIKE * found.likeness + _UNEVEN * (max(sizes) - min(sizes)), 2)


def _trimmed(text: str) -> str:
    """Without the little words before it, unless it has no others."""
    words = split_words(text, "en")
    kept = [word for word in words if not word.is_function] or words[-1:]
    return text[text.rfind(" ", 0, kept[0].start) + 1 :].strip(' ."') if kept else ""
