"""Chooses between one vote on a short answer and a check of every sentence."""

import re

from uq_core.reading.asked.choices import parse_choices
from uq_core.reading.language.key_words import key_words
from uq_core.reading.language.languages import guess_language
from uq_core.reading.language.sentences import split_sentences
from uq_core.reading.passages.paste import clean_paste

_START = (
    r"(?i)(?:^|[.?!:,\n] ?)[¿¡]?(?:(?:please|briefly|can you|could you|would you|bitte|peux-tu|puedes) ){0,3}"
)
_WANTS_AN_ACCOUNT = re.compile(
    _START
    + r"(?:explain(?! your)|describe|discuss|compare|contrast|summari[sz]e|outline|elaborate|write|analy[sz]e"
    r"|tell (?:me|us) (?:\w+ ){0,2}about|walk me through|what do you know about|why(?! not\b)"
    r"|how (?:to|do (?:i|you|we)(?! (?:say|spell|pronounce|write|call))|can (?:i|you|we)|should i)"
    r"|how (?:do|does|did|is|are|was|were) .{1,80} (?:work|form|formed|made|differ|affect|develop|happen"
    r"|function|change)"
    r"|erkläre?|erklären|beschreibe?|vergleiche?|erzähle?|schreibe?|warum|wieso|wie funktionier\w+"
    r"|expliqu\w+|décri[sv]\w*"
    r"|résumez?|parle[sz]?-moi|racont\w+|pourquoi|comment fonctionn\w+|expl[ií]ca\w*|háblame|cuéntame"
    r"|escribe|por qué"
    r"|cómo funcionan?|spiega\w*|descrivi|parlami|perché|come funziona|descreva|fale sobre|por que"
    r"|como funciona"
    r"|leg .{0,80}uit|beschrijf|vertel|waarom|hoe werkt|объясни\w*|опиши\w*|расскажи\w*|почему)\b"
    r"|\b(?:an? (?:\w+ ){0,2}(?:biography|overview|summary|essay|explanation|account|history|passage"
    r"|paragraph) (?:of|on|about)"
    r"|in detail|step[- ]by[- ]step|pros and cons|advantages and disadvantages|differences? between(?! \d)"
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
# "Who was Ada Lovelace?" and "What is inflation?" ask for an account; "Who was the first ...?" does not.
_WHO_IS = re.compile(
    r"(?i:who (?:is|was)|wer (?:ist|war)|qui (?:est|était)|¿?quién (?:es|fue|era)|chi (?:è|era)"
    r"|quem (?:é|foi)) "
    r"(?!(?i:the|an?|der|die|le|la|el|il|president|prime|king of|queen of|ceo)\b)"
    r"(?:(?:[A-ZÀ-Þ][\w.-]{0,30}|van|von|de|da|the|of) ){0,4}[A-ZÀ-Þ][\w.-]{0,30} ?\??"
)
_WHAT_IS = re.compile(
    r"(?i)(?:what|who) (?:is|are|was|were) (?:an? |the )?(?:[^\W\d]{1,30}[ -]){0,2}[^\W\d]{1,30}\??"
)
_WANTS_ONE_FACT = re.compile(
    r"(?i)\b(?:who|whom|whose|when|where|which|how (?:many|much|long|old|far|tall|high|big|deep|often|fast"
    r"|heavy)"
    r"|what(?! (?:happen|cause|makes|do you|should|can|are|were|about|if))|wer|wann|wo|welche\w?"
    r"|wie (?:viel|hoch|alt|lang)\w*"
    r"|was ist d\w\w|qui|quand|où|combien|quel(?:le)?|quién|cuándo|dónde|cuál|cuánt\w+|chi|quando|dove"
    r"|quant[oaie]s?|quale?"
    r"|quem|onde|wanneer|waar|hoeveel|welke|wat is de|кто|когда|где|сколько|какая|какой)\b"
    r"|(?:^|[.?!,] )(?:is|are|was|were|do|does|did|can|will|has|have|should|name|calculate|convert|ist"
    r"|est-ce)\b"
    r"|\d ?[-+*/×x] ?\d|どこ|誰|いつ|何|哪|谁|多少|几"
)
_FEW_WORDS = 12  # key words, without the little ones
_MANY_WORDS = 24


def is_long(question: str, answer: str | None) -> bool:
    """Whether this calls for checking sentence by sentence."""
    question = question.strip()
    if parse_choices(question) or _WANTS_BREVITY.search(question):
        return False
    wants_an_account = bool(_WANTS_AN_ACCOUNT.search(question) or _WHO_IS.fullmatch(question))
    answer = clean_paste(answer or "")
    if not answer:
        return wants_an_account
    words, sentences = len(key_words(answer, guess_language(answer) or "en")), len(split_sentences(answer))
    if wants_an_account:
        return words >= _FEW_WORDS or (sentences > 1 and words >= _FEW_WORDS / 2)
    asks_what_it_is = _WHAT_IS.fullmatch(question) and not re.search(r"(?i)\b(?:of|\w+est|first)\b", question)
    if _WANTS_ONE_FACT.search(question) and not asks_what_it_is:
        return False
    return (sentences > 2 and words >= _FEW_WORDS) or (sentences > 1 and words >= _MANY_WORDS)
