"""Office's formulas, spelt in one line: 1/2+(a+b)^2."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from textspur.readers.office.markup import attribute, child, descendants, local, text_of

# What stands before a part, by the structure that holds it.
_BEFORE = {
    "f": {"num": "", "den": "/"},
    "rad": {"deg": "", "e": "√"},
    "nary": {"sub": "_", "sup": "^", "e": " "},
    "func": {"e": " "},
    "limLow": {"lim": "_"},
    "limUpp": {"lim": "^"},
    **{name: {"sub": "_", "sup": "^"} for name in ("sSub", "sSup", "sSubSup", "sPre")},
}
_BETWEEN = {"m": "; ", "mr": ", ", "eqArr": "; ", "oMathPara": "; "}
_STRUCTURES = frozenset({*_BEFORE, *_BETWEEN, "d"})


def is_structure(element: Element) -> bool:
    return local(element.tag) in _STRUCTURES and "/math}" in element.tag


def spell(structure: Element) -> Iterator[str | Element]:
    """Its parts, and the signs that the file does not store as text."""
    name = local(structure.tag)
    parts = [part for part in structure if not local(part.tag).endswith("Pr")]

    def sign(setting: str, default: str) -> str:
        element = child(structure, f"{name}Pr", setting)
        return default if element is None else attribute(element, "val")

    if name == "d":
        yield sign("begChr", "(")
        yield from _joined(parts, sign("sepChr", "|"))
        yield sign("endChr", ")")
    elif name in _BETWEEN:
        yield from _joined(parts, _BETWEEN[name])
    else:
        if name == "nary":
            yield sign("chr", "∫")
        for part in parts:
            before = _BEFORE[name].get(local(part.tag))
            if before is None:
                yield part
            elif items := [item for item in part if not local(item.tag).endswith("Pr")]:
                is_bare = before == " " or _is_one_term(items)
                yield from (before, part) if is_bare else (f"{before}(", part, ")")


def formula_text(element: Element) -> str:
    if local(element.tag) == "t":
        return element.text or ""
    pieces = spell(element) if is_structure(element) else iter(element)
    return "".join(one if isinstance(one, str) else formula_text(one) for one in pieces)


def _joined(parts: list[Element], between: str) -> Iterator[str | Element]:
    for index, part in enumerate(parts):
        yield between if index else ""
        yield part


def _is_one_term(items: list[Element]) -> bool:
    if any(local(item.tag) != "r" for item in items):
        return len(items) == 1 and local(items[0].tag) in ("d", "sSub")
    text = "".join(text_of(piece) for item in items for piece in descendants(item, "t"))
    return len(text) < 2 or text.isalpha() or text.isdecimal()
