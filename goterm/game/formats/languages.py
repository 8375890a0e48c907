"""How likely some bytes are as text in each legacy character set.

General detectors need a paragraph, and a record may hold no more than two names. So each set has a
small model: the letters common in Go records, then the ranges that its standard ranks by frequency.
"""

import math
import re
from dataclasses import dataclass

ASCII_BITS = 4.5
UNLIKELY_BITS = 22.0
UNDECODABLE_BITS = 40.0
MISFIT_BITS = 6.0

_HAN = (
    "一上下不中了二三九五人他以先八六出初利力劫包十南可右吃名后和四在地外多大太好子定小少局山左布平"
    "形很成我手打扳把文方日时明是最有本李林棋正死段江活王白的目盘石立第粘而胜自行要角贴赛这边那金陈"
    "马黑张刘杨周朴赵常古柯聂国围对应级时變這邊應對級盤勝貼賽圍國陳張劉楊黃，。：！？、"
)
_KANJI = (
    "一七三九二五井伊佐元先八六名和四坊大太子定对小局山川手打本村林棋段白目石碁秀藤田番勝戦黒高"
)
_HANGUL = (
    "가강고국권급기김는니다단대도돌동둑로를리민바박백서석선세성수승신아안어에영오우원유윤은을의이인"
    "일자장재전정조준지진집창철최하한현호환훈흑"
)
_LATIN_MISFIT = r"[^\0-\x7f](?=[^\0-\x7f])|(?<![A-Za-z])[^\0-\x7f](?![A-Za-z ])"
_CYRILLIC_MISFIT = r"[A-Za-z](?=[^\0-\x7f])|[^\0-\x7f](?=[A-Za-z])|[а-я](?=[А-Я])"
_WIDE_MISFIT = r"[a-z](?=[^\0-\x7f])|[^\0-\x7f](?=[a-z])"


@dataclass(frozen=True, slots=True)
class Language:
    codec: str
    common: str
    ranges: tuple[tuple[int, int, float], ...]  # the first code, the last, and the bits for one
    misfit: str  # neighbours that its words seldom have
    rarity: float = 0.0  # bits against it before any text is seen

    def bits(self, sample: bytes) -> float:
        """The information in `sample` if it is in this language. Fewer bits are likelier."""
        text = sample.decode(self.codec, "replace")
        misfits = MISFIT_BITS * len(re.findall(self.misfit, text))
        return (
            self.rarity + misfits + sum(text.count(each) * self._bits(each) for each in set(text))
        )

    def _bits(self, character: str) -> float:
        if character.isascii():
            return ASCII_BITS
        if character == "\ufffd":
            return UNDECODABLE_BITS
        if character in self.common:
            return 1 + math.log2(len(self.common))
        code = int.from_bytes(character.encode(self.codec, "replace"))
        if self.codec in ("gb18030", "cp949") and code & 0xFF < 0xA1:
            return UNLIKELY_BITS  # outside the national standard that these two extend
        return next((bits for low, high, bits in self.ranges if low <= code <= high), UNLIKELY_BITS)


LANGUAGES = (
    Language("cp1252", "éèàçäöüßáíóúñêâôåøãÉ’", ((0xC0, 0xFF, 9), (0x80, 0xBF, 12)), _LATIN_MISFIT),
    Language("cp1250", "áéíóúýčěřšžůąćęłńśżőŠČŁ", ((0x8A, 0xFF, 12),), _LATIN_MISFIT, 6),
    Language("cp1251", "оеаинтсрвлкм", ((0xE0, 0xFF, 6.5), (0xA8, 0xDF, 9)), _CYRILLIC_MISFIT, 5),
    Language("koi8_r", "оеаинтсрвлкм", ((0xC0, 0xDF, 6.5), (0xE0, 0xFF, 9)), _CYRILLIC_MISFIT, 9),
    Language(
        "gb18030",
        _HAN,
        ((0xA1A1, 0xA3FE, 12), (0xB0A1, 0xD7FE, 13), (0xD8A1, 0xF7FE, 17)),
        _WIDE_MISFIT,
    ),
    Language("cp950", _HAN, ((0xA140, 0xC67E, 13.5), (0xC940, 0xF9D5, 19)), _WIDE_MISFIT, 1),
    Language(
        "cp932",
        _KANJI,
        ((0x829F, 0x8396, 8.5), (0x8140, 0x829A, 11), (0x889F, 0x9872, 13), (0x989F, 0xEAA4, 18)),
        _WIDE_MISFIT,
    ),
    Language(
        "euc_jp",
        _KANJI,
        ((0xA4A1, 0xA5F6, 8.5), (0xA1A1, 0xA3FE, 11), (0xB0A1, 0xCFD3, 13), (0xD0A1, 0xF4A6, 18)),
        _WIDE_MISFIT,
        3,
    ),
    Language(
        "cp949",
        _HANGUL,
        ((0xB0A1, 0xC8FE, 12.5), (0xA1A1, 0xA4FE, 14), (0xCAA1, 0xFDFE, 18)),
        _WIDE_MISFIT,
    ),
)
