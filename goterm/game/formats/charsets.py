"""Bytes to text, whatever the record's CA property claims."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from goterm.game.formats.languages import ASCII_BITS, LANGUAGES

Warn = Callable[[str], None]

SAMPLE_BYTES = 4000
DECLARED_BITS = 24  # what a CA property counts for against the evidence of the bytes
DEFAULT_BITS = 8  # the same for Latin-1, which editors declare without looking
HOPELESS_BITS = 13.0  # for each byte outside ASCII: no model of ours fits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Writers use the superset of the character set that they name.
_SUPERSETS = {
    **dict.fromkeys(("iso8859-1", "ascii"), "cp1252"),
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "koi8-r": "koi8_r",
}
_TWO_BYTE = ("gb18030", "cp950", "cp932", "cp949", "euc_jp", "big5hkscs")
_DECLARATION = re.compile(rb"C[a-z]{0,9}A[a-z]{0,9}\s*\[\s*([\w .:-]{1,40})\]")
_WIDE = rb"[\xe0-\xef][\x80-\xbf]{2}"
_UTF8_VALUE = re.compile(rb"(\[[^\[\]\x80-\xff]*+(?:%b[^\[\]\x80-\xff]*+){2,}+\])" % _WIDE)
_CUT_SHORT = re.compile(rb"(?:[\xe0-\xef][\x80-\xbf]?|[\xc2-\xdf])\]")  # by a limit in bytes
_FOREIGN = re.compile(rb"[A-Za-z]?(?:[\x80-\xff][\x30-\x7e]?){1,500}")
_AFTER_VALUE = r"\s*(?:[;()\[]|[A-Za-z]+\[|\Z)"


def decode(data: bytes, warn: Warn) -> str:
    """The text of a record. Any bytes give some text."""
    if codec := _wide_codec(data):
        warn(f"the file is {codec.upper()} text")
        text = data.decode(codec, "replace")
    else:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8), warn)
    return text.replace("\0", "").replace("\ufeff", "")


def _wide_codec(data: bytes) -> str | None:
    if marked := next((codec for mark, codec in _MARKS if data.startswith(mark)), None):
        return marked
    head = data[:SAMPLE_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 8 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes, warn: Warn) -> str:
    found = _DECLARATION.search(data, max(0, data.find(b"CA[UTF-8]")))  # ours, before any in text
    name = found[1].decode().strip() if found else ""
    declared = _codec(name)
    codec = _choose(data, declared)
    if codec != declared and (codec != "utf-8" or not data.isascii()):
        claim = f"not {name} as CA says" if name else "since CA names no character set"
        warn(f"the text was read as {codec.upper()}, {claim}")
    if codec == "utf-8":
        text = data.decode(errors="replace")
        if declared != codec:
            text = _undo_double_encoding(text, warn)
    else:
        # A server may write its names in UTF-8 and its users' comments in something else.
        pieces = enumerate(_UTF8_VALUE.split(data) if codec != declared else [data])
        text = "".join(
            piece.decode("utf-8" if odd % 2 else codec, "replace") for odd, piece in pieces
        )
        text = _undo_byte_escapes(text, codec) if codec in _TWO_BYTE else text
    if text.count("\ufffd") > data.count("\ufffd".encode()):
        warn(f"some bytes are not {codec.upper()} text, and were replaced")
    return text


def _codec(name: str) -> str | None:
    """Python's name for a character set in which SGF's punctuation is ASCII, if it is one."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(name.lower().removeprefix("x-").replace("windows-", "cp")).name
        is_charset = not re.search("escape|idna|puny|utf-7|charmap", codec)
        if is_charset and b"(;B[\\]".decode(codec) == "(;B[\\]":
            return _SUPERSETS.get(codec, codec)
    return None


def _choose(data: bytes, declared: str | None) -> str:
    if data.isascii():
        if declared and declared.startswith(("iso2022", "hz")):
            return declared
        return "iso2022_jp" if declared != "utf-8" and b"\x1b$B" in data else "utf-8"
    text = data.decode(errors="ignore")
    lost = len(data) - len(text.encode())
    if not lost:
        # A short name in a two-byte set can pass for UTF-8, but only for its narrow letters.
        by_chance = declared in _TWO_BYTE and re.fullmatch("[\0-\x7f\u0180-\u07ff]*", text)
        return declared if declared and by_chance and _fits(data, declared) else "utf-8"
    modelled = declared in ("utf-8", None, *(language.codec for language in LANGUAGES))
    if declared and not modelled and _fits(data, declared):
        return declared
    legacy = b"".join(_UTF8_VALUE.split(data)[::2])
    is_cut_short = re.search(_WIDE, data) and _fits(_CUT_SHORT.sub(b"]", data), "utf-8")
    if is_cut_short or len(re.findall(_WIDE, legacy)) > 2 * lost:
        return "utf-8"
    return _guess(legacy, declared)


def _fits(data: bytes, codec: str) -> bool:
    return "\ufffd" not in data.decode(codec, "replace")


def _guess(data: bytes, declared: str | None) -> str:
    sample = b""
    for run in _FOREIGN.finditer(data):
        sample += run[0] + b" "
        if len(sample) > SAMPLE_BYTES:
            break
    bits = {language.codec: language.bits(sample) for language in LANGUAGES}
    if declared in bits:
        trust = DEFAULT_BITS if declared == "cp1252" else DECLARED_BITS
        bits[declared] -= trust
    best = min(bits, key=bits.__getitem__)
    plain = len(sample.decode("ascii", "ignore"))
    if best != declared and bits[best] - plain * ASCII_BITS > HOPELESS_BITS * (len(sample) - plain):
        import charset_normalizer  # slow to import, and seldom needed

        if match := charset_normalizer.from_bytes(sample).best():
            return _codec(match.encoding) or best
    return best


def _undo_double_encoding(text: str, warn: Warn) -> str:
    """Mend UTF-8 that some program read as Latin-1 and saved again."""
    if not text.isascii():
        with suppress(UnicodeError):
            text = text.encode("latin-1").decode()
            warn("the text had been encoded as UTF-8 twice")
    return text


def _undo_byte_escapes(text: str, codec: str) -> str:
    """Some writers escape a character's second byte when it is that of a backslash or bracket."""

    def mend(match: re.Match[str]) -> str:
        code = match[1].encode(codec, "replace")
        if not code.endswith(b"\\"):
            return match[0]
        return (code[:-1] + match[2].encode()).decode(codec, "replace")

    return re.sub(rf"([^\0-\x7f])(\\|\](?!{_AFTER_VALUE}))", mend, text)
