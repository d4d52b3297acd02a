"""Reads which side of an either-or question a reply takes."""

import re

from uq_core.reading.asked.questions import Question
from uq_core.reading.language.vocabulary import lowered, opposites
from uq_core.reading.language.words import split_words
from uq_core.reading.replies.answers import Answer
from uq_core.reading.replies.clauses import Clause
from uq_core.reading.replies.mentions import find_mentions, is_ruled_out

_LEAD = r"(?:actually,? |it(?:'s| is) |they are )?"
_NEITHER = re.compile(rf"{_LEAD}(?:neither|weder|ni l'un|ninguno)\b")
_BOTH = re.compile(rf"{_LEAD}(?:both|beides?|les deux|ambos)\b\W{{0,2}}(?:$|an? \w{{1,20}} and)")
_SAME = re.compile(
    r"(?<!in )(?<!on )(?<!at )\b(?:the same|equal|equally|identical|gleich)(?: \w{1,12})?\W{0,2}$"
)


def read_side(clauses: tuple[Clause, ...], question: Question, language: str) -> Answer | None:
    if label := _no_side([lowered(clause.text) for clause in clauses[:2]]):
        return Answer("pick", label, pick=label)
    sides = question.alternatives
    side_stems = {word.stem for side in sides for word in split_words(side, language)}
    asked = {word.plain for word in question.words if word.stem not in side_stems}
    topic = {word.stem for word in question.words if not word.is_function} - side_stems
    ranked = []
    for order, clause in enumerate(clauses):
        text, words = clause.text, split_words(clause.text, language)
        mentions = find_mentions(text, sides, language, partly=True)
        if latter := re.search(r"\bthe (former|latter|first one|second one)\b", lowered(text)):
            mentions = mentions or [
                (0 if latter[1] in ("former", "first one") else len(sides) - 1, *latter.span())
            ]
        if not mentions:
            continue
        kept = [index for index, start, end in mentions if not is_ruled_out(text, start, end, language)]
        said = {word.plain for word in words}
        turned = not said & asked & set(opposites()) and any(
            opposites().get(word, set()) & asked for word in said - asked
        )
        turned = turned != ("less" in said - asked)
        if (not kept) != turned and len(sides) != 2:
            continue
        side = kept[0] if kept else mentions[0][0]
        side = 1 - side if (not kept) != turned else side
        on_topic = (
            turned
            or bool(topic & {word.stem for word in words})
            or sum(not word.is_function for word in words) <= len(sides[side].split())
        )
        gives_figures = bool(re.search(r"\d", text)) and not any(re.search(r"\d", other) for other in sides)
        weight = (
            3 * clause.concludes + 1.5 * on_topic - 2 * clause.is_aside - (not kept) - 0.6 * gives_figures
        )
        ranked.append((weight, -order, side))
    if not ranked:
        return None
    side = max(ranked)[2]
    return Answer("pick", re.sub(r"^(?:an?|the) ", "", sides[side]), pick=f"side {side}")


def _no_side(opening: list[str]) -> str | None:
    if not opening:
        return None
    is_neither = bool(_NEITHER.match(opening[0]))
    if any(_SAME.search(low) and not re.search(r"\bnot\b|n't", low) for low in opening[: 1 + is_neither]):
        return "The same"
    return "Neither" if is_neither else "Both" if _BOTH.match(opening[0]) else None
