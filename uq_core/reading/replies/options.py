"""Reads which option of a multiple-choice question a reply picks."""

import re
from itertools import pairwise
from typing import NamedTuple

from uq_core.reading.asked.choices import Option
from uq_core.reading.language.markup import plain_text
from uq_core.reading.language.vocabulary import lowered
from uq_core.reading.language.words import split_words
from uq_core.reading.replies.answers import Answer
from uq_core.reading.replies.clauses import Clause
from uq_core.reading.replies.grammar import is_negation
from uq_core.reading.replies.mentions import REJECTS, find_mentions, is_ruled_out
from uq_core.reading.replies.phrases import Context

_NAME = r"(?:[A-Za-zА-Еа-е]|\d{1,2}|[ivx]{2,4}|[IVX]{2,4})"
_OPTION_WORD = (
    r"(?:\b(?i:options?|choices?|letter|answer|alternative|opci[oó]n|op[cç][aã]o|opzione|antwort|réponse"
    r"|вариант) "
    r"|选项|選項|选)"
)
_LETTER = re.compile(
    rf"(?<![A-Za-z\d)])[(\[](?P<bracketed>{_NAME})[)\]]"
    rf"|{_OPTION_WORD}#?(?P<named>{_NAME})(?![A-Za-zа-я\d']|\.\d)"
    r"|(?<![A-Za-zА-я\d'°(^/.-])(?P<bare>[A-ZА-Е]|[a-z](?=\)|\.?$))(?![A-Za-zА-я\d'^(+#/-]|\.[A-Za-z])"
)
_LEADING = re.compile(
    rf"[(\[\"']?(?P<name>{_NAME})(?:[)\]\"':]|\.(?!\d|[A-Za-z]\.)|,(?!\d)| [-–—] |(?= ?$| ?\n| \())[.:]? ?"
)
_OPTION_LINE = re.compile(rf"(?m)^[-( ]{{0,3}}({_NAME})[.):] ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_BY_PLACE = re.compile(rf"\b({'|'.join(_ORDINALS)}|last) (?:option|choice|one|answer)\b")
_APPROVES = re.compile(
    r"\b(?:correct|right|best|better|choose|pick|select|go with|richtig|correcta|correcte)\b|正确|[✓✔✅]"
)
_AFTER_A_LETTER = re.compile(
    r" (?:is|was|seems|and|or|because|would|since|ist|est|es|fits|makes)\b|[^ ]|$| [(\"–—-]"
)
_LABELS_A_THING = re.compile(r"(?:\d|(?i:vitamin|type|group|class|grade|plan|point|hepatitis|figure|war)) \Z")
_LISTED = re.compile(r"[)\]]?(?:,|,? (?:and|or|&|und|et|y)|/) ?[(\[]?")


class _Mention(NamedTuple):
    option: Option
    start: int
    end: int
    is_letter: bool


def leading_option(text: str, options: tuple[Option, ...]) -> Answer | None:
    """The option that a text is, or opens with."""
    line = text.partition("\n")[0]
    leading = _LEADING.match(text)
    option = _named(leading["name"], options) if leading else None
    rest = line[leading.end() :] if leading else line
    is_lone_letter = leading and option and not leading["name"].isdigit() and not rest.strip(" .")
    if not is_lone_letter and (whole := _spelled_out(line, options)):
        return _picked([whole])
    if not leading or not option:
        return None
    goes_through_them = rest and len(set(_OPTION_LINE.findall(text))) > 1
    joint = _LISTED.match(line, leading.end("name"))
    names_more = joint and re.match(r"(?:and |or )?[A-Z]\b(?!')(?! [a-z])", line[joint.end() :])
    argues_on = re.match(r"(?:is|was|would|can't|cannot) ", rest) and _LETTER.search(rest)
    comment = lowered(rest.partition(". ")[0]).replace(lowered(option.text), "")
    if goes_through_them or names_more or argues_on or (REJECTS.search(comment) and not _LETTER.search(rest)):
        return None
    # Small chatbots get the letter wrong more often than the words.
    return _picked([option if _bare(rest) == _bare(option.text) else _spelled_out(rest, options) or option])


def option_in_clauses(
    clauses: tuple[Clause, ...], options: tuple[Option, ...], context: Context
) -> Answer | None:
    """The option that the most telling clause speaks for."""
    return _favoured(clauses, options, context, partly=False) or _favoured(
        clauses[:1], options, context, partly=True
    )


def _favoured(
    clauses: tuple[Clause, ...], options: tuple[Option, ...], context: Context, partly: bool
) -> Answer | None:
    question, language = context.question, context.language
    asked = {word.stem for word in question.words if not word.is_function}
    asks_for_exception = "except" in question.asking.lower() or any(
        is_negation(word, question.asking.lower(), language)
        for word in split_words(question.asking.lower(), language)
    )
    ranked: list[tuple[float, int, list[Option]]] = []
    ruled_out: set[Option] = set()
    for order, clause in enumerate(clauses):
        text, low = clause.text, lowered(clause.text)
        mentions = _mentions(text, options, context, partly)
        overlap = len(asked & {word.stem for word in split_words(text, language)}) / max(len(asked), 1)
        # To "which is not a mammal?", "a shark is not a mammal" is an answer.
        is_turned = (
            asks_for_exception and overlap > 0 and not _APPROVES.search(low) and not REJECTS.search(low)
        )
        denied = {
            one.option for one in mentions if is_ruled_out(text, one.start, one.end, language) != is_turned
        }
        if (
            _OPTION_LINE.match(text)
            and mentions
            and REJECTS.search(low.replace(lowered(mentions[0].option.text), ""))
        ):
            denied = {one.option for one in mentions}
        ruled_out |= denied
        kept = [one for one in mentions if one.option not in denied]
        kept = [one for one in kept if one.is_letter] or kept
        kept = [one for one in kept if one.is_letter or one.start > text.rfind("=")] or kept  # a sum's result
        if not kept:
            continue
        run = next(
            (at for at, (a, b) in enumerate(pairwise(kept)) if not _LISTED.fullmatch(text, a.end, b.start)),
            len(kept),
        )
        settles = bool(_APPROVES.search(low)) + clause.concludes
        weight = 3 * settles - 3 * clause.is_aside + kept[0].is_letter + overlap
        ranked.append((weight, order if settles else -order, [one.option for one in kept[: run + 1]]))
    standing = [entry for entry in ranked if entry[0] >= 3 or not set(entry[2]) <= ruled_out]
    if not standing:
        left = [option for option in options if option not in ruled_out]
        return _picked(left) if len(left) == 1 and ruled_out else None
    weight, _, chosen = max(standing, key=lambda entry: entry[:2])
    # Going through the options and favouring none is no pick.
    rivals = {tuple(entry[2]) for entry in standing if entry[0] == weight}
    return _picked(chosen) if weight >= 3 or len(rivals) < 3 else None


def _picked(options: list[Option]) -> Answer:
    letters = sorted({option.letter for option in options})
    short = f"{options[0].letter}. {options[0].text}" if len(letters) == 1 else ", ".join(letters)
    return Answer("pick", short, pick=",".join(letters))


def _bare(text: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", " ".join(lowered(plain_text(text).text).strip(" .!\"'。").split()))


def _spelled_out(text: str, options: tuple[Option, ...]) -> Option | None:
    exact = [option for option in options if option.text.strip(" .") == text.strip(" .")]
    bare = _bare(text)
    alike = exact or [option for option in options if _bare(option.text) == bare]
    return alike[0] if len(alike) == 1 else None


def _named(name: str, options: tuple[Option, ...]) -> Option | None:
    by_marker = [option for option in options if option.marker.lower() == name.lower()]
    return next(iter(by_marker or [option for option in options if option.letter == name.upper()]), None)


def _mentions(text: str, options: tuple[Option, ...], context: Context, partly: bool) -> list[_Mention]:
    texts = [plain_text(option.text).text for option in options]
    by_text = [
        _Mention(options[index], start, end, is_letter=False)
        for index, start, end in find_mentions(text, texts, context.language)
    ]
    if partly:
        return _paraphrased(text, texts, options, context)
    by_letter = [
        letter
        for letter in _letters(text, options)
        if not any(one.start <= letter.start < one.end and one.end - one.start > 2 for one in by_text)
    ]
    return sorted(by_letter + by_text, key=lambda mention: mention.start)


def _paraphrased(
    text: str, texts: list[str], options: tuple[Option, ...], context: Context
) -> list[_Mention]:
    """The option that the clause's new words nearly all come from, if there is only one."""
    new = [
        word
        for word in split_words(text, context.language)
        if not word.is_function and not context.echo.has(word)
    ]
    stems = [{word.stem for word in split_words(option, context.language)} for option in texts]
    shares = [sum(word.stem in own for word in new) / max(len(new), 1) for own in stems]
    best = max(shares)
    if best < 0.6 or shares.count(best) > 1:
        return []
    index = shares.index(best)
    denials = [
        any(is_negation(word, said, context.language) for word in split_words(said, context.language))
        for said in (text, texts[index])
    ]
    return [_Mention(options[index], 0, len(text), is_letter=False)] if denials[0] == denials[1] else []


def _letters(text: str, options: tuple[Option, ...]) -> list[_Mention]:
    found = []
    for match in _LETTER.finditer(text):
        group = match.lastgroup or ""
        name, before = match[group], text[: match.start()]
        # "A plant", "I think", "vitamin C" and "20 °C" name no option.
        could_be_word = name in ("I", "a") or (name == "A" and (not before.strip() or before.endswith(": ")))
        is_word = could_be_word and group != "bracketed" and not _AFTER_A_LETTER.match(text, match.end())
        is_label = _LABELS_A_THING.search(before[-12:]) or text.startswith((" =", "="), match.end())
        is_pronoun = name == "I" and text.startswith((" was", " would"), match.end())
        if (option := _named(name, options)) and not (
            is_word or is_pronoun or (group == "bare" and is_label)
        ):
            found.append(_Mention(option, *match.span(group), is_letter=True))
    for match in _BY_PLACE.finditer(lowered(text)):
        index = -1 if match[1] == "last" else _ORDINALS.index(match[1])
        if index < len(options):
            found.append(_Mention(options[index], *match.span(), is_letter=True))
    return found
