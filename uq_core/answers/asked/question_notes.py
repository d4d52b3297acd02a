"""Notes on questions that asking again cannot judge."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Literal

from uq_core.answers.asked.choices import parse_choices
from uq_core.answers.asked.high_stakes import Field, clear_fields, is_high_stakes
from uq_core.answers.language.languages import guess_language
from uq_core.answers.passages.paste import clean_paste, is_a_link

NoteKind = Literal["follow_up", "recent", "open_ended", "several", "high_stakes", "wrong_box", "link"]


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    text: str
    advice: str = ""  # the part of the text that says whom to ask


_TEXTS: dict[NoteKind, str] = {
    "follow_up": "This seems to follow on from an earlier message, and each repeat starts a new chat. "
    "Add what came before.",
    "recent": "The answer may have changed lately. A chatbot can repeat old news every time, so check a "
    "current source.",
    "open_ended": "This has no single right answer. Different replies are normal here.",
    "several": "This looks like several questions. Checking them one by one gives a clearer result.",
    "wrong_box": "This looks like an answer. If it is, paste it below, and type the question here.",
    "link": "The answer is only a link, which the app can't open. If it leads to a chat, paste the text.",
}
_WHOM_TO_ASK: dict[Field, str] = {
    "health": "a doctor or pharmacist",
    "law": "a lawyer or the official source",
    "money": "a financial adviser or the official source",
}

_LIKE_AN_ANSWER = 60  # words

_ASKS = (
    r"(?:what|who|whom|whose|when|where|why|how|which|wer|wann|wo|warum|wie|welche\w?|qui|quand|où|pourquoi"
    r"|comment|combien|quel(?:le)?s?|qué|quién|cuándo|dónde|cómo|cuál|cuánt\w{1,2}|por qué|chi|quando|dove"
    r"|perché"
    r"|quant\w{1,2}|qual[ei]?|quem|onde|wat|waar|wanneer|waarom|hoe|hoeveel|welke)"
)
_VERB = r"(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have|had)"
_CONTINUES = re.compile(
    r"(?i)[\W_]{0,3}(?:(?:ok|okay|thanks|so|yes|no)[,.!]? )?(?:(?:what|how) about\b|(?:what|who|where) else\b"
    r"|(?:and|but|also|then|und|aber|et|mais|y|pero|ma|mas|maar)[ ,](?!then there were)"
    r"|e (?:per|para|se|quanto|i|la|il|o|a) "
    r"|en (?:voor|als|wat|hoe) |same (?:for|question|thing)|tell me more\W*$|go on\b|are you sure|really\W*$"
    r"|(?:any|anything) (?:else|others?)\W*$|(?:why(?: not)?|how(?: so| come| much| many| long)?|when|where"
    r"|who|warum"
    r"|wieso|pourquoi|por qué|perché|waarom|(?:for|in|with) \w+(?: \w+)?)\s?\?$)"
)
_REFERS_BACK = re.compile(
    r"(?i)\b(?:you (?:just )?(?:said|mentioned|suggested|listed|gave)"
    r"|your (?:last|previous|earlier) (?:answer|reply)"
    r"|(?:the|mentioned) above\W*$|the (?:first|second|third|last|other|previous) (?:one|option)\W*$"
    r"|in that case"
    r"|the (?:former|latter)\W*$|(?:elaborate|be more specific|an example|another one)\W*$)"
)
# A pronoun with nothing before it that it could stand for.
_DANGLING = re.compile(
    rf"(?i)(?:{_ASKS}(?: (?:much|many|long|old|far|often|big|tall|year))?(?: \w+(?= d(?:id|oes|o) ))?"
    rf"(?: {_VERB}|['’]s| \w+ed| wrote| made| built| won)? |{_VERB} |(?:can you )?(?:explain|summari[sz]e) )"
    r"(?:(?:he|she|they|his|her|their|its|him|them)\b|(?P<it>it|that|this|these|those)\b)(?P<rest>.*)"
)
_EMPTY_IT = re.compile(
    r"(?i)\b(?:to \w+ \w|to \w+(?<!take)(?<!eat)(?<!use)(?<!drink)\W*$|that|when|if|called|in [A-Z]|rain"
    r"|snow)|[\"“:]"
)
_RECENT = re.compile(
    r"(?i)\b(?:today(?!['’]s date is)|tonight|tomorrow|yesterday|right now|now\W*$|nowadays|currently"
    r"|at (?:present|the moment)"
    r"|latest|newest|most recent(?:ly)?|recent(?:ly)?(?! common)|these days|so far|up[- ]to[- ]date"
    r"|as of now|upcoming"
    r"|(?:the|['’]s|its|their) current (?!(?:in|through|flow\w*|of|is|that|and|will|to|passes)\b)\w+"
    r"|^current \w+|reigning|incumbent"
    r"|(?:this|next|(?<!the )(?<!his )(?<!her )last) (?:year|month|week|weekend|season|night|morning)"
    r"|still (?:alive|open|available|married|in (?:office|business|power))"
    r"|when(?: is|['’]s| does| will) the (?:next|new)"
    r"|(?:stock|share|bitcoin|gold|oil) price|price of (?:bitcoin|gold|oil)|exchange rate"
    r"|weather (?:forecast|(?:like )?in)"
    r"|who(?: is|['’]s) the (?:\w+ )?(?<!first )(?:president|prime minister|ceo|chancellor|pope|mayor"
    r"|governor|richest)"
    r"|heute|gestern|aktuell\w*|derzeit\w*|neueste\w?|dieses jahr|aujourd['’]hui|actuel(?:le)?(?:ment)?"
    r"|en ce moment"
    r"|cette année|hoy|ayer|ahora|actualmente|este año|más reciente|(?:el|la) actual|oggi|ieri"
    r"|attual(?:e|mente)"
    r"|quest['’]anno|hoje|ontem|atual(?:mente)?|vandaag|gisteren|huidige|nieuwste|momenteel)\b"
)
_ABOUT_A_TITLE = re.compile(r"(?i)who (?:sang|sings|wrote the (?:song|book)) (?!the (?:latest|new))")
_YEAR = re.compile(r"\b20\d\d\b")
_OPEN_ENDED = re.compile(
    r"(?i)(?:^|[.?!,] |\b(?:you|please|me) )(?:(?:write|compose|draft|create|make up|invent|generate|tell me"
    r"|give me"
    r"|come up with|think of)\b.{0,40}?\b(?:poem|story|song|joke|haiku|limerick|sonnet|rap|lyrics|slogan"
    r"|riddle|toast"
    r"|speech|e-?mail|letter|ideas?|names? for|tagline|caption|tweet|tips|advice)s?\b"
    r"|(?:brainstorm|imagine you|pretend"
    r"|recommend|suggest)\b)"
    r"|\b(?:your (?:honest |personal )?(?:opinion|view|favou?rite|take|thoughts)"
    r"|do you (?:think|prefer|like|feel|recommend)"
    r"|would you (?:rather|recommend|choose)|(?:what|which \w+|which|where|how) should (?:i|we) (?!take|give"
    r"|pay)"
    r"|^should (?:i|we) (?!take|give|pay)|any (?:tips|advice|ideas|suggestions)|(?:gift|name|dinner) ideas"
    r"|meaning of life"
    r"|(?:what|which|who)(?: is|['’]s| are| was) (?:the (?:best|worst|nicest|coolest|funniest|most beautiful)"
    r"(?![- ](?:selling|known|expla|descri|examp|evidence|estimate|conductor|common|actor in|picture))"
    r"|a good|some good|better\b)"
    r"|overrated|(?:is|are) .{1,40} (?:better than|worth it)"
    r"|gedicht|poème|poema|poesia|einen witz|une blague|un chiste|barzelletta|uma piada|deine meinung"
    r"|hältst du von"
    r"|ton avis|votre avis|penses-tu|tu opinión|qué opinas|cosa ne pensi|sua opinião|vind je van|empfiehl\w*"
    r"|recomiend\w+|me conseill\w+|mi consigli|was soll ich|que dois-je|qué debería|(?:le|la) meilleure?"
    r"|(?:el|la) mejor)\b"
)
_QUESTION_END = re.compile(r"(?<=[?؟])\s+(?=[^\s\"”')])|(?<=？)(?=[^」）])|(?<=\w{3}\.) (?=[A-Z¿])")
_QUOTED = re.compile(
    r"\"[^\"\n]{1,200}\"|“[^“”\n]{1,200}”|‘[^‘’\n]{1,200}’|(?<!\w)'[^'\n]{1,200}'|`[^`]{1,400}`"
)
_ITEM_MARK = re.compile(r"(?:[-*•]|\(?\d{1,2}[.)]|\(?[a-z]\)) ")
_STARTS_A_QUESTION = re.compile(rf"(?i)[¿\s]*(?:(?:in|on|at|to|for|by) )?(?:{_ASKS}|{_VERB})\b")
_SECOND_QUESTION = re.compile(
    rf"(?i),? (?:and|und|et|y) (?=(?:in )?(?:{_ASKS}(?: \w+){{0,2}} (?:{_VERB}|ist|hat|wurde|est|es|fue)\b"
    r"|who (?:\w+ed|wrote|won|built|made)\b)"
    r"|(?:is|are|was|were|does|can|will|should) (?:i|you|he|she|it|we|they|that|there)\b)"
)
_ASKING_WORD = re.compile(rf"(?i)\b{_ASKS}\b")
_GUESSES = re.compile(r"(?i);|\b(?:or|oder|ou)\b|^\S+$(?<!？)")
_RELATIVE = re.compile(r"(?i)\s(?:who|which|whose|where|that|when)\b")
_NO_NEW_QUESTION = re.compile(
    r"(?i)(?:or|oder|ou|o|i mean|that is|in other words|is it|was it|any idea|do you know|can you|could you"
    r"|right"
    r"|why(?: or why not)?\W*$|thanks)\b"
)


def notes_for(question: str, answer: str = "", *, long: bool = False) -> tuple[Note, ...]:
    """A `long` answer is judged by its facts, so it may well answer several questions."""
    choices = parse_choices(question)
    stem = " ".join((choices.stem if choices else question).split())
    unquoted = _QUOTED.sub('"…"', stem)
    applies: dict[NoteKind, bool] = {
        "follow_up": not choices and _is_follow_up(unquoted),
        "recent": not _ABOUT_A_TITLE.match(stem) and _is_recent(unquoted),
        "open_ended": not choices and bool(_OPEN_ENDED.search(unquoted)),
        "several": not long and len(split_questions(question)) > 1,
        "wrong_box": not answer and _asks_nothing(question),
        "link": is_a_link(answer),
    }
    notes = [Note(kind, _TEXTS[kind]) for kind, found in applies.items() if found]
    if is_high_stakes(question, is_quiz=choices is not None):
        notes.append(_on_high_stakes(clear_fields(question) or clear_fields(answer)))
    return tuple(notes)


def _asks_nothing(text: str) -> bool:
    """A chatbot's closing offer is no question."""
    cleaned = clean_paste(text)
    asks = bool({*cleaned} & {*"?？؟"} or parse_choices(cleaned))
    return len(cleaned.split()) >= _LIKE_AN_ANSWER and not asks


def _on_high_stakes(fields: list[Field]) -> Note:
    """A word such as "may" or "safe" shows that something is at stake, but not what."""
    about = f"is about {' and '.join(fields)}" if fields else "may be about health, law or money"
    whom = _WHOM_TO_ASK[fields[0]] if len(fields) == 1 else "a professional or the official source"
    advice = f"Check with {whom} before you act."
    return Note("high_stakes", f"This {about}, where a chatbot can be wrong every time. {advice}", advice)


def split_questions(question: str) -> list[str]:
    """The separate questions in a text. Statements before the first one go with each."""
    question = question.strip()
    if parse_choices(question):
        return [question]
    context: list[str] = []
    found: list[str] = []
    for part in _parts(question):
        if not part.endswith(("?", "？", "؟")) and not _STARTS_A_QUESTION.match(part):
            if found:
                found[-1] += f" {part}"
            elif not part.endswith(":"):
                context.append(part)
        elif found and _only_adds(part):
            found[-1] += f" {part}"
        else:
            found.extend(split_at_and(part))
    if len(found) < 2:
        return [question] if question else []
    return [" ".join([*context, part]) for part in found]


def _parts(text: str) -> list[str]:
    """Cuts at line ends and question marks, but not inside quotation marks."""
    parts = []
    for line in text.splitlines():
        masked = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), line)
        cuts = [0, *(gap.end() for gap in _QUESTION_END.finditer(masked)), len(line)]
        for start, end in pairwise(cuts):
            part = line[start:end].strip()
            mark = _ITEM_MARK.match(part)
            parts.append(part[mark.end() :] if mark else part)
    return [part for part in parts if any(map(str.isalnum, part))]


def _only_adds(part: str) -> bool:
    """Guesses and clues after a question often end in a question mark too."""
    if _NO_NEW_QUESTION.match(part) and len(part.split()) < 6:
        return True
    asks = _STARTS_A_QUESTION.match(part) or _CONTINUES.match(part) or _ASKING_WORD.search(part)
    return not asks and (guess_language(part) == "en" or bool(_GUESSES.search(part)))


def split_at_and(question: str) -> list[str]:
    first, *others = _SECOND_QUESTION.split(question)
    # "When and where was it?" is one question, and so is "... who sang and who acted?"
    if not others or len(first.split()) < 3 or not _STARTS_A_QUESTION.match(first) or _RELATIVE.search(first):
        return [question]
    return [part[:1].upper() + part[1:].rstrip("?") + "?" for part in (first, *others)]


def _is_follow_up(question: str) -> bool:
    words = len(question.split())
    if (_CONTINUES.match(question) and words <= 12) or (_REFERS_BACK.search(question) and words <= 20):
        return True
    dangling = _DANGLING.match(question) if words <= 9 else None
    if not dangling:
        return False
    if dangling["it"]:
        return len(dangling["rest"].split()) <= 4 and not _EMPTY_IT.search(dangling["rest"])
    # In "Where did they film Jaws?", "they" is nobody in particular.
    return not re.search(r"(?i)\bthey \w+(?: \S+){2}|\bthey (?:film|shoot|speak) \w|[\"“:]", question)


def _is_recent(question: str) -> bool:
    years = [int(year) for year in _YEAR.findall(question)]
    this_year = date.today().year
    return bool(_RECENT.search(question)) or any(this_year - 1 <= year <= this_year + 2 for year in years)
