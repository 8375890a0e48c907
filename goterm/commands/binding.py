"""Sharing out the words of a command line among a command's parameters."""

import re
from collections.abc import Sequence
from typing import Any

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.commands.arguments import ArgumentType, Parameter
from goterm.game.files import exists, locate

_WORD = re.compile(r"""(?:"([^"]*)"|'([^']*)')(?!\S)|\S+""")
_MOST_WORDS_IN_A_PATH = 50


def bind(parameters: Sequence[Parameter], text: str, position: Position, usage: str) -> list[Any]:
    """The value of each argument in `text`. Raises GotermError."""
    words, values, start = list(_WORD.finditer(text)), [], 0
    for index, parameter in enumerate(parameters):
        if start >= len(words) and not parameter.optional:
            raise GotermError(f"syntax error: {parameter.usage} is missing; usage: {usage}")
        while start < len(words):
            if parameter.is_file:
                length = _path_length(words[start:], parameters[index + 1 :], position)
            else:
                length = {ArgumentType.TEXT: len(words), ArgumentType.MOVE: 2}.get(
                    parameter.kind, 1
                )
            values.append(parameter.parse(_joined(words[start : start + length]), position))
            start += length
            if not parameter.repeated:
                break
    if start < len(words):
        raise GotermError(f"syntax error: {words[start][0][:40]!r} is too much; usage: {usage}")
    return values


def quote(word: str) -> str:
    """Write a word so that it is read back as one argument."""
    if re.fullmatch(r"""[^\s"'#]+""", word):
        return word
    return f"'{word}'" if '"' in word else f'"{word}"'


def _joined(words: Sequence[re.Match[str]]) -> str:
    """One word without its quotes, or several just as they were typed."""
    if len(words) == 1:
        return words[0][words[0].lastindex or 0]
    return words[0].string[words[0].start() : words[-1].end()]


def _path_length(
    words: Sequence[re.Match[str]], later: Sequence[Parameter], position: Position
) -> int:
    """How many words an unquoted path with spaces takes up."""
    if words[0].lastindex:
        return 1
    lengths = range(1, min(len(words), _MOST_WORDS_IN_A_PATH) + 1)
    if not later:
        return len(words)
    for length in reversed(lengths):
        if exists(path := locate(_joined(words[:length]))) and not path.is_dir():
            return length
    for length in lengths[:-1]:
        try:
            bind(later, words[0].string[words[length].start() :], position, "")
        except GotermError:
            continue
        return length
    return len(words)
