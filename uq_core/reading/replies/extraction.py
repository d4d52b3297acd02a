"""Picks the short answer out of the clauses of a reply to an open question."""

import re
from dataclasses import replace

from uq_core.reading.amounts.values import Quantity, Value, find_values
from uq_core.reading.language.vocabulary import leaning, listed, lowered
from uq_core.reading.language.words import split_words
from uq_core.reading.replies.answers import Answer
from uq_core.reading.replies.clauses import Clause, Clauses
from uq_core.reading.replies.grammar import is_negation
from uq_core.reading.replies.listings import as_answer, listed_with
from uq_core.reading.replies.phrases import Context, find_phrases
from uq_core.reading.replies.prominence import GOOD_FIT, Candidate, best_candidate

_NONE = re.compile(
    r"\b(?:none|keine|aucune?|ningun[oa]?|no\b(?! (?:\w{1,12} )?(?:specific|exact|definit|single|fixed"
    r"|such)))"
    r"|(?:\bnot|n't) (?:have|contain) any\b"
)
_DEFINES = re.compile(r" (?:that|which|who|where|by which|in which|to|used)\b")


def extract(clauses: Clauses, context: Context) -> Answer | None:
    """None if the clauses hold no answer."""
    question = context.question
    claims = [claim for claim in clauses.claims if not _is_only_grammar(claim, context)]
    claims = claims or list(clauses.claims[:1] * (not clauses.declines))
    if not claims:
        return None
    read = [(claim, find_phrases(claim.text, context)) for claim in claims]
    best = best_candidate(read, question.kind, context)
    if clauses.declines and not (best and _answers_after_all(best, context)):
        return None
    has_amount = best is not None and best.fit >= GOOD_FIT and best.phrase.novelty > 0
    if question.kind == "amount" and not has_amount and _NONE.search(lowered(claims[0].text)):
        return Answer("items", "0", items=(Value((Quantity(0.0),)),), clause=claims[0].text)
    if best is None:
        return statement(claims[0].text, context)
    if _needs_whole_clause(best, context):
        start = 0 if question.kind == "explanation" and not clauses.declines else claims.index(best.clause)
        return statement(_with_reason(claims[start:], context), context)
    answer = as_answer(best, context)
    if len(question.kinds) > 1 and (second := best_candidate(read, question.kinds[1], context, best.phrase)):
        more = as_answer(second, context)
        return replace(answer, short=f"{answer.short}, {more.short}", items=answer.items + more.items)
    return answer


def statement(text: str, context: Context) -> Answer:
    """An answer that takes a whole clause to say."""
    language = context.language
    words = split_words(text, language)
    content = [word for word in words if not word.is_function or leaning(word.plain)]
    content = [word for word in content if word.plain not in ("go", "goes", "get", "gets", "got")] or words
    new = [word for word in content if not context.echo.has(word)] or content
    values = [value for value in find_values(text, language) if not value.is_spelled or value.unit]
    return Answer(
        "statement",
        re.sub(r"(?i)^(?:but|however),? ", "", text.strip(" .。")) or text,
        items=tuple(value for value in values if not any(map(value.covers, context.echo.values))),
        words=tuple(leaning(word.plain) or word.stem for word in new) or (text.strip(),),
        is_negated=sum(is_negation(word, text, language) for word in words) % 2 == 1,
        clause=text,
    )


def _is_only_grammar(clause: Clause, context: Context) -> bool:
    """Such as the "However," or "Sure!" that is left of a sentence. "Up." and "The Who" are answers."""
    words = split_words(clause.text, context.language)
    is_connective = len(words) == 1 and words[0].text.endswith("ly") and not clause.text.endswith(".")
    return is_connective or all(
        word.is_function
        and not leaning(word.plain)
        and not (word.is_capital and word.start and word.text != "I")
        for word in words
    )


def _with_reason(claims: list[Clause], context: Context) -> str:
    """The first sentence that does more than repeat the question."""

    def is_new(claim: Clause) -> bool:
        words = split_words(claim.text, context.language)
        return not all(word.is_function or word.is_verb or context.echo.has(word) for word in words)

    is_denial = any(
        is_negation(word, claims[0].text, context.language)
        for word in split_words(claims[0].text, context.language)
    )
    first = 0 if is_denial else next((index for index, claim in enumerate(claims) if is_new(claim)), 0)
    return ", ".join(
        claim.text.rstrip(".") for claim in claims[first:] if claim.sentence == claims[first].sentence
    )


def _answers_after_all(best: Candidate, context: Context) -> bool:
    """Whether a reply that declines goes on to answer, and doesn't just talk around the question."""
    phrase, clause = best.phrase, best.clause
    if (
        phrase.is_denied
        or phrase.novelty < 1
        or (clause.is_aside and not clause.is_hedged and len(best.phrases) > 1)
    ):
        return False
    if best.fit < GOOD_FIT and context.question.kind not in ("thing", "explanation"):
        return False
    is_guess = (
        clause.is_hedged
        or (len(best.phrases) == 1 and not phrase.before and len(clause.text) <= phrase.end + 1)
    ) and phrase.before not in ("from", "with", "for", "of")
    return (
        is_guess or best.overlap >= 0.5 or (best.overlap > 0.3 and best.fit >= GOOD_FIT and not phrase.before)
    )


def _needs_whole_clause(best: Candidate, context: Context) -> bool:
    """Whether the phrase alone would lose what the reply says, and so match replies that say otherwise."""
    phrase, text = best.phrase, best.clause.text
    new = [other for other in best.phrases if other.novelty and not other.in_brackets]
    rest = [
        word
        for word in split_words(text, context.language)
        if not context.echo.has(word) and not phrase.start <= word.start < phrase.end
    ]
    if context.question.kind == "explanation":
        acts = any(
            leaning(word.plain) or not (word.is_function or word.stem in ("caus", "call")) for word in rest
        )
        return acts or phrase.is_denied or bool(leaning(phrase.words[-1].plain) if phrase.words else "")
    if phrase.is_denied:
        return len(best.phrases) > 1
    if phrase.kind != "noun" or len(listed_with(best, context)) > 1:
        return False
    # A number beside a noun is part of what is said, and no two numbers may be taken for one answer.
    if any(
        other.value and not other.value.is_spelled and phrase.start - 1 <= other.end <= phrase.start
        for other in new
    ):
        return True
    # "Raises blood sugar" is not "lowers blood sugar".
    if any(
        leaning(word.plain) and word.end < phrase.start and word.lower != phrase.before
        for word in rest
        if not word.is_function
    ):
        return True
    is_light = phrase.words[-1].key in listed("light_nouns", context.language)
    return (is_light and len(new) > 1) or (len(new) > 2 and bool(_DEFINES.match(text, phrase.end)))
