"""Reads yes or no, from the word itself or from a sentence that affirms or denies what was asked."""

import re
from dataclasses import replace

from uq_core.reading.amounts.values import find_values
from uq_core.reading.asked.questions import Question
from uq_core.reading.language.vocabulary import leaning, listed, lowered, opposites
from uq_core.reading.language.words import Word, split_words
from uq_core.reading.replies.answers import Answer
from uq_core.reading.replies.clauses import Clause
from uq_core.reading.replies.grammar import is_negation

YES = Answer("pick", "Yes", pick="yes")
NO = Answer("pick", "No", pick="no")
DEPENDS = Answer("pick", "It depends", pick="depends")

_PREAMBLE = (
    r"(?:(?:well|actually|generally|usually|typically|technically|botanically|probably|mostly|sadly"
    r"|unfortunately"
    r"|in (?:general|short|most cases)|strictly|speaking|so|therefore|but|however|maybe|perhaps|likely"
    r"|most|almost"
    r"|i(?:'d| would)? (?:think|believe|say|guess)|that(?:'s| is)|this is|it(?:'s| is)|the (?:statement"
    r"|claim) is),? ){0,4}"
)
_DEPENDS = re.compile(
    rf"{_PREAMBLE}(?:yes and no|(?:it |that |this )?(?:really )?depends|sometimes\W{{0,2}}$"
    rf"|maybe\W{{0,2}}$|(?:es|das) kommt (?:darauf|drauf) an|(?:ca|cela) depend|depende|dipende)"
)
_SAYS_NO = re.compile(
    rf"{_PREAMBLE}(?:(?:absolutely|definitely|certainly|of course|probably|generally|usually|likely"
    rf"|i'm afraid|i (?:think|believe|guess)) not\W{{0,2}}(?:$|,)"
    r"|not (?:really|any ?more|yet|always|at all|quite|exactly|usually|generally|true|correct|necessarily"
    r"|likely)\b|no way|unlikely\W{0,2}$|a myth"
    r"|i (?:don't|do not) (?:think|believe) so|i doubt it)"
)
_SAYS_YES = re.compile(
    rf"{_PREAMBLE}(?:of course|sure|right|i (?:think|believe|guess) so|probably|most likely|no doubt"
    rf"|without a doubt)\W{{0,2}}(?:$|,)"
)
_OPENING = re.compile(rf"\W{{0,3}}{_PREAMBLE}")
_FIGURE_OF_SPEECH = frozenset(("true", "fact", "really", "possible", "case", "false", "right"))
_ASKS_LEAVE = re.compile(
    r"(?i)^(?:can|should|may|could)\b(?!.{0,200}\b(?:kill|harm|hurt|poison|cause|damage)\b)"
    r"|\b(?:ok|okay|fine|alright|safe|wise|good idea)\b"
)
_JOINTS = ("unless", "if", "when", "and", "until")
_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis", "a")


def plain_yes_or_no(text: str, language: str) -> Answer | None:
    """From an opening "Yes", "No,", "Not really" or "It depends"."""
    low = lowered(text)
    for phrase, answer in ((_DEPENDS, DEPENDS), (_SAYS_NO, NO), (_SAYS_YES, YES)):
        if phrase.match(low):
            return answer
    opening = _OPENING.match(low)
    rest = text[opening.end() if opening else 0 :].lower()
    word, _, after = [*re.split(r"([\s,.!:;。—–(-])", rest, maxsplit=1), "", ""][:3]
    stands_alone = (
        not after
        or not re.match(r" \w|-\w", rest[len(word) :])
        or bool(re.match(r"(?:it|they|he|she|you|i|there|but|and|because|indeed|in|if)\b", after))
    )
    if word in listed("no") and stands_alone:
        return NO
    is_yes = word in listed("yes") or (word == "si" and stands_alone)
    return YES if is_yes and (stands_alone or word in ("yes", "ja", "oui", "sí", "sì", "sim", "да")) else None


def read_yes_or_no(clauses: tuple[Clause, ...], question: Question, language: str) -> Answer | None:
    """None if it takes a model to tell."""
    main = [clause for clause in clauses if not clause.is_aside] or list(clauses)
    conclusions = [clause for clause in main if clause.concludes][-1:]
    for clause in [*conclusions, *main[:2], *main[-1:]]:
        if answer := plain_yes_or_no(clause.text, language):
            return answer
    for clause in [*conclusions, *main[:2]]:
        if answer := _restated(clause.text, question, language):
            return answer
    return None


def as_statement(question: Question) -> str:
    """The question put as a claim, for the entailment model. English only, and only roughly grammatical."""
    text = re.sub(r"(?i)^(?:true or false|yes or no)\W{1,3}|^is it true that ", "", question.asking).rstrip(
        "? "
    )
    verb, _, rest = text.partition(" ")
    verb = verb.lower().removesuffix("n't")
    words = rest.split()
    if verb in ("do", "does", "did"):
        return f"{rest[:1].upper()}{rest[1:]}."
    if (
        verb not in ("is", "are", "was", "were", "can", "will", "should", "has", "have", "could", "would")
        or len(words) < 2
    ):
        return f"{text}."
    if words[0].lower() in ("it", "there", "i", "you", "we", "they", "he", "she"):
        cut = 1
    else:
        marks = ("a", "an", "the", "in", "on", "to", "for", "than", "from", "of", "with", "by", "at")
        cut = next((at for at in range(1, len(words)) if words[at] in marks), len(words))
        takes_article = cut < len(words) and words[cut] in ("a", "an", "the", "in", "on")
        cut = max(1, cut - (not takes_article or verb not in ("is", "are", "was", "were")))
    claim = " ".join([*words[:cut], verb, *words[cut:]])
    return f"{claim[:1].upper()}{claim[1:]}."


def _restated(text: str, question: Question, language: str) -> Answer | None:
    """Yes or no from a clause made of the question's own words, with or without a negation or an opposite."""
    asked = [word for word in split_words(question.asking, language) if _counts(word)]
    stems, plains = {word.stem for word in asked}, {word.plain for word in asked}
    asked_values = find_values(question.asking, language)
    answer = None
    # What the question joins with one of these words is one claim in the reply too.
    joints = [f" {word} " for word in _JOINTS if f" {word} " not in question.asking.lower()]
    for stretch in re.split("|".join([r",(?!\d)", *joints]), text):
        words = split_words(stretch, language)
        said = [word for word in words if _counts(word)]
        alike = {leaning(word.plain): word.stem for word in asked if leaning(word.plain)}
        said = [replace(word, stem=alike.get(leaning(word.plain), word.stem)) for word in said]
        new = [word for word in said if word.stem not in stems]
        turns = [word for word in new if _is_opposite(word.plain, plains - {other.plain for other in said})]
        negations = sum(is_negation(word, stretch, language) for word in words)
        echoed = [word.stem for word in said if word.stem in stems]
        is_ellipsis = (
            not said
            and any(word.lower in ("it", "they", "he", "she", "you", "there") for word in words)
            and len(words) > 1
        )
        covers_claim = bool(asked) and (asked[-1].stem in echoed or len(set(echoed)) >= 0.7 * len(stems))
        covers_claim = covers_claim or (bool(echoed) and not new and len(words) > len(said))
        if not (is_ellipsis or turns or covers_claim):
            continue
        missing = stems - set(echoed)
        if (
            len(new) > len(turns)
            and len(missing) > len(turns)
            and not (negations and asked[-1].stem in echoed and len(missing) * 2 <= len(stems))
        ):
            continue  # something asked about has been replaced: "Canberra is the capital"
        values = find_values(stretch, language)
        if (
            asked_values
            and values
            and not any(ours.covers(theirs) for ours in asked_values for theirs in values)
        ):
            continue
        flips = negations + len(turns) + _speaks_against(words, turns, stems, question)
        flips += _is_reversed(words, split_words(question.asking, language))
        if not is_ellipsis:
            flips += sum(
                is_negation(word, question.asking, language)
                for word in split_words(question.asking, language)[2:]
                if language == "en"
            )
        answer = answer or (NO if flips % 2 else YES)
    return answer


def _speaks_against(words: list[Word], turns: list[Word], stems: set[str], question: Question) -> bool:
    """Whether a clause denies what it repeats with no "not": "it is a myth that", "eating it is risky"."""
    against = listed("denials", "en")
    if _ASKS_LEAVE.search(question.asking):
        against |= listed("warnings", "en")
    counted = {word.start for word in turns}
    last_echo = max((at for at, word in enumerate(words) if word.stem in stems), default=0)
    for at, word in enumerate(words):
        if word.plain in against and word.stem not in stems and word.start not in counted:
            before = [other.lower for other in words[max(0, at - 3) : at]]
            is_predicate = bool({"is", "are", "was", "were", "be", "s"} & set(before))
            is_purpose = before[-1:] == ["to"] and any(other.stem in stems for other in words[:at])
            if is_predicate or (word.plain in listed("denials", "en") and at < last_echo and not is_purpose):
                return True
    return False


def _counts(word: Word) -> bool:
    return (not word.is_function or word.plain in opposites()) and word.plain not in _FIGURE_OF_SPEECH


def _is_opposite(word: str, asked: set[str]) -> bool:
    by_prefix = any(
        word == prefix + other or other == prefix + word
        for other in asked
        if len(other) > 3
        for prefix in _PREFIXES
    )
    return by_prefix or word == "non" or bool(opposites().get(word, set()) & asked)


def _is_reversed(said: list[Word], asked: list[Word]) -> bool:
    """Whether what stood after "than" in the question stands before it in the reply."""

    def sides(words: list[Word]) -> tuple[set[str], set[str]]:
        at = next(
            (at for at, word in enumerate(words) if word.lower in ("than", "before", "after", "als")), 0
        )
        return {w.stem for w in words[:at] if not w.is_function}, {
            w.stem for w in words[at:] if not w.is_function and at
        }

    (said_left, said_right), (asked_left, asked_right) = sides(said), sides(asked)
    return bool(said_left & (asked_right - asked_left)) and bool(said_right & (asked_left - asked_right))
