"""Where a property's value ends, when its writer may not have escaped or closed it."""

import re

from goterm.game.formats.charsets import Warn

_UP_TO_BRACKET = re.compile(r"(?:[^\\\]]++|\\.)*+", re.DOTALL)
_ESCAPED = re.compile(r"\\.", re.DOTALL)
_NAME = r"(?:[A-Z]{1,20}+|(?:[A-Z][a-z]{1,9}+){1,3}+)\["
_MAY_FOLLOW = re.compile(r"\s*+(?:[;()\[]|[A-Za-z]\w{0,63}+\s*+\[|\Z)")
_SURELY_FOLLOWS = re.compile(rf"[\s;()]*+(?:{_NAME}|\Z)")
_HOLDS_SGF = re.compile(r";\s*+[BW]\[|(?<![A-Za-z])(?:[A-Z]{2}|C)\[|\(\s*+;")
# The ends of values that have run on into the next property.
_LOST_TO_BACKSLASH = re.compile(r"\\\][\s;()]*+[A-Z]{1,2}\[[^\[\]\\]*+\Z")
_LOST_BRACKET = re.compile(r"[\s()]{0,9};\s*+[BW]\[(?:[a-z]{2})?\Z")
_MOST_STRAY_BRACKETS = 2000  # in one value


def read_value(text: str, start: int, is_prose: bool, warn: Warn) -> tuple[str | None, int]:
    """The value that begins at `start`, properly escaped, and the index after it.

    The value is None if the text ends inside it. Only prose may hold stray brackets.
    """
    end = _next_bracket(text, start)
    if end is None:
        return None, len(text)
    if is_prose and (later := _true_end(text, start, end)) != end:
        warn("a ] inside some text was not escaped, and was read as part of it")
        return re.sub(r"(?s)(\\.)|([\[\]])", _escape_bracket, text[start:later]), later + 1
    value = text[start:end]
    if "[" in value:
        lost = _LOST_TO_BACKSLASH.search(value)
        # A \] that closes a [ of the text's own was escaped on purpose.
        if lost and value.count("[", 0, lost.start()) <= value.count("]", 0, lost.start()):
            warn("some text ended with a backslash that was not escaped")
            return _closed(value[: lost.start()]) + "\\\\", start + lost.start() + 2
        if lost := _LOST_BRACKET.search(value):
            warn("a ] was missing")
            return _closed(value[: lost.start()]), start + lost.start()
    return value, end + 1


def _next_bracket(text: str, start: int) -> int | None:
    match = _UP_TO_BRACKET.match(text, start)
    return match.end() if match and text.startswith("]", match.end()) else None


def _true_end(text: str, start: int, first: int) -> int:
    """The first ] that more SGF follows, unless the text before it looks like SGF too."""
    end: int | None = first
    depth = 0
    for _ in range(_MOST_STRAY_BRACKETS):
        if end is None or (end != first and _HOLDS_SGF.search(text, start, end)):
            break
        piece = text[start:end].replace("\\\\", "").replace("\\[", "")
        depth = max(0, depth + piece.count("[") - piece.count("]"))
        if (_SURELY_FOLLOWS if depth else _MAY_FOLLOW).match(text, end + 1):
            return end
        start, depth = end + 1, max(0, depth - 1)
        end = _next_bracket(text, start)
    return first


def _escape_bracket(match: re.Match[str]) -> str:
    return match[1] or f"\\{match[2]}"


def _closed(value: str) -> str:
    """A value that was cut short, made safe to close."""
    escaped = re.sub(r"(?s)(\\.)|([\[\]])", _escape_bracket, value)
    return escaped + "\\" * _ESCAPED.sub("", escaped).endswith("\\")
