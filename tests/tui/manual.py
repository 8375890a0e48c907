"""Writes docs/keys.md and docs/screenshot.svg from the real app: python -m tests.tui.manual"""

import asyncio
import os
import tempfile

from goterm.tui.controls.index import TOPICS
from goterm.tui.widgets.rows import Rows, Scroller
from tests.programs import ROOT
from tests.tui.driving import using
from tests.tui.picture import picture_of

KEYS_PAGE = ROOT / "docs" / "keys.md"
INTRODUCTION = """# The app's keys

To change a key, give its id under `[keys]` in the [settings file](config.md), as in
`play.pass = "ctrl+x"`. Your keys win over the usual ones. An action with no key is in the palette.
Where two actions share a key, the one for the pane in focus wins, and `count.*` and the first
`edit.*` actions work only while counting or editing.

This page is written by `python -m tests.tui.manual`.
"""


def keys_page():
    tables = {
        title: [
            (each.id, each.keys.split(), each.help or each.label, each.pane)
            for each in topic.ACTIONS
        ]
        for title, topic in TOPICS.items()
    }
    lists = Scroller.BINDINGS + Rows.BINDINGS
    tables["Lists"] = [(each.id, each.key.split(","), each.description, "") for each in lists]
    lines = [INTRODUCTION]
    for title, rows in tables.items():
        lines += [f"## {title}\n", "| id | keys | does | pane |", "| --- | --- | --- | --- |"]
        for name, keys, words, pane in rows:
            listed = " ".join(f"`{key}`" for key in keys)
            lines.append(f"| `{name}` | {listed} | {words[0].upper()}{words[1:]} | {pane} |")
        lines.append("")
    return "\n".join(lines)


async def screenshot():
    async with using(size=(136, 40), real=True) as user:
        await user.point_at("E2")
        await user.press("s", "c", "P", "tab", "M")
        return picture_of(user.app)


if __name__ == "__main__":
    KEYS_PAGE.write_text(keys_page())
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_STATE_HOME=home, XDG_CONFIG_HOME=home)
        (ROOT / "docs" / "screenshot.svg").write_text(asyncio.run(screenshot()))
