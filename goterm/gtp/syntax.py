"""The lines of GTP version 2."""

import re
from typing import NamedTuple

from goterm.basics.text import printable

_CONTROLS = re.compile(r"[\0-\x08\n-\x1f\x7f\ufeff]")
# Against the letter of GTP, a # in double quotes is kept: that is the way to name such a file.
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*+"|[^#])*+')
_ID = re.compile(r"([0-9]*)\s*(.*)", re.DOTALL)


class Request(NamedTuple):
    id: str  # digits, or empty
    command: str  # its name and arguments


def parse_request(line: str) -> Request | None:
    """The request on a line, or None if it holds only space and comment."""
    content = _BEFORE_COMMENT.match(_CONTROLS.sub("", line))
    assert content
    parts = _ID.match(content[0].replace("\t", " ").strip())
    return Request(*parts.groups()) if parts and parts[0] else None


def is_interrupt(line: str) -> bool:
    """Whether it is the comment by which GoGui stops a command."""
    return line.split() == ["#", "interrupt"]


def format_response(mark: str, request_id: str, text: str) -> str:
    """An empty line ends a response, so none may come inside it."""
    first, *rest = printable(text).split("\n")
    return "\n".join([f"{mark}{request_id} {first}", *filter(str.strip, rest)]) + "\n\n"
