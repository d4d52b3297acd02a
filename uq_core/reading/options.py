"""Reads which option of a multiple-choice question a reply picks."""

import re

from uq_core.reading.answers import Answer
from uq_core.reading.choices import Choices, Option
from uq_core.reading.clauses import Clause
from uq_core.reading.markup import plain_text
from uq_core.reading.mentions import find_mentions, is_ruled_out
from uq_core.reading.vocabulary import lowered

_NAME = r"(?:[A-Za-zА-Еа-е]|\d{1,2}|[ivx]{2,4}|[IVX]{2,4})"
_OPTION_WORD = r"(?i:options?|choices?|letter|answer|alternative|number|statement|opci[oó]n|op[cç][aã]o|opzione|antwort|réponse|вариант|选项|選項|选)"
_LETTER = re.compile(
    rf"(?<![\w)])[(\[](?P<bracketed>{_NAME})[)\]]|{_OPTION_WORD} ?#?(?P<named>{_NAME})(?![A-Za-zа-я\d']|\.\d)"
    rf"|(?<![A-Za-zА-я\d'°(^/.-])(?P<bare>[A-ZА-Е]|[a-z](?=\)|\.?$))(?![A-Za-zА-я\d'^(+#/-]|\.[A-Za-z])"
)
_LEADING = re.compile(
    rf"[(\[\"']?(?P<name>{_NAME})(?:[)\]\"']|\.(?!\d|[A-Za-z]\.| [a-z]{{3}})|:|,(?! ?(?:and |or )?[A-Z]\b)| [-–—] |(?= ?$)|(?= ?\n)|(?= \())[.:]? ?"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_BY_PLACE = re.compile(rf"\b({'|'.join(_ORDINALS)}|last) (?:option|choice|one|answer)\b")
_APPROVES = re.compile(
    r"\b(?:correct|right|best|true|choose|pick|select|go with|richtig|correcta?|正确)\b|[✓✔✅]"
)
_AFTER_A_LETTER = re.compile(
    r" (?:is|was|seems|and|or|because|would|since|ist|est|es|fits|makes)\b|[^ ]|$| [(\"–—-]"
)
_LISTED = re.compile(r"[)\]]?(?:,|,? (?:and|or|&|und|et|y)|/) ?[(\[]?")


def leading_option(text: str, choices: Choices, language: str) -> Answer | None:
    """The option that a text is, or opens with."""
    options, line = choices.options, text.partition("\n")[0]
    whole = [option for option in options if _bare(option.text) == _bare(line)]
    leading = _LEADING.match(text)
    option = leading and _named(leading["name"], options)
    is_letter = (
        leading is not None and not leading["name"].isdigit() and not text[leading.end() :].strip(" .")
    )
    if len(whole) == 1 and not (option and is_letter):
        return picked(whole)
    if not leading or not option:
        return None
    rest = line[leading.end() :]
    lists_options = (
        len({match[1] for match in re.finditer(rf"(?m)^[-( ]{{0,3}}({_NAME})[.):] ", text)}) > 1 and rest
    )
    if (
        lists_options
        or _LISTED.match(line, leading.end("name"))
        and _LETTER.match(line, _LISTED.match(line, leading.end("name")).end())
    ):  # type: ignore[union-attr]
        return None
    if (
        is_ruled_out(line, 0, leading.end("name"), language)
        and _bare(option.text) not in _bare(rest)
        or re.search(r"(?i)\b(?:incorrect|wrong)\b", rest.partition(". ")[0][len(option.text) :])
    ):
        return None
    # Small chatbots get the letter wrong more often than the words.
    return (
        picked([other for other in options if _bare(other.text) == _bare(rest)][:1] or [option])
        if _bare(option.text) != _bare(rest)
        else picked([option])
    )


def option_in_clauses(clauses: tuple[Clause, ...], choices: Choices, language: str) -> Answer | None:
    """The option that the most telling clause speaks for."""
    ranked = []
    ruled_out: set[Option] = set()
    texts = [plain_text(option.text).text for option in choices.options]
    for order, clause in enumerate(clauses):
        text = clause.text
        by_text = [
            (choices.options[index], start, end) for index, start, end in find_mentions(text, texts, language)
        ]
        by_letter = [
            (option, start, end)
            for option, start, end in _letters(text, choices.options)
            if not any(left <= start and end <= right and right - left > 2 for _, left, right in by_text)
        ]
        mentions = sorted(by_letter + by_text, key=lambda mention: mention[1])
        denied = {option for option, start, end in mentions if is_ruled_out(text, start, end, language)}
        ruled_out |= denied
        kept = [mention for mention in by_letter if mention[0] not in denied] or [
            m for m in mentions if m[0] not in denied
        ]
        if not kept:
            continue
        chosen = [kept[0][0]]
        for (_, _, end), (option, start, _) in zip(kept, kept[1:], strict=False):
            if not _LISTED.fullmatch(text, end, start):
                break
            chosen.append(option)
        approved = bool(_APPROVES.search(lowered(text)))
        weight = (
            3 * approved
            + 3 * clause.concludes
            + bool(by_letter)
            - 3 * clause.is_aside
            - 0.5 * (len({m[0] for m in kept}) > 1)
        )
        ranked.append((weight, order if approved or clause.concludes else -order, chosen))
    if ranked:
        standing = [entry for entry in ranked if not set(entry[2]) <= ruled_out] or ranked
        weight, _, chosen = max(standing, key=lambda entry: entry[:2])
        # Going through the options and favouring none is no pick.
        rivals = {tuple(entry[2]) for entry in standing if entry[0] == weight}
        return picked(chosen) if weight >= 3 or len(rivals) < 3 else None
    left = [option for option in choices.options if option not in ruled_out]
    return picked(left) if len(left) == 1 and len(choices.options) > 2 else None


def picked(options: list[Option]) -> Answer:
    letters = sorted({option.letter for option in options})
    short = f"{options[0].letter}. {options[0].text}" if len(letters) == 1 else ", ".join(letters)
    return Answer("pick", short, pick=",".join(letters))


def _bare(text: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", " ".join(lowered(plain_text(text).text).strip(" .!\"'。").split()))


def _named(name: str, options: tuple[Option, ...]) -> Option | None:
    by_marker = [option for option in options if option.marker.lower() == name.lower()]
    return next(iter(by_marker or [option for option in options if option.letter == name.upper()]), None)


def _letters(text: str, options: tuple[Option, ...]) -> list[tuple[Option, int, int]]:
    found = []
    for match in _LETTER.finditer(text):
        group = match.lastgroup or ""
        name, before = match[group], text[: match.start()]
        # "A plant", "I think", "vitamin C" and "20 °C" name no option.
        is_word = (
            name in ("A", "I", "a")
            and not _AFTER_A_LETTER.match(text, match.end())
            and (name != "A" or not before.strip())
        )
        is_label = re.search(
            r"(?:\d|(?i:vitamin|type|group|class|grade|plan|point|hepatitis|figure|war)) $", before
        ) or text.startswith((" =", "="), match.end())
        option = _named(name, options)
        if option and not is_word and not (group == "bare" and is_label):
            found.append((option, *match.span(group)))
    for match in _BY_PLACE.finditer(lowered(text)):
        index = -1 if match[1] == "last" else _ORDINALS.index(match[1])
        if index < len(options):
            found.append((options[index], *match.span()))
    return found
