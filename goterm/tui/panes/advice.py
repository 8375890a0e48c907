"""Sentences that tell the user what to press."""

import re

from rich.text import Text

from goterm.tui.state.app_state import AppState


def advice(state: AppState, words: str, role: str = "faint") -> Text:
    """In `words`, <an.action> stands for the key that is bound to it."""
    host, pieces = state.host, enumerate(re.split("[<>]", words))
    spans = ((host.key(text), "highlight bold") if n % 2 else (text, role) for n, text in pieces)
    return host.look.text(*spans)
