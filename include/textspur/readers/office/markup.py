"""XML by local names, which are the same in Transitional and Strict OOXML.

The standard library's parser never loads an outside entity, and bounds the growth of inner ones.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from textspur.outcome import Reason, Refusal
from textspur.readers.office.damage import DAMAGE
from textspur.settings import Limits

# Bytes of memory that a tree takes for one byte of XML, roughly.
_TREE_GROWTH = 12


@lru_cache(maxsize=4096)
def local(name: str) -> str:
    return name.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    for key, value in () if element is None else element.items():
        if local(key) == name:
            return value
    return ""


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        for candidate in children(element):
            if local(candidate.tag) == name:
                element = candidate
                break
        else:
            return None
    return element


def children(element: Element | None) -> Iterable[Element]:
    return () if element is None else element


def descendants(element: Element, name: str) -> Iterator[Element]:
    return (found for found in element.iter() if local(found.tag) == name)


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def is_on(value: str) -> bool:
    return value in ("1", "true", "on")


def best_alternative(alternatives: Element) -> list[Element]:
    """Office stores some content twice, for newer and older programs. One copy counts."""
    with_text = (one for one in alternatives if next(descendants(one, "t"), None) is not None)
    return list(next(with_text, alternatives[0] if len(alternatives) else ()))


def parse(chunks: Iterable[bytes], limits: Limits) -> Element:
    parser, held = XMLParser(), 0
    for chunk in chunks:
        held = _hold(held, chunk, limits)
        parser.feed(chunk)
    return parser.close()


def stream(chunks: Iterable[bytes], limits: Limits, inside: Container[str]) -> Iterator[Element]:
    """The root's children, each dropped after use; for those named `inside`, their children.

    Before an error is raised, all that preceded it is yielded.
    """
    builder = TreeBuilder()
    # The root grows under this element, where it can be seen before the parser is done.
    holder = builder.start("holder", {})
    parser, held = XMLParser(target=builder), 0
    try:
        for chunk in chunks:
            held = _hold(held, chunk, limits)
            parser.feed(chunk)
            for root in holder:
                for element in _take(root, inside, ended=False):
                    held = 0
                    yield element
        parser.close()
    except DAMAGE:
        for root in holder:
            yield from _take(root, inside, ended=True)
        raise
    yield from _take(holder[0], inside, ended=True)


def _take(parent: Element, inside: Container[str], *, ended: bool) -> Iterator[Element]:
    complete = parent[:] if ended else parent[:-1]
    del parent[: len(complete)]
    for element in complete:
        if local(element.tag) in inside:
            yield from _take(element, inside, ended=True)
        else:
            yield element
    if len(parent) and local(parent[0].tag) in inside:
        yield from _take(parent[0], inside, ended=False)


def _hold(held: int, chunk: bytes, limits: Limits) -> int:
    if held * _TREE_GROWTH > limits.memory_megabytes << 20:
        detail = f"Its XML needs more than limits.memory_megabytes, {limits.memory_megabytes}."
        raise Refusal(Reason.TOO_LARGE, detail)
    return held + len(chunk)
