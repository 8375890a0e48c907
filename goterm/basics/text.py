"""Making other people's text safe to show."""

import re

# Control characters but the newline, lone surrogates, and the overrides that reorder a line.
_UNPRINTABLE = re.compile(
    "[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Text from a file or a user, with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub("", text.replace("\t", " "))


def one_line(text: object) -> str:
    return " ".join(printable(str(text)).split("\n"))
