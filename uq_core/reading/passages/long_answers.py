"""Checks a long answer, sentence by sentence, against fresh replies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from uq_core.data.readings import Evidence, Sentence, SentenceStatus
from uq_core.data.transcript import Transcript
from uq_core.reading.language.key_words import key_words
from uq_core.reading.language.languages import guess_language
from uq_core.reading.language.markup import without_reasoning
from uq_core.reading.language.sentences import Piece, split_pieces
from uq_core.reading.language.words import Word, split_words
from uq_core.reading.passages.answer_length import is_long
from uq_core.reading.passages.claims import claim_in, read_statement
from uq_core.reading.passages.excerpts import NO_EXCERPT, Excerpt, find_excerpts
from uq_core.reading.passages.paste import clean_paste
from uq_core.reading.passages.stances import Stance, compare, with_entailment
from uq_core.reading.passages.support import Signals, signals_of, supports
from uq_core.reading.text_models import TextModels

__all__ = ["check_sentences", "identical_long_replies", "is_long", "read_sentences"]

_MAX_COMPARISONS = 600  # claims times replies; beyond it, fewer replies are read
_FEWEST_READ = 5
_NO_CLAIM_SUPPORT = 0.5
_BEARS_ON_IT = 0.25  # closeness from which an excerpt is worth showing
_LONG_REPLY = 20  # key words
_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class _Reply:
    index: int
    claims: tuple[str, ...]  # none in a decline
    keys: frozenset[str]
    subject: tuple[Word, ...]


def check_sentences(transcript: Transcript, models: TextModels | None) -> tuple[Sentence, ...]:
    """Each sentence of the transcript's answer, with what every usable reply says of it."""
    found = read_sentences(transcript, models)
    repeated = [sentence.status == "repeated" for sentence, signals in found if signals]
    ranked = iter(supports([signals for _, signals in found if signals], repeated))
    return tuple(
        replace(sentence, support=next(ranked)) if signals else sentence for sentence, signals in found
    )


def read_sentences(
    transcript: Transcript, models: TextModels | None
) -> list[tuple[Sentence, Signals | None]]:
    """The sentences before they are ranked, each with the signals that rank it."""
    if transcript.sentences is None:
        pieces = split_pieces(_shown(transcript.answer or ""))
    else:
        pieces = [Piece(text) for text in transcript.sentences]
    language = (
        guess_language(" ".join(piece.text for piece in pieces))
        or guess_language(transcript.question)
        or "en"
    )
    models = models if language == "en" else None  # both models know only English
    texts = [claim_in(piece.text, language) if piece.is_prose else None for piece in pieces]
    claims = list(dict.fromkeys(text for text in texts if text))
    replies = _replies(transcript, language, max(_FEWEST_READ, _MAX_COMPARISONS // max(1, len(claims))))
    checked = (
        _check(claims, replies, language, models) if claims and any(reply.claims for reply in replies) else {}
    )
    silence = tuple(Evidence(reply.index, "", "neither") for reply in replies)
    found: list[tuple[Sentence, Signals | None]] = []
    for piece, text in zip(pieces, texts, strict=True):
        if text is None:
            found.append((Sentence(piece.text, "not a claim", _NO_CLAIM_SUPPORT), None))
        else:
            evidence, signals = checked.get(text, (silence, None))
            found.append(
                (Sentence(piece.text, _status([each.stance for each in evidence]), 0.0, evidence), signals)
            )
    return found


def identical_long_replies(texts: Sequence[str]) -> bool:
    """Whether two long replies match word for word, or nearly. Fresh chats hardly ever do that."""
    phrases = []
    for text in map(_shown, texts):
        keys = key_words(text, guess_language(text) or "en")
        if len(keys) >= _LONG_REPLY:
            phrases.append(set(zip(keys, keys[1:], keys[2:], strict=False)))
    return any(
        len(one & other) >= _NEARLY_ALL * max(len(one), len(other)) for one, other in combinations(phrases, 2)
    )


def _shown(text: str) -> str:
    return clean_paste(without_reasoning(text))


def _replies(transcript: Transcript, language: str, limit: int) -> list[_Reply]:
    usable = [
        (index, text)
        for index, reply in enumerate(transcript.replies)
        if reply.ending == "complete" and (text := _shown(reply.text or ""))
    ]
    if len(usable) > limit:
        usable = [usable[step * len(usable) // limit] for step in range(limit)]
    replies = []
    for index, text in usable:
        claims = tuple(
            claim
            for piece in split_pieces(text)
            if piece.is_prose and (claim := claim_in(piece.text, language))
        )
        opening = read_statement(claims[0], language).names[:1] if claims else ()
        subject = (*split_words(transcript.question, language), *(word for name in opening for word in name))
        keys = frozenset(key for claim in claims for key in key_words(claim, language))
        replies.append(_Reply(index, claims, keys, subject))
    return replies


def _check(
    claims: Sequence[str], replies: Sequence[_Reply], language: str, models: TextModels | None
) -> dict[str, tuple[tuple[Evidence, ...], Signals]]:
    if models:  # one large batch is quicker than many small ones, and the models remember it
        models.embed([*claims, *(claim for reply in replies for claim in reply.claims)])
    by_reply = [
        find_excerpts(claims, reply.claims, language, models) if reply.claims else [NO_EXCERPT] * len(claims)
        for reply in replies
    ]
    return {
        claim: _check_claim(claim, excerpts, replies, language, models)
        for claim, excerpts in zip(claims, zip(*by_reply, strict=True), strict=True)
    }


def _check_claim(
    text: str,
    excerpts: Sequence[Excerpt],
    replies: Sequence[_Reply],
    language: str,
    models: TextModels | None,
) -> tuple[tuple[Evidence, ...], Signals]:
    claim = read_statement(text, language)
    compared = [
        compare(claim, excerpt, reply.subject, language)
        for excerpt, reply in zip(excerpts, replies, strict=True)
    ]
    stances = [comparison.stance for comparison in compared]
    if models:
        # Entailment is slow, so it reads only the excerpts that the words leave open.
        premises = list(dict.fromkeys(each.premise for each in compared if each.is_open))
        rows = models.entailment([(premise, text) for premise in premises])
        chances = dict(zip(premises, rows.tolist(), strict=True))
        stances = [
            with_entailment(each, chances[each.premise]) if each.is_open else each.stance for each in compared
        ]
    evidence = tuple(
        Evidence(reply.index, excerpt.text if excerpt.closeness >= _BEARS_ON_IT else "", stance)
        for reply, excerpt, stance in zip(replies, excerpts, stances, strict=True)
    )
    keys = [reply.keys for reply in replies]
    return evidence, signals_of(claim, keys, excerpts, stances)


def _status(stances: Sequence[Stance]) -> SentenceStatus:
    repeats, contradicts = stances.count("repeats"), stances.count("contradicts")
    if 2 * repeats > len(stances):
        return "repeated"
    if contradicts >= max(repeats, 1, math.ceil(len(stances) / 4)):
        return "contradicted"
    return "not mentioned"
