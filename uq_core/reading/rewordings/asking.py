"""Tells what kind of thing a wording asks for, and whether it asks at all."""

import re
from typing import Literal

from uq_core.reading.language.vocabulary import lowered, pattern

Kind = Literal["a person", "a time", "a place", "an amount", "a reason", "a thing", "yes or no"]

_POLITE = re.compile(
    r"\b(?:(?:can|could|would|will|do|might) you(?: please| kindly| possibly| happen to)? "
    r"(?:tell(?: me| us)?|know|say|recall|remember|let me know|inform me"
    r"|(?=name|identify|provide|give|explain|describe"
    r"|list|share|state|specify|pinpoint|clarify|reveal|indicate|point|mention|determine|find|help|offer"
    r"|elaborate|define"
    r"|calculate|recommend|suggest|disclose|locate|enlighten|shed|outline|summari|write|convert|translate))"
    r"|(?:does any(?:one|body) know|is it known|are you aware|may i (?:know|ask))(?! if| that))"
)
_COMMAND = re.compile(
    r"(?:^|[.,:;?] ?)\W{0,3}(?:please |kindly |briefly )?(?:name|identify|provide|give|explain|describe|list"
    r"|share|state"
    r"|specify|tell|find|determine|calculate|compute|solve|define|convert|translate|write|compare"
    r"|summari[sz]e|outline"
    r"|show|select|choose|pick|complete|fill|discuss|compose|create|suggest|recommend|clarify|indicate"
    r"|work out|elaborate"
    r"|i(?:'d| would| want| need| wonder|'m curious| am curious)"
    r"|nenne\w?|erklare?\w?|beschreibe?\w?|sag\w{0,2}|gib|cite[sz]?|nomme[sz]?|expliqu\w+|decri\w+"
    r"|di[st]\w{0,2}|donne[sz]?"
    r"|indi[cq]\w+|nombra|explica\w*|describe|dime|menciona|spiega\w*|descrivi|dimmi|diga|noem|leg|beschrijf"
    r"|vertel)\b"
)
_WH = re.compile(r"\b(?:what|which|who|whom|whose|when|where|why|how)\b")
_PREPOSITION = re.compile(
    r"^\W{0,3}(?:(?:and|so|approximately|exactly|roughly|about) )?(?:(?:in|on|at|to|for|from|by|of|with"
    r"|during|under|since|until|between) )?"
)
_OR = re.compile(r"\bor\b(?! not)")
_YES_OR_NO = re.compile(
    r"\W{0,3}(?:is|are|was|were|am|do|does|did|can|could|will|would|should|has|have|had|must|may)(?:n't)? "
)
_SUBORDINATE = re.compile(
    r"(?:when|where) (?!(?:and|exactly|in|on|is|are|was|were|do|does|did|can|could|will|would|should|has"
    r"|have|had)\b)"
)
_NOUNS: dict[Kind, str] = {
    "a time": "year|date|day|month|time|century|decade|period|era|season|moment|occasion|point|birthday"
    "|birthdate|timeframe|age",
    "an amount": "number|amount|count|total|quantity|percent(?:age)?|age|dose|dosage|duration|length|height"
    "|distance|size|weight|mass|speed|price|cost|population|temperature|depth|width|area|frequency|value|sum"
    "|rate|time|span|lifespan|elevation|altitude|capacity|volume|limit|maximum|minimum|tally|period"
    "|equivalent|extent|point",
    "a place": "place|location|city|town|country|state|region|continent|nation|site|area|county|island"
    "|village|venue|birthplace|capital|part|spot|origin|source|setting|position|address|home|habitat"
    "|destination|point|locale|residence",
    "a reason": "reason|caused?|purpose|explanation|motive|motivation|factor|led|make|rationale|account"
    "|explain|prompted|function",
    "a person": "person|man|woman|individual|people|actor|actress|author|writer|artist|singer|player"
    "|president|king|queen",
}
_FIRM_NOUNS: dict[Kind, str] = {
    "a time": r"year|date|month|century|decade",
    "a place": r"location|birthplace",
    "a reason": r"reason",
    "a person": _NOUNS["a person"],
    "an amount": r"percentage|population|height|distance|dose|dosage",
}
_HEAD = r"(?:what|which)(?:'s| is| was| are| were)?(?: the)?(?: exact| specific| total| main)? "
_BY_WORD: dict[str, Kind] = {
    "who": "a person",
    "whom": "a person",
    "whose": "a person",
    "when": "a time",
    "where": "a place",
    "why": "a reason",
}
_OF_A_PERSON = re.compile(
    r"\b(?:names?|identity|who|whose|person|team|company|(?:is|was) the (?:\w+ )?\w+(?:er|or|ist|ent))\b"
)
_SCALE = re.compile(
    r"\b(?:what|which) (?:\w{2,12} )??(city|town|county|state|country|nation|continent|day|month|year|decade"
    r"|century)\b(?!'s|-)"
)
_SAME_SCALE = {"town": "city", "nation": "country"}
_HOW_MUCH = re.compile(
    r"how (?:many|much|long|old|far|tall|high|big|large|deep|wide|fast|heavy|hot|cold|often)\b"
)
_LISTED: dict[Kind, str] = {
    "a reason": "explanation",
    "an amount": "amount",
    "a time": "time",
    "a place": "place",
    "a person": "person",
    "a thing": "thing",
}


def asks(text: str, language: str) -> bool:
    """Whether the text is a question or a request, with or without a question mark."""
    low = lowered(text)
    return bool(re.search("[?？؟]", low) or _COMMAND.search(low)) or kind_asked(text, language) is not None


def kind_asked(text: str, language: str) -> Kind | None:
    """None for a statement, an unfinished sentence or a question that cannot be told."""
    low = lowered(text)
    if language != "en":
        found = [
            (match.start(), kind)
            for kind, name in _LISTED.items()
            if (match := pattern(name, language).search(low))
        ]
        if found:
            return min(found, key=lambda each: each[0])[1]
        return "a thing" if _COMMAND.search(low) else None
    sentences = re.split(r"(?<=[a-z\d\"')]{2}[.?!]) ", low.strip())
    last = next((sentence for sentence in reversed(sentences) if sentence.endswith("?")), sentences[-1])
    direct = _POLITE.sub(",", last)
    clauses = [clause.strip() for clause in re.split(r"[,:;]| - ", direct)]
    has_wh_word, is_a_choice = bool(_WH.search(direct)), bool(_OR.search(direct))
    for index, clause in enumerate(clauses):
        rest = _PREPOSITION.sub("", clause, count=1)
        is_last, follows_a_clause = index == len(clauses) - 1, index > 0 and bool(clauses[index - 1])
        is_aside = not is_last and (follows_a_clause or _SUBORDINATE.match(rest))
        if _WH.match(rest) and not is_aside:
            return _english_kind(rest) if index == 0 or not _WH.search(rest[4:]) else "a thing"
        asks_whether = direct != last and not follows_a_clause and clause.startswith(("if ", "whether "))
        may_open = (index == 0 and not re.search(r"\bwhat\b", direct)) or ("?" in last and not has_wh_word)
        if not is_a_choice and ((asks_whether and is_last) or (may_open and _YES_OR_NO.match(clause))):
            return "yes or no"
    return "a thing" if _COMMAND.search(direct) or (last.endswith("?") and has_wh_word) else None


def could_ask_for(kind: Kind, text: str, language: str) -> bool:
    """Whether a question on "what" or "which" has a word that makes it one of this kind."""
    if language != "en":
        return True
    low = lowered(text)
    if kind == "a person":
        return not re.match(r"(?:what(?:'s| is| was| are| were| do| does| did)|how)\b", low) or bool(
            _OF_A_PERSON.search(low)
        )
    words = "|".join([_NOUNS[kind], *(word for word, its in _BY_WORD.items() if its == kind)])
    if kind == "a place":
        return bool(
            re.search(
                rf"\b(?:{words})\b|\b(?:in|at|on|from|to) (?:what|which)\b|^(?:what|which) (?!is|was)", low
            )
        )
    return bool(
        re.search(rf"\b(?:{words})s?\b", low) or (kind == "an amount" and re.search(r"\bhow\b|\d", low))
    )


def scale_asked(text: str) -> str | None:
    """The size of place or time in "Which county ...?" or "In what year ...?"."""
    found = _SCALE.search(lowered(text))
    return _SAME_SCALE.get(found[1], found[1]) if found else None


def _english_kind(question: str) -> Kind:
    if _HOW_MUCH.match(question):
        return "an amount"
    if question.startswith("how come"):
        return "a reason"
    for kind, nouns in _FIRM_NOUNS.items():
        if re.match(rf"{_HEAD}(?:{nouns})\b(?!'s|-)", question):
            return kind
    word = _WH.match(question)
    return _BY_WORD.get(word[0] if word else "", "a thing")
