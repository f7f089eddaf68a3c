"""Read an ODT."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from textspur.document import Document, Metadata
from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import distinct_values
from textspur.readers.content import Content
from textspur.readers.declared import declare, json_values
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.flow import Flow, Margin
from textspur.readers.office.markup import attribute, child, children, descendants, local, text_of
from textspur.readers.office.odt_styles import OpenStyles
from textspur.readers.office.odt_text import OpenText
from textspur.readers.office.package import Package

_FIELDS = {
    "title": "title",
    "initial-creator": "authors",
    "subject": "subject",
    "keyword": "keywords",
    "creator": "last_modified_by",
    "generator": "application",
    "template": "template",
    "creation-date": "created",
    "date": "modified",
    "print-date": "printed",
    "editing-cycles": "revision_count",
}
_DURATION = re.compile(
    r"P(?:0Y)?(?:0M)?(?:(\d{1,4})D)?(?:T(?:(\d{1,5})H)?(?:(\d{1,7})M)?(?:(\d{1,9})(?:\.\d+)?S)?)?"
)
_VERSION = re.compile(r"/(\d[\d.]*)")
_MANIFEST = "META-INF/manifest.xml"


def read_odt(content: Content) -> Document:
    draft, package = Draft("odt", content.limits), content.package
    if package.has(_MANIFEST):
        with draft.part("manifest"):
            if any(map(len, descendants(package.xml(_MANIFEST), "encryption-data"))):
                raise Refusal(Reason.ENCRYPTED)
    if package.has("meta.xml"):
        with draft.part("properties"):
            _read_properties(draft.metadata, child(package.xml("meta.xml"), "meta"))
    _read_other_parts(draft, package)
    styles = OpenStyles()
    text = OpenText(draft, styles)
    if package.has("styles.xml"):
        with draft.part("styles"):
            text.read(_blocks(package, "styles.xml", styles), Margin(draft), shaded=True)
    draft.page_coloured = styles.page_coloured
    # The default style has no name.
    draft.default_size = styles["paragraph", ""].get("size", draft.default_size)
    with draft.part(TEXT):
        text.read(_blocks(package, "content.xml", styles), Flow(draft))
    return draft.finish()


def _blocks(package: Package, part: str, styles: OpenStyles) -> Iterator[Element]:
    """A part defines its styles first, and then uses them."""
    for element in package.stream(part, inside=("body", "text")):
        if local(element.tag) in ("styles", "automatic-styles"):
            styles.define(element)
        else:
            yield element


def _read_properties(metadata: Metadata, properties: Element | None) -> None:
    values: dict[str, str] = {}
    custom, keywords = {}, []
    for element in children(properties):
        name = local(element.tag)
        if name == "user-defined":
            custom[attribute(element, "name")] = text_of(element)
        elif name == "keyword":
            keywords.append(text_of(element))
        elif name == "template":
            values[name] = attribute(element, "href") or attribute(element, "title")
        elif name == "document-statistic":
            values |= {local(key): count for key, count in element.items()}
        else:
            values[name] = text_of(element)
    if keywords:
        values["keyword"] = "; ".join(keywords)
    declare(metadata, "meta", values, _FIELDS)
    metadata.custom = json_values(custom)
    # OpenDocument has no such field; LibreOffice carries it over from Word in this way.
    metadata.company = metadata.custom.get("Company")
    if version := _VERSION.search(metadata.application or ""):
        metadata.application_version = version[1]
    if duration := _DURATION.fullmatch(values.get("editing-duration", "").strip()):
        days, hours, minutes, seconds = map(int, duration.groups("0"))
        metadata.editing_seconds = ((days * 24 + hours) * 60 + minutes) * 60 + seconds


def _read_other_parts(draft: Draft, package: Package) -> None:
    for name in package.names:
        top = name.partition("/")[0]
        if top in ("Pictures", "media"):
            with draft.part("pictures"):
                draft.trace_picture(package.chunks(name))
        elif top.startswith("Object ") or top in ("Basic", "Versions"):
            draft.note("attachments", top)
    if package.has("VersionList.xml"):
        with draft.part("versions"):
            savers = [attribute(version, "creator") for version in package.xml("VersionList.xml")]
            draft.metadata.saved_by = distinct_values(savers)
