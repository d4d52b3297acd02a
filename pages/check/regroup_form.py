"""Let the user merge groups, or move answers between them."""

import re
from dataclasses import replace

import streamlit as st

from pages.check.actions import score_again
from pages.common.layout import text
from pages.common.method_form import languages_line
from uq_core.data.checks import Check
from uq_core.data.results import Scored
from uq_core.data.text import shorten, storable
from uq_core.reports.checks import counted
from uq_core.work.editing import regrouping, transcript_of

_NEW_GROUP, _DECLINED = -1, -2
_NO_ANSWER = "(declined)"
_MOST_UNREAD_SHOWN = 10


def offer_regrouping(check: Check, result: Scored) -> None:
    transcript, reading = transcript_of(check), result.reading
    current = regrouping.labels_by_text(transcript, reading)
    version = hash((check.id, *current.items()))  # choices are forgotten once the groups change
    with st.expander("Grouped wrongly? Merge or split the groups"):
        st.caption(f"The result is scored again and saved, with no new calls. {languages_line()}")
        labels = st.multiselect("Groups that are the same answer", reading.labels, key=f"merge {version}")
        if st.button("Merge", disabled=len(labels) < 2):
            _apply(check, regrouping.merging(transcript, reading, labels))

        texts = list(current)
        picked = st.multiselect(
            "Answers that are in the wrong group",
            range(len(texts)),
            format_func=lambda i: (
                f"{i + 1}. {'(yours) ' * (texts[i] == transcript.answer)}{shorten(texts[i], 150)}"
            ),
            key=f"split {version}",
        )
        names = {
            _NEW_GROUP: "(a group of their own)",
            **dict(enumerate(regrouping.answers_given(reading))),
            _DECLINED: _NO_ANSWER,
        }
        target = st.selectbox("Move them to", names, format_func=names.__getitem__, key=f"target {version}")
        if st.button("Move", disabled=not picked):
            chosen = [texts[index] for index in picked]
            special = {_NEW_GROUP: regrouping.unused_label(reading, chosen[0]), _DECLINED: None}
            _apply(check, regrouping.moving(transcript, reading, chosen, special.get(target, names[target])))
        if check.regrouping and st.button("Undo my changes"):
            _apply(check, {})


def offer_reading_by_hand(check: Check, result: Scored) -> None:
    transcript, reading = transcript_of(check), result.reading
    if not (unread := regrouping.unread_texts(transcript, reading)):
        return
    with st.expander(
        f"{len(unread)} could not be read. Say what each answered", expanded=result.confidence is None
    ):
        for reply in unread[:_MOST_UNREAD_SHOWN]:
            text(f"{'Your answer: ' * (reply == transcript.answer)}{shorten(reply, 600)}", quiet=True)
            _ask_what_it_answered(check, result, reply, "unread")


def offer_correcting_one(check: Check, result: Scored, reply: str, name: str) -> None:
    """Show how one text was read, with a way to say otherwise."""
    if not (read := regrouping.read_as(transcript_of(check), result.reading, reply)):
        return
    label = (read.short if read.group is None else result.reading.labels[read.group]).removesuffix(".")
    how = {"answer": f"was read as “{shorten(label, 80)}”", "declined": "was read as giving no answer"}
    if re.sub(r"\D", "", read.short) not in re.sub(r"\D", "", label):  # rounded, or in another unit
        how["answer"] = f"was read as “{shorten(read.short, 60)}”, and counted with “{shorten(label, 60)}”"
    stands_alone = read.kind == "answer" and read.group is None
    if check.plan.long and not stands_alone:  # then the label may be a sentence of another reply
        how |= {"answer": f"was grouped with “{shorten(label, 80)}”", "unread": "is compared by its facts"}
        if (own := result.reading.answer) and own.group == read.group:
            whose = counted(result.agreeing, "repeat") if reply == check.plan.answer else "yours"
            how["answer"] = f"was read as making the same main point as {whose}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text(f"{name} {how.get(read.kind, 'has no one answer that could be read')}.", quiet=True)
        with st.popover("Correct it", key=f"correct {hash((check.id, name, reply, label))}", type="tertiary"):
            _ask_what_it_answered(check, result, reply, name)


def _ask_what_it_answered(check: Check, result: Scored, reply: str, place: str) -> None:
    said = st.selectbox(
        "It answered",
        (*regrouping.answers_given(result.reading), _NO_ANSWER),
        index=None,
        accept_new_options=True,
        placeholder="Pick an answer, or type it",
        key=f"{place} {hash((check.id, reply, *check.regrouping.items()))}",
    )
    if said:
        typed = regrouping.label_for(check.plan.question, result.reading, storable(said))
        label = None if said == _NO_ANSWER else typed
        _apply(
            check,
            {**check.regrouping, **regrouping.moving(transcript_of(check), result.reading, [reply], label)},
        )


def _apply(check: Check, groups: dict[str, str | None]) -> None:
    score_again(check, lambda latest: replace(latest, regrouping=groups))
