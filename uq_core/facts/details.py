"""Finds the details of a text that someone might act on or quote: values, names and citations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import dropwhile
from typing import Literal

from uq_core.answers.amounts.dates import Date
from uq_core.answers.amounts.finding import bare_values, find_values
from uq_core.answers.amounts.units import convert
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.language.asides import asides_in
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.answers import Item
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import Term, find_names, term_of
from uq_core.facts.works import is_listed, titles_in, year_of

_DAY_AND_YEAR = re.compile(r"(?P<day>.+?),?(?: de| of)? (?P<year>\d{4})")
_STARTS_ANEW = re.compile(r'(?:^|[:;.!?—–]|\s-|, ")[^\w]*\Z')
_UNIT_IN_A_HEADER = re.compile(r"\((?:in )?([^()]+)\): ?[~≈]?\Z")
_PLURAL_LABEL = re.compile(r"(?:^|; )([A-Za-z]+s): ?[~≈]?\Z")
_FEW_WORDS = re.compile(r"(?: *[^\W\d]+\b){1,3} *\.?")
_LINE_OF_CODE = re.compile(r"(?m)^[^\s#`][^`\n]{0,199}$")
_THE_FIRST = re.compile(r" I(?= |'s)")
_MOST_COMMANDS = 3
_MOST_STEPS = 20
_NUMBERED_LABEL = re.compile(r"\W*(?:[^\W\d]+ \d+|\d+[a-z]{2}):")  # "Step 2:" and "2nd:"
_LONGEST_TERM = 3  # words
_MOST_IN_PASSING = 100  # of a number in words; "five billion" is a figure, and "billions" is none


@dataclass(frozen=True, eq=False)
class Detail:
    kind: Literal["value", "name", "term", "citation"]  # a term is a few ordinary words
    item: Item
    row: int  # an index into Claims.passages
    passage: Passage
    heads_an_entry: bool = False  # of a list or table

    @cached_property
    def text(self) -> str:
        return self.passage.text[self.item.start : self.item.end].strip("`")

    @property
    def is_bold(self) -> bool:
        return any(start < self.item.end and self.item.start < end for start, end in self.passage.emphasis)

    @property
    def is_stressed(self) -> bool:
        return self.is_bold and not self.passage.opens_at(self.item.start)  # at the start it is a label

    @property
    def is_code_or_formula(self) -> bool:
        is_formula = isinstance(self.item, Value) and bool(self.item.formula)
        is_a_line = self.passage.kind == "code" and isinstance(self.item, Value) and bool(self.item.code)
        return is_formula or is_a_line or self.passage.text.startswith("`", self.item.start)

    @property
    def is_in_a_label(self) -> bool:
        """The bold words before a list item's colon, which each reply chooses in its own way."""
        return self.passage.kind == "item" and any(
            self.passage.opens_at(start)
            and self.item.end <= end
            and ":" in self.passage.text[end - 1 : end + 1]
            for start, end in self.passage.emphasis
        )

    @property
    def listed_under(self) -> str | None:
        """The list that it is an entry of: that of all the works, or a list of names."""
        if is_reference(self):
            return "works"
        is_whole = self.passage.kind == "item" and self.text == self.passage.text.strip(" .")
        return self.passage.lead if self.kind == "name" and (self.heads_an_entry or is_whole) else None

    @cached_property
    def alone(self) -> "Detail":
        """With just what shows its role: in a table, the row's subject; in a heading, what follows that."""
        text, item, cells, head = self.passage.text, self.item, self.passage.cells, self.passage.subject
        if self.kind == "name" and self.passage.sequel:
            return replace(self, passage=Passage(self.passage.with_its_sequel))
        if not (head and (own := self.passage.cell_at(item.start)) and own.start > head.start):
            return self
        subject, start = text[head.start : head.end], cells[cells.index(own) - 1].end
        shift = len(subject) - start - 1
        return replace(
            self,
            item=replace(item, start=item.start + shift, end=item.end + shift),
            passage=Passage(subject + text[start + 1 : max(own.end, item.end)], lead=self.passage.lead),
        )

    @property
    def wholes(self) -> list[Value]:
        """The values with their bounds and rates that it is part of, such as "up to 4 doses in 24 hours"."""
        values = find_values(self.passage.text, "en") if isinstance(self.item, Value) else ()
        return [value for value in values if value.start <= self.item.start < value.end]

    def with_its_bold_words(self) -> "Detail | None":
        """For a number with no unit, if a few bold words hold it and no other digit."""
        item, text = self.item, self.passage.text
        if not isinstance(item, Value) or item.unit or item.code or item.is_time:
            return None
        for start, end in self.passage.emphasis:
            rest = text[start : item.start] + text[item.end : end]
            if start <= item.start < item.end <= end and _FEW_WORDS.fullmatch(rest):
                return replace(self, item=replace(item, start=start, end=end - text.endswith(".", 0, end)))
        return None

    def day_and_year(self) -> tuple["Detail", ...]:
        """A date in two, as "21 September" and "2001". Anything else has no parts."""
        item = self.item
        parts = _DAY_AND_YEAR.fullmatch(self.passage.text, item.start, item.end)
        date = item.points[0] if isinstance(item, Value) and len(item.points) == 1 else None
        if not (parts and isinstance(date, Date)):
            return ()
        return tuple(
            replace(self, item=Value((point,), start=parts.start(part), end=parts.end(part)))
            for part, point in (("day", replace(date, year=None)), ("year", Date(date.year)))
        )

    def overlaps(self, other: "Detail") -> bool:
        return self.row == other.row and self.item.start < other.item.end and other.item.start < self.item.end

    @property
    def is_incidental(self) -> bool:
        """As in "two things" and "every day". Most such numbers are not worth listing."""
        if isinstance(self.item, Value) and self.item.is_implied:
            return not self.is_stressed
        if (number := self._bare_number) is None or not isinstance(self.item, Value):
            return False
        is_a_figure = self.is_bold or (number > _MOST_IN_PASSING and " " in self.text)
        return self.item.is_spelled and (not is_a_figure or self.item.is_ordinal)

    @property
    def is_no_claim(self) -> bool:
        """As in "one of them", a label's number, a row's rank, and "as of my last update in 2023"."""
        item, number, passage = self.item, self._bare_number, self.passage
        if not isinstance(item, Value):
            return False
        if passage.has_a_rank and item.start < passage.cells[0].end:
            return True
        if not item.unit and any(item.start < end <= item.end for _, end in asides_in(passage.text)):
            return True
        is_a_pronoun = number == 1 and self.is_incidental and not item.is_ordinal
        is_a_label = passage.kind == "heading" or _NUMBERED_LABEL.fullmatch(passage.text, 0, item.end + 1)
        return is_a_pronoun or bool(is_a_label and number is not None and number < _MOST_STEPS)

    @property
    def _bare_number(self) -> float | None:
        item = self.item
        first = item.points[0] if isinstance(item, Value) and item.points and not item.unit else None
        return first.value if isinstance(first, Quantity) else None


@lru_cache(maxsize=1024)
def details_of(claims: Claims, *, every_capital: bool = False) -> tuple[Detail, ...]:
    names = [_names(passage, claims.language) for passage in claims.passages]
    # A capital at the start of a sentence shows nothing, unless the word has one elsewhere too.
    sure = {key for row in names for name, is_sure in row if is_sure and name.start for key in name.keys}
    found: list[Detail] = []
    for row, passage in enumerate(claims.passages):
        titles = [Detail("citation", title, row, passage) for title in titles_in(passage, claims.language)]
        values = [*_commands(passage), *_values(passage, claims.language)]
        others = [Detail("value", value, row, passage) for value in values]
        others += [
            Detail("name", n, row, passage)
            for n, is_sure in names[row]
            if is_sure or every_capital or n.keys[0] in sure
        ]
        first = len(found)
        for detail in (*titles, *others):
            if not any(map(detail.overlaps, found[first:])):
                found.append(detail)
    return tuple(sorted(found, key=lambda detail: (detail.row, detail.item.start)))


def stressed_terms(claims: Claims) -> Iterator[Detail]:
    """A few bold words inside a sentence. At its start they are a label or a command."""
    for row, passage in enumerate(claims.passages):
        for start, end in passage.emphasis if passage.kind in ("paragraph", "item", "row") else ():
            words = [w for w in split_words(passage.text, claims.language) if start <= w.start < end]
            said = [word for word in words if not word.is_function]
            if said and not passage.opens_at(start) and len(words) <= _LONGEST_TERM:
                yield Detail("term", term_of(passage.text, words, claims.language), row, passage)


def is_reference(detail: Detail) -> bool:
    """Whether it is the title of an entry in a list of works."""
    return detail.kind == "citation" and is_listed(detail.item, detail.passage)


def entry_year(detail: Detail) -> re.Match[str] | None:
    """When a listed work came out."""
    return year_of(detail.item, detail.passage) if is_reference(detail) else None


def _values(passage: Passage, language: str) -> list[Value]:
    """Under "Height (m)", 8,611 is 8,611 m, and after "Calories", 590 is 590 calories."""
    text, head = passage.text, passage.subject
    values: list[Value] = []
    for value in bare_values(text, language):
        before = max(0, value.start - 40), value.start
        header, label = _UNIT_IN_A_HEADER.search(text, *before), _PLURAL_LABEL.search(text, *before)
        counted = label[1] if label else text[head.start : head.end] if head else ""
        if header and (read := _with_the_unit(value, text, header[1], language)):
            values = [earlier for earlier in values if earlier.end <= header.start()]  # as "(millions)" is
            value = read
        elif counted.endswith("s") and (read := _with_the_unit(value, text, counted.lower(), language)):
            value = read if read.unit and convert(1, read.unit, "hour") is None else value  # "Years: 1914–18"
        values.append(value)
    return values


def _with_the_unit(value: Value, text: str, unit: str, language: str) -> Value | None:
    whole = f"{text[value.start : value.end]} {unit}"
    read = () if value.unit or value.code else bare_values(whole, language)
    return next((replace(value, points=v.points) for v in read if (v.start, v.end) == (0, len(whole))), None)


def _commands(passage: Passage) -> Iterator[Value]:
    """Each line of a short code block. A program has too many ways to be written."""
    lines = [*_LINE_OF_CODE.finditer(passage.text)] if passage.kind == "code" else []
    for line in lines if 1 < len(lines) <= _MOST_COMMANDS else ():
        for value in bare_values(f"`{line[0]}`", "en")[:1]:
            yield replace(value, start=line.start(), end=line.end())


def _names(passage: Passage, language: str) -> list[tuple[Term, bool]]:
    """Each with whether its capitals show it to be a name."""
    if passage.kind in ("heading", "code"):
        return []
    found, text = [], passage.text
    for name in find_names(text, language):
        if lettered := _with_the_word_before(name, text, language):
            found.append((lettered, True))
            continue
        starts_anew = bool(_STARTS_ANEW.search(text[: name.start]))
        if len(name.text) == 1 or (starts_anew and text.startswith(":", name.end)):  # a label
            continue
        if starts_anew and language != "de" and (label := _in_bold_after_a_verb(name, passage, language)):
            found.append((label, True))
            continue
        is_bold = (
            (name.start, name.end) in passage.emphasis and passage.kind == "paragraph" and name.start > 0
        )
        is_in_capitals = len(name.keys) > 1 and all(map(str.istitle, name.text.split()))
        is_sure = not (starts_anew or language == "de") or is_bold or is_in_capitals
        found.append((_with_its_numeral(name, text, language), is_sure))
        if not is_sure and language != "de":  # "Usually the Nile floods" still holds a name
            after = text.find(" ", name.start, name.end)
            words = [word for word in split_words(text, language) if 0 < after < word.start < name.end]
            if rest := [*dropwhile(lambda word: not word.is_capital, words)]:
                found.append((_with_its_numeral(term_of(text, rest, language), text, language), True))
    return found


def _with_its_numeral(name: Term, text: str, language: str) -> Term:
    """In "World War I ended", the "I" is no pronoun. A chatbot would put a comma before one."""
    if not (numeral := _THE_FIRST.match(text, name.end)):
        return name
    words = [word for word in split_words(text, language) if name.start <= word.start < numeral.end()]
    return term_of(text, words, language)


def _in_bold_after_a_verb(name: Term, passage: Passage, language: str) -> Term | None:
    """In "Tap **Read receipts**", the first capital only opens the sentence. The bold words are the name."""
    words = [word for word in split_words(passage.text, language) if word.start > name.start]
    for start, end in passage.emphasis:
        if words and words[0].start == start < name.end:
            bold = [word for word in words if word.end <= end]
            rest = [word for word in words if word.end <= name.end]
            is_one_label = bold and _FEW_WORDS.fullmatch(passage.text, start, end)
            return replace(term_of(passage.text, bold if is_one_label else rest, language), is_name=True)
    return None


def _with_the_word_before(name: Term, text: str, language: str) -> Term | None:
    """One capital letter tells kinds apart, as in "vitamin C"."""
    words = [word for word in split_words(text, language) if name.start - 1 in (word.end, word.start - 1)]
    is_lettered = len(name.text) == 1 and len(words) == 2 and text[name.start - 1] == " "
    is_a_prefix = text.startswith("-", name.end)  # as in "took X-rays"
    is_a_kind = is_lettered and not is_a_prefix and words[0].text.isalpha() and not words[0].is_function
    return term_of(text, words, language) if is_a_kind else None
