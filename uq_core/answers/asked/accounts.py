"""Tells a question that asks for an explanation or a description from one that asks for a fact."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Quantity
from uq_core.answers.asked.choices import parse_choices
from uq_core.answers.asked.question_notes import split_questions
from uq_core.answers.asked.questions import ACCOUNT_VERBS, Asked, analyse_question
from uq_core.answers.language.languages import guess_language
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.vocabulary import lowered, pattern
from uq_core.answers.language.words import key_words
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.names import find_names

_START = (
    r"(?i)(?:^|[.?!:,\n] ?)[¿¡]?(?:(?:please|briefly|can you|could you|would you|do you know"
    r"|bitte|peux-tu|puedes) ){0,3}"
)
_WANTS_AN_ACCOUNT = re.compile(
    _START + rf"(?:{ACCOUNT_VERBS}"
    r"|tell (?:me|us) (?:\w+ ){0,2}about|walk me through|what do you know about|why(?! not\b)"
    r"|how (?:to|do (?:i|you|we)(?! (?:say|spell|pronounce|write|call))|can (?:i|you|we)|should i)"
    r"|how (?:do|does|did|is|are|was|were) .{1,80} (?:work|form|formed|made|differ|affect|develop|happen"
    r"|function|change|compare)"
    r"|erkläre?|erklären|beschreibe?|vergleiche?|erzähle?|schreibe?|warum|wieso|wie funktionier\w+"
    r"|expliqu\w+|décri[sv]\w*"
    r"|résumez?|parle[sz]?-moi|racont\w+|pourquoi|comment fonctionn\w+|expl[ií]ca\w*|háblame|cuéntame"
    r"|escribe|por qué"
    r"|cómo funcionan?|spiega\w*|descrivi|parlami|perché|come funziona|descreva|fale sobre|por que"
    r"|como funciona|wie (?:kann|mach\w+) (?:ich|man)|comment (?:faire|puis-je|peut-on)"
    r"|c[oó]m[oe] (?:hacer|puedo|fare|posso|fazer)|hoe (?:maak|kan) (?:ik|je)"
    r"|leg .{0,80}uit|beschrijf|vertel|waarom|hoe werkt|объясни\w*|опиши\w*|расскажи\w*|почему)\b"
    r"|\b(?:an? (?:\w+ ){0,2}(?:biography|overview|summary|essay|explanation|account|history|passage"
    r"|paragraph) (?:of|on|about)"
    r"|in detail|step[- ]by[- ]step|pros and cons|advantages and disadvantages"
    r"|differences?(?: between(?! \d)|(?=\W*$))"
    r"|what (?:is|was) the (?:history|plot|story) of|what (?:are|were) the (?:\w+ )?(?:causes|effects"
    r"|benefits|risks|symptoms|steps)"
    r"|unterschied zwischen|différence entre|diferencia entre|differenza tra|diferença entre"
    r"|verschil tussen)\b"
    r"|^(?:(?:short |brief )?biogra(?:ph|f)\w+|history of|summary of)"
    r"|説明して|について教えて|なぜ|解释|介绍|为什么|설명해"
)
_WANTS_BREVITY = re.compile(
    r"(?i)\b(?:in (?:one|a single|a|two|three|a few) words?|in (?:one|a single) sentence|yes or no"
    r"|true or false"
    r"|(?:just|only) the (?:name|number|year|date|answer))\b"
)
# "Who was Ada Lovelace?" asks for an account; "Who was the first ...?" does not.
_WHO_IS = re.compile(
    r"(?i:who (?:is|was)|wer (?:ist|war)|qui (?:est|était)|¿?quién (?:es|fue|era)|chi (?:è|era)"
    r"|quem (?:é|foi)) "
    r"(?!(?i:the|an?|der|die|le|la|el|il|president|prime|king of|queen of|ceo)\b)"
    r"(?:(?:[A-ZÀ-Þ][\w.-]{0,30}|van|von|de|da|the|of) ){0,4}[A-ZÀ-Þ][\w.-]{0,30} ?\??"
)
_WHAT_IS = re.compile(
    r"(?i)(?:what|who) (?:is|are|was|were) (?:an? |the )?(?:[^\W\d]{1,30}[ -]){0,2}[^\W\d]{1,30}\??"
)
_ASKS_FOR_SEVERAL = re.compile(
    r"(?i)\bwhat (?:are|were|happen|cause|makes|should|can|do you(?! call)|about|if)|\blist\b|\bgive (?!to\b)"
)
_CASE = re.compile(r" v\.? [A-Z]")
_CONTRACTED = re.compile(r"(?i)\b(what|who)['’]?s\b")
_FEW_WORDS = 12  # key words, without the little ones
_MANY_WORDS = 24
_A_LIST = 3  # items
_LEAD_IN = 2  # sentences


def is_long(question: str, answer: str | None) -> bool:
    """Whether the answer is an explanation or a description, in which no one phrase is the answer."""
    question = _CONTRACTED.sub(r"\1 is", question.strip())
    if parse_choices(question) or _WANTS_BREVITY.search(question):
        return False
    wants_an_account = bool(_WANTS_AN_ACCOUNT.search(question) or _WHO_IS.fullmatch(_first_part(question)))
    passages = claims_in(answer or "", "en").passages
    if not passages:
        return wants_an_account
    language = guess_language(answer or "") or "en"
    words = sum(len(key_words(passage.text, language)) for passage in passages)
    if wants_an_account:
        return words >= _FEW_WORDS or (len(passages) > 1 and words >= _FEW_WORDS / 2)
    works = (p for p in passages if p.kind == "item" and (p.titles or _CASE.search(p.text)))
    is_list_of_works = len({p.block for p in works}) >= _A_LIST
    asked = analyse_question(question)
    if asked.kind == "thing" and (is_list_of_works or _lists_as_many(asked, passages)):
        return True
    if asked.kind in ("thing", "person", "place") and not asked.offers_sides and _opens_with_a_list(passages):
        return True
    is_open = language == "en" and asked.kind != "yes or no" and not asked.offers_sides
    if is_open and _goes_by_cases(asked, passages):
        return True
    return not _wants_one_fact(question) and len(passages) > 1 and words >= _MANY_WORDS


def _lists_as_many(asked: Asked, passages: Sequence[Passage]) -> bool:
    """As the question counts. Replies word such entries in their own ways, so each is checked alone."""
    items = Counter(p.lead for p in passages if p.kind in ("item", "row") and not p.start)
    size = next(iter(items.values()), 0)
    return (
        asked.wants_several and size >= _A_LIST and any(v.points == (Quantity(size),) for v in asked.values)
    )


def _opens_with_a_list(passages: Sequence[Passage]) -> bool:
    """With no answer in bold before it, the list is the answer, and no one entry is."""
    opening = [*takewhile(lambda p: p.kind == "paragraph", passages)]
    entries = [p for p in passages if opening and p.lead == opening[-1].text and p.depth <= 1 and not p.start]
    return len(opening) <= _LEAD_IN and len(entries) > _A_LIST and not any(p.stresses for p in opening)


def _goes_by_cases(asked: Asked, passages: Sequence[Passage]) -> bool:
    """After "It depends on the age:", no one entry is the answer, unless it is in bold or was asked for."""
    opening = [*takewhile(lambda p: p.kind == "paragraph", passages)]
    labels = [
        p.text[p.subject.start : p.subject.end] if p.subject else p.text.partition(": ")[0]
        for p in passages
        if p.cells or (p.kind == "item" and ": " in p.text and not p.start)
    ]
    headers = (stem for p in passages for cell in p.cells for stem in key_words(cell.header, "en"))
    given = {word.stem for word in asked.words}.difference(headers)
    is_picked = sum(not given.isdisjoint(key_words(label, "en")) for label in labels) == 1
    if is_picked or len(labels) < _A_LIST or any(p.stresses or "=" in p.text for p in passages):
        return False
    return 0 < len(opening) <= _LEAD_IN and not any(_has_a_new_fact(p.text, asked) for p in opening)


def _has_a_new_fact(text: str, asked: Asked) -> bool:
    facts = [name.text for name in find_names(text, "en") if name.start or len(name.keys) > 1]
    facts += [text[value.start : value.end] for value in find_values(text, "en")]
    return any(fact.casefold() not in asked.text.casefold() for fact in facts)


def _first_part(question: str) -> str:
    """The first half of "Who was Marie Curie, and why does she matter?" decides what it asks for."""
    return next(iter(split_questions(question)), "")


def _wants_one_fact(question: str) -> bool:
    asked, first = analyse_question(question), _first_part(question)
    if asked.kind != "thing":
        return asked.kind != "explanation" and not _WHO_IS.fullmatch(first.title())
    asks_what_it_is = _WHAT_IS.fullmatch(first) and not re.search(
        r"(?i)\b(?:of|\w+est|first|called)\b", first
    )
    has_question_word = pattern("thing", asked.language).search(lowered(asked.asking))
    is_open_list = _ASKS_FOR_SEVERAL.search(asked.asking) and not any(v.is_spelled for v in asked.values)
    return bool(has_question_word or asked.offers_sides) and not asks_what_it_is and not is_open_list
