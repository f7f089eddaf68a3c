"""Common layouts of fonts. If most glyphs of a font look as one of them says, so will the rest."""

from collections.abc import Mapping

Encoding = Mapping[int, str]


def _decoded(codec: str) -> dict[int, str]:
    return {code: bytes([code]).decode(codec, "ignore") for code in range(33, 256)}


def _from(first: int, readings: str | list[str]) -> dict[int, str]:
    return dict(enumerate(readings, first))


_ASCII = {code: chr(code) for code in range(33, 127)}
_LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"]
_TEX = _ASCII | {39: "’", 96: "‘"}
_TEX_T1 = (
    _decoded("latin-1")
    | _TEX
    | _from(0, "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—")
    | _from(25, ["ı", "ȷ", *_LIGATURES])
    | _from(127, "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£")
    | {215: "Œ", 247: "œ", 255: "ß"}
)
_TEX_OT1 = (
    _TEX
    | _from(0, [*"ΓΔΘΛΞΠΣΥΦΨΩ", *_LIGATURES, *"ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"])
    | {34: "”", 60: "¡", 62: "¿", 92: "“", 94: "ˆ", 95: "˙"}
    | _from(123, "–—˝˜¨")
)
# Czech and Slovak TeX fonts.
_TEX_IL2 = _decoded("iso8859-2") | _TEX_OT1 | {254: "„", 255: "“"}
# Most TrueType fonts number their glyphs in this order.
_MAC_GLYPHS = {code - 29 - (code > 127): sign for code, sign in _decoded("mac-roman").items()}
# TeX's companion font holds only signs, most of them where Latin-1 has them.
_TEX_TS1 = (
    {ord(sign): sign for sign in "¢£¤¥¦§©ª¬®°±²³µ¶·¹º¼½¾"}
    | _from(132, "†‡‖‰•℃")
    | {151: "™", 191: "€", 214: "×", 246: "÷"}
)

_ENCODINGS = [_TEX_T1, _TEX_OT1, _TEX_IL2, _decoded("cp1252"), _decoded("cp1250"), _MAC_GLYPHS]
_LEAST_AGREEING = 4


def fitting(seen: Mapping[int, str]) -> Encoding:
    """The layout that agrees best with the readings `seen`. Empty if none does well."""
    scores = [sum(table.get(code) == seen[code] for code in seen) for table in _ENCODINGS]
    best = max(scores)
    # The model knows few of these signs, so their numbers have to tell.
    if seen.keys() <= _TEX_TS1.keys() and best <= sum(_TEX_TS1[at] == seen[at] for at in seen):
        return _TEX_TS1
    return _ENCODINGS[scores.index(best)] if best >= max(_LEAST_AGREEING, 0.7 * len(seen)) else {}
