"""The chatbot in use, and the saved ones."""

from dataclasses import replace

import streamlit as st

from pages.common.layout import notice, text
from pages.common.workspace import desk
from uq_core.work import connections
from uq_core.work.connections import chatbot_name


def show_in_use() -> None:
    own = desk()
    by_hand = own.preferences.way == "copy-and-paste"
    notice(f"In use: {'your own chatbot, by copy and paste' if by_hand else chatbot_name(own.chatbot)}")
    if own.preferences_problem:
        notice(own.preferences_problem, problem=True)
    if own.host:
        if (left := connections.calls_left(own, own.host.chatbot)) is not None:
            text(f"The host allows you {left:,} more calls to {chatbot_name(own.host.chatbot)} today.")
        if own.chatbot != own.host.chatbot:
            st.button("Use the host's chatbot again", on_click=connections.use_what_is_here, args=(own,))
    if own.preferences.rephraser:
        with st.container(horizontal=True, vertical_alignment="center"):
            text(f"Wordings are written by {chatbot_name(own.preferences.rephraser)}.")
            without = replace(own.preferences, rephraser=None)
            st.button("Let the chatbot write its own", on_click=own.prefer, args=(without,))
    for saved in own.preferences.saved:
        if by_hand or saved != own.chatbot:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                text(f"Saved: {chatbot_name(saved)}")
                st.button("Use it", key=f"use {saved}", on_click=connections.use, args=(own, saved))
                st.popover("Remove", key=f"removing {saved}").button(
                    "Remove it from the saved chatbots",
                    key=f"remove {saved}",
                    on_click=connections.forget,
                    args=(own, saved),
                )
