"""Decides whether part of a reply repeats a claim, contradicts it or does neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from uq_core.reading.amounts.values import Value
from uq_core.reading.language.key_words import key_words
from uq_core.reading.language.sentences import split_sentences
from uq_core.reading.language.words import Word
from uq_core.reading.passages.claims import Statement, read_statement
from uq_core.reading.passages.excerpts import Excerpt
from uq_core.reading.rewordings.proper_names import Name, is_kept, is_new
from uq_core.reading.rewordings.reversals import negations, opposite_words, swapped_words

Stance = Literal["repeats", "contradicts", "neither"]

_RELATED = 0.45  # closeness below which an excerpt cannot repeat a claim
_SAME_POINT = 0.6  # and below which the entailment model cries contradiction at mere changes of subject
_SAME_WORDS = 0.75  # share of key words from which a changed detail is a contradiction
_ALL_BUT_A_WORD = 0.85
_ENTAILED, _CONTRADICTED = 0.5, 0.9
_CLAUSE_END = re.compile(
    r"; |,? (?:but|while|whereas|although|though|unlike|aber|sondern|mais|pero) |, (?=and |not |so |which )"
)
_PRONOUN = re.compile(r"(?:^|(?<=[.,] ))(?:(?P<owner>[Hh]is|[Hh]er)|[Hh]e|[Ss]he)\b")
_SAYS_NOT_WITHOUT_NOT = re.compile(
    r"\b(?:(?:un|non|in|im)\w{2,20}(?:ive|[ai]ble|fe|ary|ely)|\w{3,20}less|avoid\w{0,3})\b"
)
_DOUBTS = frozenset(
    {
        "myth",
        "false",
        "falsely",
        "wrongly",
        "mistakenly",
        "misconception",
        "untrue",
        "rumour",
        "rumor",
        "whether",
    }
)


@dataclass(frozen=True)
class Comparison:
    """What the words alone say."""

    stance: Stance
    premise: str  # the excerpt as the entailment model should read it
    may_repeat: bool = False  # every exact fact is there
    may_contradict: bool = False  # it is about the same point

    @property
    def is_open(self) -> bool:
        return self.may_repeat or self.may_contradict


def compare(claim: Statement, excerpt: Excerpt, subject: Sequence[Word], language: str) -> Comparison:
    """`subject` names what the reply is about, which the excerpt may call "she" or "it"."""
    if any(_same_words(claim, read_statement(part, language)) for part in excerpt.parts):
        return Comparison("repeats", excerpt.text)
    if excerpt.closeness < _RELATED:
        return Comparison("neither", excerpt.text)
    premise = _in_the_claims_terms(excerpt.text, claim, subject, language)
    whole = read_statement(premise, language)
    closest = read_statement(_in_the_claims_terms(excerpt.parts[0], claim, subject, language), language)
    lost_values = [value for value in claim.values if not _is_stated(value, whole.values)]
    lost_names = [name for name in claim.names if not is_kept(name, whole.words, language)]
    is_exact = not lost_values and _names_agree(claim, lost_names, closest, subject, language)
    on_point = _clauses_on(claim, whole, language)
    is_reversed = _is_reversed(claim, on_point, language)

    in_values = {w.stem for w in claim.words if any(v.start <= w.start < v.end for v in claim.values)}
    frame = claim.keys - in_values
    same_frame = _share(frame, closest.keys) >= _SAME_WORDS
    if same_frame and any(_is_changed(value, claim, closest) for value in lost_values):
        return Comparison("contradicts", premise)
    is_mirror = min(_share(claim.keys, on_point.keys), _share(on_point.keys, claim.keys)) >= _SAME_WORDS
    if is_reversed and is_exact and is_mirror and not _CLAUSE_END.search(claim.text):
        return Comparison("contradicts", premise)

    wanted = frame - {word.stem for name in lost_names for word in name}
    # The first word may be a name, though its capital does not show it.
    opens_alike = claim.words[0].is_function or claim.words[0].stem in closest.keys | (frame - wanted)
    by_words = (
        is_exact and not is_reversed and opens_alike and _share(wanted, closest.keys) >= _ALL_BUT_A_WORD
    )
    # "Is ineffective" may repeat "does not work", and only the model can tell.
    may_be_reworded = not is_mirror and bool(_SAYS_NOT_WITHOUT_NOT.search(f"{claim.text} {on_point.text}"))
    return Comparison(
        "repeats" if by_words else "neither",
        premise,
        may_repeat=is_exact and (not is_reversed or may_be_reworded),
        may_contradict=excerpt.closeness >= _SAME_POINT or same_frame,
    )


def with_entailment(comparison: Comparison, chances: Sequence[float]) -> Stance:
    """The model can veto a repeat, but never grant one that the words rule out."""
    contradiction, _, entailment = chances
    if comparison.may_repeat and entailment >= _ENTAILED:
        return "repeats"
    if comparison.may_contradict and contradiction >= _CONTRADICTED:
        return "contradicts"
    return "neither"


def _share(wanted: frozenset[str], offered: frozenset[str]) -> float:
    return len(wanted & offered) / max(1, len(wanted))


def _in_the_claims_terms(text: str, claim: Statement, subject: Sequence[Word], language: str) -> str:
    """With "0.5 g" as "500 mg" and "She" as "Curie", which the entailment model cannot work out."""
    for theirs in reversed(read_statement(text, language).values):
        ours = next((v for v in claim.values if v.unit and v.covers(theirs) and theirs.covers(v)), None)
        if ours and theirs.unit:
            text = text[: theirs.start] + claim.text[ours.start : ours.end] + text[theirs.end :]
    first = claim.words[0]
    name = next((name for name in claim.names if name[0] == first), (first,))
    is_subject = any(word.is_capital and word.key == name[-1].key for word in subject)
    if is_subject and not first.is_function and name[-1].text not in text:
        spelled = claim.text[: name[-1].end]
        text = _PRONOUN.sub(lambda pronoun: f"{spelled}'s" if pronoun["owner"] else spelled, text, count=1)
    return text


def _names_agree(
    claim: Statement, lost: Sequence[Name], other: Statement, subject: Sequence[Word], language: str
) -> bool:
    """Only the subject's name may be left out, and no other name may take its place or its surname."""
    if not all(is_kept(name, subject, language) for name in lost):
        return False
    new = [name for name in other.names if is_new(name, claim.words, language)]
    if any(name[-1].key == ours[-1].key for name in new for ours in claim.names):
        return False
    return not (lost and new and len(other.names) <= len(claim.names))


def _clauses_on(claim: Statement, other: Statement, language: str) -> Statement:
    """The clauses that hold the claim's words, since a "not" in another clause is about something else."""
    parts = (part for sentence in split_sentences(other.text) for part in _CLAUSE_END.split(sentence))
    clauses = {part: frozenset(key_words(part, language)) for part in parts}
    missing, chosen = set(claim.keys), set()
    for part in sorted(clauses, key=lambda part: -len(clauses[part] & claim.keys)):
        if missing & clauses[part]:
            chosen.add(part)
            missing -= clauses[part]
    return read_statement(", ".join(part for part in clauses if part in chosen), language)


def _same_words(first: Statement, second: Statement) -> bool:
    return [word.plain for word in first.words] == [
        word.plain for word in second.words
    ] and first.values == second.values


def _is_stated(value: Value, values: Sequence[Value]) -> bool:
    """A reply may give the ends of "1820–1876" as two dates."""
    if any(value.covers(other) for other in values):
        return True
    points = [Value((point,)) for other in values for point in other.points]
    is_years = value.could_be_year or value.is_date
    return (
        is_years
        and not value.bound
        and all(any(Value((point,)).covers(other) for other in points) for point in value.points)
    )


def _is_changed(value: Value, claim: Statement, reply: Statement) -> bool:
    """Whether another value of its kind stands in its place. A vaguer one is no contradiction."""
    return any(
        _kind(other) == _kind(value)
        and not (value.bound or other.bound or value.is_rough or other.is_rough)
        and not _is_stated(other, claim.values)
        and not _neighbours(value, claim).isdisjoint(_neighbours(other, reply))
        and not any(
            Value((point,)).covers(Value((end,)))
            for point in value.points
            for end in other.points
            if len(other.points) > len(value.points)
        )
        for other in reply.values
    )


def _neighbours(value: Value, statement: Statement) -> set[str]:
    """The key words next to a value, which say what it is the date or the amount of."""
    words = [word for word in statement.words if not word.is_function]
    before = [word.stem for word in words if word.end <= value.start][-2:]
    return {*before, *[word.stem for word in words if word.start >= value.end][:1]}


def _kind(value: Value) -> str:
    if value.is_date or value.could_be_year:
        return "date"
    return "code" if value.code else "measure" if value.unit else "count"


def _is_reversed(claim: Statement, other: Statement, language: str) -> bool:
    doubts = [bool(_DOUBTS.intersection(word.lower for word in each.words)) for each in (claim, other)]
    ours = negations(claim.text, claim.words, other.words, language) > 0
    theirs = negations(other.text, other.words, claim.words, language) > 0
    turns = [
        ours != theirs,
        doubts[0] != doubts[1],
        opposite_words(claim.words, other.words),
        swapped_words(claim.words, other.words),
    ]
    return any(turns)
