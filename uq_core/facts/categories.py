"""Finds an entry in the wrong list, such as grapes among the fruits that a dog may eat.

The replies have such an entry too, but in other company. The model reads only what they keep apart.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.asserting import as_sentence, contradict_each_other
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.answers.text_models import TextModels
from uq_core.facts.clauses import clauses_in
from uq_core.facts.details import Detail
from uq_core.facts.lists import LONGEST_LIST, Place, places_by_words
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.running_lists import running_list
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against, if_enough

_HEAD = re.compile(r"\W*(.+?)(?=[:,.;] | ?[–—]| - | \(|\.?$)")
_LABELLED = re.compile(r"([^:,]{1,60}:) (?=[^:,]+, )")  # "Allies: Britain, France and Russia"
_BETWEEN = re.compile(r"\([^()]*\)|,? (?:and|or) |, ")
_LONGEST_ENTRY = 4  # words
_MOST_READ = 4  # entries

Labels = dict[Detail, str]  # each entry, with the words that lead into its list
Groups = dict[Hashable, list[Detail]]


def misplaced_entries(answer: Text, replies: Mapping[int, Text], question: Asked) -> Iterator[Finding]:
    """Those that most replies keep apart from the rest of their list, in words that contradict it."""
    labels, sample = _labels(answer.claims), sample_of(replies)
    if not (models := answer.readers) or not 0 < len(labels) <= 2 * LONGEST_LIST:
        return
    apart: dict[Detail, dict[int, str]] = defaultdict(dict)
    for index, reply in sample.items():
        places = places_by_words([*labels], reply.claims)
        for entry in _kept_apart(places, labels, reply):
            apart[entry][index] = _said(places[entry], reply.claims)
    needed = max(FEWEST, len(sample) // 2 + 1)
    for entry in [each for each in labels if len(apart[each]) >= needed][:_MOST_READ]:
        claim = f"{question.prompt} {labels[entry]} {entry.text}."
        if against := if_enough(needed, apart[entry], partial(_contradicts, claim, question, models)):
            yield entry, evidence_against(against, replies)


def _contradicts(claim: str, question: Asked, models: TextModels, said: str) -> bool:
    return contradict_each_other(claim, f"{question.prompt} {said}", models)


def _labels(claims: Claims) -> Labels:
    """Under a lead-in, in a column, or in a sentence. Numbered days and stages can be filled in many ways."""
    found: Labels = {}
    for row, passage in enumerate(claims.passages):
        for label, start, end in _stretches(passage):
            head = _HEAD.match(passage.text, start, end)
            words = [w for w in split_words(passage.text, "en") if head and start <= w.start < head.end()]
            if len(words) <= _LONGEST_ENTRY and not all(word.is_function for word in words):
                term = term_of(passage.text, words, "en")
                found[Detail("term", term, row, passage, heads_an_entry=True)] = label
    run = running_list(claims)
    if run and all(each.row != run[0].row for each in found):
        found |= dict.fromkeys(run, run[0].passage.text[: run[0].item.start].strip())
    return {entry: label for entry, label in found.items() if not any(map(str.isdigit, label + entry.text))}


def _stretches(passage: Passage) -> Sequence[tuple[str, int, int]]:
    text = passage.text
    if passage.cells:  # in a wider table, a row is one record
        return [(f"{header}:", start, end) for header, start, end in passage.cells if len(passage.cells) <= 2]
    if passage.kind in ("paragraph", "item") and (label := _LABELLED.match(text)):
        between = (edge for each in _BETWEEN.finditer(text, label.end()) for edge in each.span())
        edges = [label.end(), *between, len(text)]
        return [(label[1], start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    is_a_head = passage.kind == "item" and not (passage.start or text.endswith(":"))
    return [(_leading(passage), 0, len(text))] * is_a_head


def _leading(passage: Passage) -> str:
    return passage.lead and f"{passage.lead.rstrip(':')}:"


def _said(place: Place, reply: Claims) -> str:
    passage = reply.passages[place.row]
    return as_sentence(f"{_leading(passage)} {passage.text}".strip())


def _kept_apart(places: Mapping[Detail, Place], labels: Labels, reply: Text) -> Iterator[Detail]:
    """Entries that stand alone, and not also in the group in which this reply has most of their list."""
    groups: dict[str, Groups] = defaultdict(lambda: defaultdict(list))
    for entry, place in places.items():
        groups[labels[entry]][_group(place, reply.claims.passages[place.row])].append(entry)
    for its in groups.values():
        most = max(its.values(), key=len)
        for entry, *company in its.values() if len(most) >= FEWEST else ():
            is_there = any(
                mention.row == places[each].row != places[entry].row
                for mention in mentions_of(entry, reply.claims)
                for each in most
            )
            if not (company or is_there):
                yield entry


def _group(place: Place, passage: Passage) -> Hashable:
    """Its list, its column, the rows that have the same beside them, or else its clause."""
    text = passage.text
    if cell := passage.cell_at(place.start):
        beside = [text[each.start : each.end] for each in passage.cells[1:2] if each != cell]
        is_a_verdict = beside and len(beside[0].split()) == 1 and cell == passage.cells[0]
        return passage.lead, cell.header, *(beside if is_a_verdict else ())
    if passage.kind == "item" and passage.lead and not _LABELLED.match(text):
        return passage.lead
    return place.row, sum(start <= place.start for start, _ in clauses_in(text))
