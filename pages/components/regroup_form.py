"""Let the user merge groups, or move answers between them."""

import streamlit as st

from pages.components.method_form import languages_line
from pages.components.workspace import workspace
from uq_core.checks.assessing import transcript_of, with_regrouping
from uq_core.checks.regrouping import labels_by_text, merging, moving, unused_label
from uq_core.data.checks import Check
from uq_core.data.results import Scored
from uq_core.data.text import shorten

_NEW_GROUP, _DECLINED = -1, -2


def offer_regrouping(check: Check, result: Scored) -> None:
    transcript, reading = transcript_of(check), result.reading
    current = labels_by_text(transcript, reading)
    version = hash((check.id, *current.items()))  # choices are forgotten once the groups change
    with st.expander("Grouped wrongly? Merge or split the groups"):
        st.caption(f"The result is scored again and saved, with no new calls. {languages_line()}")
        labels = st.multiselect("Groups that are the same answer", reading.labels, key=f"merge {version}")
        if st.button("Merge", disabled=len(labels) < 2):
            _apply(check, merging(transcript, reading, labels))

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
            **dict(enumerate(reading.labels)),
            _DECLINED: "(declined)",
        }
        target = st.selectbox("Move them to", names, format_func=names.__getitem__, key=f"target {version}")
        if st.button("Move", disabled=not picked):
            chosen = [texts[index] for index in picked]
            special = {_NEW_GROUP: unused_label(reading, chosen[0]), _DECLINED: None}
            _apply(check, moving(transcript, reading, chosen, special.get(target, names[target])))
        if check.regrouping and st.button("Undo my changes"):
            _apply(check, {})


def _apply(check: Check, regrouping: dict[str, str | None]) -> None:
    checks = workspace().checks
    with st.spinner("Scoring again…"):
        checks.save(with_regrouping(check, regrouping, checks.downloaded_models()))
    st.rerun()
