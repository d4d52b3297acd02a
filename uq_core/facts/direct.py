"""Asking about a fact directly: its sentence with a gap, and what a reply puts in the gap."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from uq_core.answers.amounts.finding import bare_values
from uq_core.answers.language.blocks import plain_text
from uq_core.answers.language.languages import guess_language
from uq_core.answers.language.words import has_negation
from uq_core.answers.replies.asserting import LIKELY, SURE, as_sentence
from uq_core.answers.replies.claims import claims_in, shown_text
from uq_core.data.readings import DIRECT, Evidence, Fact
from uq_core.data.transcript import Transcript
from uq_core.facts.details import Detail, details_of
from uq_core.facts.likeness import bears_out, could_replace, is_same
from uq_core.facts.roles import Text
from uq_core.facts.statuses import status_from

GAP = "____"
_OPENS_A_BRACKET = re.compile(r" ?\([^()]{0,15}")
_LEFT_SIDE = re.compile(r"[^=\\]+= ?")
_NUMBERED_LINE = re.compile(r"(?m)^\W{0,4}(?:[^\W\d]{1,9}:? )?(\d{1,2})(?:[.):;]| [-–—])\s+(.+)")


def with_gap(fact: Fact, hidden: Iterable[Fact] = ()) -> str:
    """Its sentence, without its value and without those of the other facts that are asked with it."""
    sentence = fact.sentence
    texts = {each.text for each in (fact, *hidden)}
    if fact.kind == "name":  # under the heading "Marie Curie", a "Curie" would give it away
        texts.update(word for word in fact.text.split() if word.istitle() and word.isalpha())
    gap = _left_side(fact) + GAP
    for text in sorted({*texts, *_in_other_units(texts, sentence)}, key=lambda each: (-len(each), each)):
        sentence = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", gap if text == fact.text else "…", sentence)
    return sentence


def _left_side(fact: Fact) -> str:
    """Of an equation, which often stands on a line of its own. Without it the gap would ask nothing."""
    is_a_formula = any(value.formula == fact.text for value in bare_values(fact.text, "en"))
    found = _LEFT_SIDE.match(fact.text) if is_a_formula else None
    return found[0] if found else ""


def _in_other_units(texts: Collection[str], sentence: str) -> Iterator[str]:
    """The 1,000 ft of "305 m (1,000 ft)" gives the 305 m away, and so does the reverse."""
    values = [(sentence[v.start : v.end], v) for v in bare_values(sentence, guess_language(sentence) or "en")]
    for (ours, one), (theirs, other) in permutations(values, 2):
        between = sentence[min(one.end, other.end) : max(one.start, other.start)]
        is_twin = one.matches(other) or one.allows(other) or _OPENS_A_BRACKET.fullmatch(between)
        if ours in texts and one.unit and other.unit and is_twin:
            yield theirs


def split_numbered(reply: str, count: int) -> dict[int, str]:
    """The lines of one reply to several gaps, by their place from 0.

    Selecting a list with the mouse drops its numbers, so as many lines as gaps will also do.
    """
    text = plain_text(shown_text(reply))
    found = {int(n) - 1: line for n, line in _NUMBERED_LINE.findall(text) if 0 < int(n) <= count}
    lines = [reply] if count == 1 else [line for line in text.splitlines() if line.strip()]
    if count > 1 and all(line.startswith(f"{n} ") for n, line in enumerate(lines, 1)):
        lines = [line.partition(" ")[2] for line in lines]
    return found or (dict(enumerate(lines)) if len(lines) == count else {})


def with_direct_replies(fact: Fact, transcript: Transcript, answer: Text) -> Fact:
    language = answer.claims.language
    replies = [text for key, text in transcript.fact_replies if key == fact.key]
    if not replies or not (own := _details(fact.text, language)):
        return fact
    known = _details(f"{transcript.question.replace('?', '.')}\n\n{fact.sentence}", language)
    # Only its sentence shows that the 400 is "more than 400".
    asked = next((each for each in known if each.text == fact.text and each.kind == "value"), own[0])
    replies = [reply if "=" in reply else _left_side(fact) + reply for reply in replies]
    evidence = fact.evidence + tuple(_evidence(asked, known, reply, answer) for reply in replies)
    return replace(fact, evidence=evidence, status=status_from(evidence))


def _evidence(fact: Detail, known: Sequence[Detail], reply: str, answer: Text) -> Evidence:
    """The model reads a reply that gives the fact and more, or a name that may be another for the same."""
    language, text = answer.claims.language, plain_text(shown_text(reply))
    said = [
        each
        for each in _details(reply, language)
        if bears_out(each, fact) or (could_replace(fact, each) and not any(is_same(each, k) for k in known))
    ]
    rivals = [each.text for each in said if not bears_out(each, fact)]
    repeats = bool(said) and bears_out(said[0], fact)
    is_open = (rivals and (len(said) > len(rivals) or fact.kind != "value")) or (
        repeats and has_negation(text, language)
    )
    if is_open and answer.readers:
        (found,) = answer.readers.entailment([(as_sentence(text), as_sentence(fact.text))])
        repeats = found.entailment >= SURE or (repeats and found.contradiction < LIKELY)
    if repeats or not rivals:
        return Evidence(DIRECT, text, "repeats" if repeats else "neither")
    return Evidence(DIRECT, text, "contradicts", rivals[0])


def _details(text: str, language: str) -> list[Detail]:
    """A reply to a gap may be a name alone, so here any capital counts."""
    claims = claims_in(text, language)
    return [] if claims.declines else list(details_of(claims, every_capital=True))
