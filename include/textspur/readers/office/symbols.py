"""The Symbol font, which draws Greek letters and signs in the places of Latin ones."""

# Office also stores a symbol font's characters in the private-use area, from here on.
_PRIVATE = 0xF000
_FROM_SPACE = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
    "[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_FROM_A1 = (
    "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
_SIGNS = {
    area + code: sign
    for area in (0, _PRIVATE)
    for code, sign in (*enumerate(_FROM_SPACE, 0x20), *enumerate(_FROM_A1, 0xA1))
}


def is_symbol_font(name: str) -> bool:
    return name.strip(" '\"").lower() in ("symbol", "symbolmt", "symbol mt")


def from_symbol_font(text: str) -> str:
    return text.translate(_SIGNS)


def inserted_sign(code: int, in_symbol_font: bool) -> str:
    """A sign given by its number. The pictures of other fonts, such as Wingdings, are no text."""
    return _SIGNS.get(code, "") if in_symbol_font else ""
