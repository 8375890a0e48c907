"""The command reference. `python -m goterm.commands.manual > docs/commands.md` writes it."""

import inspect
import sys
from itertools import groupby
from typing import Any

from goterm.commands.registry import Command, all_commands

_PREFACE = """\
# Commands

Each of these works in GTP, in the line console, and on the app's `:` line and palette. Letter case
does not matter. A colour is `b`, `black`, `w` or `white`, and a vertex is like `D4`. Arguments in
square brackets may be left out. Any command can fail with `syntax error`, and a search with
`stopped`. A command that fails changes nothing.

This page is generated: `python -m goterm.commands.manual > docs/commands.md`.
"""


def reference() -> str:
    commands = sorted(all_commands().values(), key=lambda each: each.topic)
    topics = {topic: list(group) for topic, group in groupby(commands, lambda each: each.topic)}
    contents = [f"| [{topic}](#{topic}) | {_about(group[0])} |" for topic, group in topics.items()]
    parts = [_PREFACE, "\n".join(["| topic | about |", "| --- | --- |", *contents, ""])]
    for topic, group in topics.items():
        group.sort(key=lambda each: each.function.__code__.co_firstlineno)
        parts += [f"## {topic}\n", *map(_entry, group)]
    return "\n".join(parts)


def _about(command: Command[..., Any]) -> str:
    return (inspect.getdoc(inspect.getmodule(command.function)) or "").partition("\n")[0]


def _entry(command: Command[..., Any]) -> str:
    failures = ", ".join(f"`{words}`" for words in command.fails)
    return f"### `{command.usage}`\n\n{command.help}\n" + f"\nFails with {failures}.\n" * bool(
        failures
    )


if __name__ == "__main__":
    sys.stdout.write(reference())
