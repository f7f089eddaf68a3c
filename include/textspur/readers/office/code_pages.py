"""Windows code pages, as the binary formats and RTF name them."""

import codecs

DEFAULT = "cp1252"
UTF_16 = "utf-16-le"
_NAMES = {
    1200: UTF_16,
    10000: "mac-roman",
    10006: "mac-greek",
    10007: "mac-cyrillic",
    10029: "mac-latin2",
    20866: "koi8-r",
    32768: "mac-roman",
    65001: "utf-8",
} | {28590 + part: f"iso8859-{part}" for part in (*range(1, 10), 13, 15)}
# By the character set of a font.
CHARSETS = {
    77: 10000,
    128: 932,
    129: 949,
    130: 1361,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
}


def codec(code_page: int) -> str:
    try:
        return codecs.lookup(_NAMES.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return DEFAULT
