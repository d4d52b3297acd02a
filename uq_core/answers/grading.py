"""Whether a reply gives one of the accepted answers: the comparison of grouping, made against those.

It differs only where marking does. An answer may say more than the key, and not less than it needs to.
"""

import math
from collections.abc import Sequence

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.units import convert
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.asked.questions import Asked, analyse_question
from uq_core.answers.language.words import has_negation
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.asserting import LIKELY, SURE, as_claim, asserts
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.finding import accepted_answer, find_answer
from uq_core.answers.replies.names import Term
from uq_core.answers.replies.spans import bearing_passages
from uq_core.answers.replies.stating import places_of, states
from uq_core.answers.replies.yes_no import as_answered
from uq_core.answers.text_models import TextModels

_PUT_TO_THE_MODELS = 2  # accepted answers, the nearest first
_CHARACTERS = 400  # of the reply that the entailment model reads
_WORKED_OUT = 0.01  # two workings that round differently on the way end this far apart
# Chosen on the working two thirds of the grading benchmarks.
_ENTAILED, _SAME_TOPIC = 0.3, 0.6


def matches_gold(question: str, answer: str, gold: Sequence[str], models: TextModels | None) -> bool:
    """`answer` is a whole reply. For multiple choice, `gold` holds a letter or an option's text."""
    asked = as_answered(analyse_question(question), [answer, *gold])
    given = find_answer(answer, asked, question, models)
    accepted = [found for text in dict.fromkeys(gold) if (found := accepted_answer(text, asked, models))]
    if given is None or not accepted:
        return False
    by_rule = Comparer(asked, None)
    if any(by_rule.either_covers(given, key) or by_rule.rounds(key, given) for key in accepted):
        return True
    if not models or not given.claims.passages or (given.form == "pick" and asked.choices):
        return False
    cosines = models.embed([key.text for key in accepted]) @ models.embed([given.text])[0]
    nearness = dict(zip(accepted, cosines, strict=True))
    accepted.sort(key=lambda key: (not places_of(key, given), -nearness[key]))
    return any(_gives(given, key, asked, models) for key in accepted[:_PUT_TO_THE_MODELS])


def _gives(given: Answer, key: Answer, question: Asked, models: TextModels) -> bool:
    comparer = Comparer(question, models)
    hedges_its_bets = given.is_undecided and any(isinstance(i, Term) and i.is_name for i in given.items)
    if key.form == "pick" or hedges_its_bets:
        return False
    if comparer.covers(key, given) or comparer.is_paraphrase(given, key) or _drops_a_middle_name(given, key):
        return True
    if places := places_of(key, given):
        return states(given, key, comparer) or _gives_it_too(given, key, places, question, models)
    if _is_worked_out(question) and (wanted := find_values(key.text, question.language)):
        return _has_the_results(given, [v for v in wanted if key.items or v not in question.values])
    if key.items and not comparer.could_be_same(given, key) and len(given.items) <= len(key.items):
        return False
    return _entails(given, key, question, models)


def _is_worked_out(question: Asked) -> bool:
    return len(question.values) > 1


def _gives_it_too(
    given: Answer, key: Answer, places: list[list[Place]], question: Asked, models: TextModels
) -> bool:
    """A reply may give several answers, unless it denies this one or gives it another role."""
    is_an_amount = all(isinstance(item, Value) and not item.is_time for item in key.items)
    if is_an_amount and given.items and _is_worked_out(question):  # a step of the working
        return False
    sentences = (given.sentence, *(given.claims.passages[each[0].passage].text for each in places))
    text = " ".join(dict.fromkeys(sentences))
    limit = LIKELY if has_negation(text, given.claims.language) else SURE
    if asserts(question, [(text, key.short)], models)[0].contradiction >= limit:
        return False
    ours, theirs = as_claim(question, given.short), as_claim(question, key.short)
    if not (ours and theirs and len(given.items) == 1):
        return True
    own, other = models.entailment([(text, ours), (text, theirs)])
    return own.entailment - other.entailment < LIKELY and other.contradiction < LIKELY


def _entails(given: Answer, key: Answer, question: Asked, models: TextModels) -> bool:
    rows = bearing_passages(given.claims, question, models, _CHARACTERS)
    whole = " ".join(given.claims.passages[row].text for row in rows)
    found = asserts(question, [(given.sentence or whole, key.text), (whole, key.text)], models)
    if max(each.entailment for each in found) >= _ENTAILED:
        return True
    # Two explanations seldom entail each other whole.
    ours, theirs = models.embed([whole, key.text])
    return key.form == "statement" and ours @ theirs >= _SAME_TOPIC and found[1].contradiction < 1 - SURE


def _drops_a_middle_name(given: Answer, key: Answer) -> bool:
    ours, theirs = (
        [i.keys for i in each.items if isinstance(i, Term) and i.is_name] for each in (given, key)
    )
    return len(ours) == len(theirs) == 1 and len(theirs[0]) == 3 and ours[0] == theirs[0][::2]


def _has_the_results(given: Answer, wanted: Sequence[Value]) -> bool:
    """One result must be the reply's answer. Several may stand anywhere in it."""
    results = [item for item in given.items if isinstance(item, Value)]
    if len(wanted) > 1 or not given.items:
        results = [v for p in given.claims.passages for v in find_values(p.text, given.claims.language)]
    return bool(wanted) and all(any(_is_near(value, result) for result in results) for value in wanted)


def _is_near(wanted: Value, result: Value) -> bool:
    if wanted.matches(result):
        return True
    ours, theirs = (*wanted.points, None)[0], (*result.points, None)[0]
    if not (isinstance(ours, Quantity) and isinstance(theirs, Quantity)):
        return False
    there = convert(theirs.value, theirs.unit, ours.unit) if ours.unit and theirs.unit else theirs.value
    are_counts = ours.step == theirs.step == 1 and ours.unit in ("", theirs.unit)
    return there is not None and not are_counts and math.isclose(ours.value, there, rel_tol=_WORKED_OUT)
