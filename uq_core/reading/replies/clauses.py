"""Cuts a reply into clauses, and sets aside those that decline to answer or are only manners."""

import re
from dataclasses import dataclass

from uq_core.reading.language.markup import PlainText
from uq_core.reading.language.sentences import split_pieces
from uq_core.reading.language.vocabulary import lowered, pattern

_FIRST_SENTENCES, _LAST_SENTENCES = 8, 4
_LONGEST_SENTENCE = 600
_BREAK = re.compile(
    r"; ?|,? (?=(?:but|however|although|though|whereas|while|because|since(?! \d)|aber|sondern|weil"
    r"|mais(?= (?:je|il|c'|le|la|pas))"
    r"|pero|sino|porque|ma|bensì|mas|maar|но)\b)|, (?=(?:so|therefore|thus|yet|which|as(?! of| well)"
    r"|making|meaning"
    r"|(?:and )?(?:it|they|he|she|I|there)(?:'s|'re|'m| is| are| was| were)|а)\b)|(?<=ではなく)|(?=而是|但是)"
    r"|(?<=ませんが)"
    r"| ?— ?| [-–] (?=[^\W\d]{2})|\.\.\. ?"
)
_SUBORDINATE = re.compile(
    r"(?:although|though|whereas|while|because|since|which|as(?! of| far)|if|unless|despite|unlike|making"
    r"|weil|porque)\b"
)
_MISTAKEN = re.compile(
    r"\b(?:(?:many|some|most|people)(?: people)? (?:might |may |often |mistakenly |wrongly )?(?:think"
    r"|believe|assume|guess|say)"
    r"|(?:often|commonly|sometimes) (?:mistaken|confused|assumed|thought)|misconception"
    r"|you might (?:think|expect)"
    r"|(?:at first|initially),? i thought|used to be|formerly|previously|is tempting)\b"
)
_CONCLUDES = re.compile(
    r"(?:so|therefore|thus|hence|in (?:conclusion|short|summary|total)|that (?:means|makes|gives|leaves)"
    r"|this (?:means|makes|gives|leaves)|bottom line|tl;?dr|result|total|also(?= ist| sind)|daher|somit"
    r"|donc|por lo tanto|quindi|portanto|dus)\b|所以|因此|したがって"
)
_CORRECTS = re.compile(
    r"(?:(?:no|oh|hmm|but),? )?(?:wait|actually,|correction|on second thought|i mean|i meant|scratch that)"
)
_LABEL = r"(?:answer|antwort|réponse|respuesta|risposta|resposta|antwoord|ответ|答案|答え|正解|정답)"
_STATES_ANSWER = re.compile(
    rf"(?i)(?:(?P<final>final )"
    rf"|(?<!wrong )(?<!common )(?<!tempting )(?<!incorrect )(?<!long )(?<!an ))(?<![a-z]){_LABEL}"
    r"(?: to (?:the|your|this) question| finale?| correcte| correcta| corretta| correta)?"
    r"(?:\"? ?[:=]| [-–—] | (?:is|would be|should be|must be|lautet|ist|est|es|è|é)\b(?! not| no longer"
    r"|n't):?|[是为は]:?)\s{0,4}"
)
_ITEM = re.compile(r" {0,3}(?:[-+•◦]|\d{1,2}[.)]) (.+)")
_OPTION_LINE = re.compile(r"(?m)^[-( ]{0,3}([A-J])[.):] ")
_QUOTED = re.compile(r'"[^"\n]{1,80}"')
_GUESS_FOLLOWS = re.compile(r", |: | \(")


@dataclass(frozen=True)
class Clause:
    text: str
    sentence: int
    is_aside: bool = False  # a reason, a concession, a heading or what others believe
    concludes: bool = False
    is_hedged: bool = False


@dataclass(frozen=True)
class Clauses:
    claims: tuple[Clause, ...]
    declines: bool
    is_hedged: bool


def stated_answer(plain: PlainText) -> str | None:
    """What follows the last "Answer:" or "the answer is", or stands in the last box."""
    if plain.boxed:
        return plain.boxed
    labels = list(_STATES_ANSWER.finditer(plain.text))
    for label in reversed([label for label in labels if label["final"]] or labels):
        before = re.split(r"[.!?\n]|\bbut\b", lowered(plain.text[max(0, label.start() - 80) : label.end()]))
        rest = plain.text[label.end() :].strip()
        doubted = pattern("declines").search(before[-1]) or _MISTAKEN.search(before[-1])
        if (
            any(map(str.isalnum, rest))
            and not doubted
            and not pattern("declines").search(lowered(label[0] + rest[:12]))
        ):
            return rest
    return None


def split_clauses(text: str) -> Clauses:
    # A list marker is no part of a sentence, but an option's letter is, and one may also end a sentence.
    text = _lists_in_line(text)
    if len(_OPTION_LINE.findall(text)) > 1:
        text = _OPTION_LINE.sub(r"\1) ", text)
    pieces = split_pieces(
        re.sub(r"(?<=[a-z] [A-J]\.) (?=(?:Not|It|The|So|But|This|That|Wait|Option)\b)", "\n", text)
    )
    if len(pieces) > _FIRST_SENTENCES + _LAST_SENTENCES:
        pieces = pieces[:_FIRST_SENTENCES] + pieces[-_LAST_SENTENCES:]
    claims: list[Clause] = []
    declines = is_hedged = False
    for number, piece in enumerate(pieces):
        for part in _parts(piece.text[:_LONGEST_SENTENCE]):
            low = lowered(_without_titles(part))
            is_hedged = is_hedged or bool(pattern("hedges").search(low))
            if decline := pattern("declines").search(low):
                declines = True
                part = _beside_decline(part, low, decline)
                low = lowered(part)
            if not part or pattern("asides").search(low):
                continue
            if _CORRECTS.match(low) and claims:
                claims = [Clause(claim.text, claim.sentence, is_aside=True) for claim in claims]
            is_aside = (
                bool(_SUBORDINATE.match(low) or _MISTAKEN.search(low))
                or not piece.is_prose
                or part.endswith("?")
            )
            claims.append(
                Clause(
                    part, number, is_aside, bool(_CONCLUDES.match(low)), bool(pattern("hedges").search(low))
                )
            )
    return Clauses(tuple(claims), declines, is_hedged or declines)


def _parts(sentence: str) -> list[str]:
    if re.match(r"[A-J]\) ", sentence):  # an option with its verdict
        return [sentence]
    # Breaks inside quotes and brackets are hidden; the stand-ins keep every position.
    masked = re.sub(r'"[^"]{1,120}"|\([^()]{1,120}\)', lambda match: "_" * len(match[0]), sentence)
    cuts = [(match.start(), match.end()) for match in _BREAK.finditer(masked)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(sentence)]
    parts = []
    for start, end in zip(starts, ends, strict=True):
        low = lowered(masked[start:end])
        # "While Sydney is larger, Canberra is the capital."
        if (_SUBORDINATE.match(low) or low.startswith(("sorry", "i'm sorry"))) and (
            comma := re.search(r", (?!\d{4})", low)
        ):
            parts.append(sentence[start : start + comma.start()])
            start += comma.end()
        parts.append(sentence[start:end])
    return [part.strip() for part in parts if any(map(str.isalnum, part))]


def _without_titles(text: str) -> str:
    """Blanks out titles, since "I Don't Know" and "Sorry" are also songs."""
    text = _QUOTED.sub(lambda match: "_" * len(match[0]), text)
    if text.isupper():
        return text
    return re.sub(r"(?:[A-Z][a-z']{0,12} ){2,6}[A-Z][a-z]{1,12}", lambda match: "_" * len(match[0]), text)


def _beside_decline(text: str, low: str, decline: re.Match[str]) -> str:
    """What a declining clause still says: "Not sure, maybe Oslo", "Oslo (I can't be certain)"."""
    cuts = list(_GUESS_FOLLOWS.finditer(low))
    for cut in cuts:
        rest = low[cut.end() :]
        if cut.start() >= decline.end() and not pattern("declines").search(rest):
            is_preamble = decline[0].startswith("as an ai") or re.search(
                r"sure|certain|sicher|sur|segur", decline[0]
            )
            if is_preamble or pattern("hedges").search(rest):
                return text[cut.end() :]
    before = [cut.start() for cut in cuts if cut.end() == decline.start()]
    if before and (pattern("hedges").search(low[: before[0]]) or low[before[0] :].startswith(" (")):
        return text[: before[0]]
    return ""


def _lists_in_line(text: str) -> str:
    """Turns a bulleted list of short items into one sentence with its lead-in."""
    if re.fullmatch(r"(?:[^\W\d]{2,20}(?: [^\W\d]{2,20})?(?:; | ?/ ?)){2,20}[^\W\d]{2,20}\.?", text):
        text = re.sub(r"; | ?/ ?", "\n", text.rstrip("."))
    lines = [line for line in text.split("\n") if line.strip()]
    first = next((index for index, line in enumerate(lines) if _ITEM.fullmatch(line)), len(lines))
    if (
        first == len(lines)
        and 2 <= len(lines) <= 20
        and all(re.fullmatch(r"[^\s.:!?]{1,20}(?: [^\s.:!?]{1,20})?", line.strip()) for line in lines)
    ):
        return ", ".join(lines[:-1]) + f" & {lines[-1]}"
    heads, end = [], first
    while end < len(lines) and ((item := _ITEM.fullmatch(lines[end])) or lines[end].startswith("  ")):
        if item and not lines[end].startswith("  "):
            heads.append(re.split(r": | ?[–—] | - |:$", item[1])[0].strip(" .,;"))
        end += 1
    lead = lines[first - 1].strip() if first else ":"
    are_items = all(
        len(head.partition("(")[0].split()) <= 5 and not re.search(r"(?i)=|^step\b", head) for head in heads
    )
    if len(heads) < 2 or "?" in lead or not are_items or not lead.endswith(":"):
        return text
    listing = f"{lead if first else ''} {', '.join(heads[:-1])} & {heads[-1]}.".strip()
    return "\n".join([*lines[: max(0, first - 1)], listing, *lines[end:]])
