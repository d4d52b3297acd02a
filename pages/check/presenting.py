"""The recordings on a projector, one answer at a time."""

from pathlib import Path

import streamlit as st

from pages.common.examples import EXAMPLES
from pages.common.layout import PAGES
from pages.common.recordings import recorded_check
from uq_core.reports.checks import render

_HERE = Path(__file__).parent
_DECK = st.components.v2.component(
    "slides",
    html="""
        <div class="aa aa-deck"><div class="aa-slides" aria-live="polite" tabindex="0"></div>
        <nav aria-label="Slides"><button class="aa-button" data-action="back">Back (←)</button>
        <button class="aa-button" data-action="next">Next (→)</button>
        <button class="aa-button" data-action="guess">Skip to the guess (End)</button>
        <button class="aa-button" data-action="leave">Leave (Esc)</button></nav></div>""",
    css=(_HERE / "slides.css").read_text(encoding="utf-8"),
    js=(_HERE / "slides.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def present(name: str) -> None:
    """After its last slide comes the next recording."""
    recorded, names = recorded_check(name), [*EXAMPLES, "leave"]
    slides = render("slides", recorded.check, point=f"{EXAMPLES[name].lesson} {recorded.fact}")
    data = {"slides": slides, "next": names[names.index(name) + 1]}
    if wanted := _DECK(data=data, key=f"slides {name}", on_go_change=lambda: None).go:
        query = {"present": wanted} if wanted in EXAMPLES else {"example": name}
        st.switch_page(PAGES["Check"], query_params=query)
