"""An XMP packet as plain values, keyed like "dc:title"."""

from typing import Any

from lxml import etree

from textspur.readers.cleaning import clean

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_LISTS = {f"{_RDF}{kind}" for kind in ("Seq", "Bag", "Alt")}
# A database limits how deep JSON may nest.
_DEPTH = 16
# A file may choose any prefix, and old ones write "xap" for "xmp".
_PREFIXES = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://ns.adobe.com/xap/1.0/": "xmp",
    "http://ns.adobe.com/xap/1.0/mm/": "xmpMM",
    "http://ns.adobe.com/xap/1.0/sType/ResourceEvent#": "stEvt",
    "http://ns.adobe.com/xap/1.0/sType/ResourceRef#": "stRef",
    "http://ns.adobe.com/pdf/1.3/": "pdf",
    "http://ns.adobe.com/pdfx/1.3/": "pdfx",
}


def read_xmp(packet: bytes) -> dict[str, Any]:
    """What can be read of it. Of a value in several languages, the default comes first."""
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(packet, parser)
    properties: dict[str, Any] = {}
    for graph in () if root is None else root.iter(f"{_RDF}RDF"):
        properties |= _structure(graph, 0)
    return properties


def _structure(element: Any, depth: int) -> dict[str, Any]:
    fields: dict[str, Any] = {
        _name(element, name): clean(value)
        for name, value in element.items()
        if name != _LANGUAGE and not name.startswith(_RDF)
    }
    for child in element.iterchildren(etree.Element):
        if child.tag == f"{_RDF}Description":
            fields |= _structure(child, depth)
        else:
            fields[_name(child, child.tag)] = _value(child, depth + 1)
    return fields


def _value(element: Any, depth: int) -> Any:
    if depth > _DEPTH:
        return None
    for child in element:
        if child.tag in _LISTS:
            items = child.iterchildren(etree.Element)
            return [
                _value(i, depth + 1)
                for i in sorted(items, key=lambda i: i.get(_LANGUAGE) != "x-default")
            ]
    return (
        _structure(element, depth)
        or clean(element.get(f"{_RDF}resource") or element.text or "").strip()
    )


def _name(element: Any, name: str) -> str:
    namespace, _, local = name.removeprefix("{").rpartition("}")
    own = (prefix for prefix, known in element.nsmap.items() if known == namespace)
    prefix = _PREFIXES.get(namespace) or next(own, None)
    return f"{prefix}:{local}" if prefix else local
