"""Tells whether a new wording still asks the same question: by its exact parts, then by entailment."""

import re
from collections.abc import Iterator, Sequence

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Quantity
from uq_core.answers.asked.questions import Asked, analyse_question
from uq_core.answers.language.blocks import plain_text
from uq_core.answers.language.languages import language_counts, script_of
from uq_core.answers.language.vocabulary import lowered, pattern
from uq_core.answers.language.words import has_negation, key_words
from uq_core.answers.replies.items import term_mentions
from uq_core.answers.replies.names import Term, are_rivals, find_names
from uq_core.answers.text_models import TextModels

_ENTAILED = 0.5
_ENTAILED_ABROAD = 0.8  # outside English the model agrees too readily
_CONTRADICTED = 0.5
_ROOT = 4  # letters that a name shares with its other forms: Italy, Italian
_LEAD_IN = re.compile(r"[^\W\d]+(?:,|(?: [^\W\d]+)?:) ")
_GOES_ON = re.compile(r"[?？]\s*\w")
_SENTENCE_START = re.compile(r"(?:^|[.?!:] |\n)\W{0,2}\Z")


def find_drift(
    question: str,
    wording: str,
    models: TextModels | None,
    *,
    may_add_context: bool,
    answers: Sequence[str] = (),
) -> str | None:
    """None if the wording still asks the question, or else one plain sentence on what changed."""
    old, new = analyse_question(question), analyse_question(wording)
    if new.choices and not old.choices:
        return "It adds options."
    if new.text == old.text or _only_leads_in(old, new):
        return None
    if not new.words:
        return "It is empty."
    if _changes_language(old, new):
        return "It is in another language."
    if any(_gives_away(plain_text(answer), old, new) for answer in answers):
        return "It gives an answer away."
    if lost := next(_missing(old.text, new.text, old.language), None):
        return f"It lost the {lost}."
    if not may_add_context and (added := next(_missing(new.text, old.text, old.language), None)):
        return f"It added the {added}."
    if reason := _other_form(old, new):
        return reason
    reader = models if script_of(old.text) == "LATIN" else None  # the model can't read other scripts
    if not (reader and old.language == "en") and (reason := _other_little_words(old, new)):
        return reason
    is_same = _means_the_same(old, new, reader, may_add_context) if reader else _shares_words(old, new)
    return None if is_same else "It may not mean the same as the question."


def _only_leads_in(old: Asked, new: Asked) -> bool:
    """As "Tell me: …" does. The entailment model takes such a lead-in for a new claim."""
    lead = _LEAD_IN.match(new.text)
    return lead is not None and new.text[lead.end() :].casefold() == old.text.casefold()


def _changes_language(old: Asked, new: Asked) -> bool:
    if script_of(old.text) != script_of(new.text):
        return any(word.text.isalpha() for word in old.words)
    ours, theirs = language_counts(old.text), language_counts(new.text)
    # Languages share little words, and search words have none, so a tie keeps every candidate.
    likely = [language for language, count in ours.items() if count == max(ours.values())]
    return max(theirs.values()) > max(theirs[language] for language in likely)


def _gives_away(answer: str, old: Asked, new: Asked) -> bool:
    asked, said, whole = (set(key_words(text, old.language)) for text in (old.text, new.text, answer))
    # A surname is enough to tell.
    ends = [key_words(name.text, old.language)[-1:] for name in find_names(answer, old.language)]
    return any(part and part <= said for part in (set(words) - asked for words in (whole, *ends)))


def _missing(text: str, other: str, language: str) -> Iterator[str]:
    """The numbers and names of one text that the other lacks."""
    for value in find_values(text, language):
        is_pronoun = value.is_spelled and value.points == (Quantity(1),)  # or "first", for "earliest"
        if not is_pronoun and not any(map(value.matches, find_values(other, language))):
            yield f"number {text[value.start : value.end]}"
    # A capital marks no name in German, nor at the start of a sentence.
    names = {
        name.text: name
        for name in (find_names(text, language) if language != "de" else ())
        if not _SENTENCE_START.search(text, max(0, name.start - 4), name.start)
    }
    yield from (f"name {name.text}" for name in names.values() if not _is_kept(name, text, other, language))


def _is_kept(name: Term, text: str, other: str, language: str) -> bool:
    """Shorter and inflected forms count, and are left for the model to judge."""
    if term_mentions(name, other, language):
        return True
    names = find_names(other, language)
    if any(are_rivals(name, each, language) and not term_mentions(each, text, language) for each in names):
        return False
    ours = _roots(name.text, language)
    return ours <= _roots(other, language) or any(_roots(each.text, language) <= ours for each in names)


def _roots(text: str, language: str) -> set[str]:
    return {stem[:_ROOT] for stem in key_words(text, language)}


def _other_form(old: Asked, new: Asked) -> str | None:
    if len(_GOES_ON.findall(new.text)) > len(_GOES_ON.findall(old.text)):
        return "It goes on after the question."
    if new.kind == "yes or no" != old.kind:
        return "It turned into a yes-or-no question."
    if old.kind == "yes or no" != new.kind and (new.kind != "thing" or not new.asking.endswith("?")):
        return "It is no longer a yes-or-no question."
    return None


def _other_little_words(old: Asked, new: Asked) -> str | None:
    """In English the model does this better, since it knows "unsafe" for "not safe"."""
    before, after = (has_negation(each.asking, old.language) for each in (old, new))
    if before != after:
        return "It lost a “not”." if before else "It added a “not”."
    # "What" and "which" can ask for anything.
    if old.kind != new.kind and "thing" not in (old.kind, new.kind):
        return "It asks another kind of question."
    return None


def _means_the_same(old: Asked, new: Asked, models: TextModels, may_add_context: bool) -> bool:
    """The model takes two bare questions better than two that are quoted in a statement."""
    needed = _ENTAILED if old.language == "en" else _ENTAILED_ABROAD
    back, forth = models.entailment([(new.text, old.text), (old.text, new.text)])
    is_kept = back.entailment >= needed
    is_bare = forth.contradiction < _CONTRADICTED if may_add_context else forth.entailment >= needed
    if is_kept == is_bare:
        return is_kept
    if is_kept:
        return not may_add_context and _entailment_given_sort(old, new, models) >= needed
    return old.kind == new.kind != "thing" and _entailment_given_sort(new, old, models) >= needed


def _entailment_given_sort(first: Asked, second: Asked, models: TextModels) -> float:
    """Grants the "which city" of "Which city is the capital?", which the model takes for a claim."""
    asks = pattern("thing", first.language).search(lowered(second.asking))
    noun = re.match(r" \w+", second.asking[asks.end() :]) if asks else None
    if not asks or not noun or _roots(noun[0], first.language) <= _roots(first.text, first.language):
        return 0.0
    return models.entailment([(f"{first.text} {asks[0].capitalize()}{noun[0]}?", second.text)])[0].entailment


def _shares_words(old: Asked, new: Asked) -> bool:
    asked, said = (_roots(each.text, old.language) for each in (old, new))
    return 2 * len(asked & said) >= len(asked)
