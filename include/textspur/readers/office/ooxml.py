"""What DOCX, XLSX and PPTX share: properties, pictures and attachments."""

import posixpath
from xml.etree.ElementTree import Element

from textspur.readers.content import Content
from textspur.readers.declared import declare, json_values
from textspur.readers.office.draft import Draft
from textspur.readers.office.markup import is_on, local, text_of
from textspur.readers.office.package import Package

_CORE_FIELDS = {
    "title": "title",
    "creator": "authors",
    "subject": "subject",
    "keywords": "keywords",
    "lastModifiedBy": "last_modified_by",
    "revision": "revision_count",
    "created": "created",
    "modified": "modified",
    "lastPrinted": "printed",
}
_APP_FIELDS = {
    "Application": "application",
    "AppVersion": "application_version",
    "Company": "company",
    "Template": "template",
    "TotalTime": "editing_minutes",
}
_INTEGER_TYPES = frozenset({"i1", "i2", "i4", "int", "ui1", "ui2", "ui4", "uint"})


def start_draft(format: str, content: Content) -> Draft:
    """A draft with all that the package says outside its main part."""
    draft, package = Draft(format, content.limits), content.package
    with draft.part("properties"):
        for root in _properties(package, "core", "core-properties"):
            values = {local(element.tag): text_of(element) for element in root}
            declare(draft.metadata, "core", values, _CORE_FIELDS)
    with draft.part("properties"):
        for root in _properties(package, "app", "extended-properties", "extendedProperties"):
            values = {local(one.tag): text_of(one) for one in root if not len(one)}
            declare(draft.metadata, "app", values, _APP_FIELDS)
    with draft.part("custom properties"):
        for root in _properties(package, "custom", "custom-properties", "customProperties"):
            draft.metadata.custom = json_values({one.get("name", ""): _value(one) for one in root})
    for name in package.names:
        folders = posixpath.dirname(name).lower().split("/")
        if "media" in folders and "_rels" not in folders:
            with draft.part("pictures"):
                draft.trace_picture(package.chunks(name))
        elif folders[-1] == "embeddings" or name.endswith("vbaProject.bin"):
            draft.note("attachments", name)
    with draft.part("links between parts"):
        package.links(package.main)
    return draft


def _properties(package: Package, usual_name: str, *kinds: str) -> list[Element]:
    names = [*package.linked("", *kinds), f"docProps/{usual_name}.xml"]
    return [package.xml(name) for name in list(filter(package.has, names))[:1]]


def _value(custom_property: Element) -> str | int | bool:
    text = text_of(custom_property).strip()
    kind = local(custom_property[0].tag) if len(custom_property) else ""
    if kind == "bool":
        return is_on(text)
    is_integer = kind in _INTEGER_TYPES and len(text) < 12 and text.removeprefix("-").isdecimal()
    return int(text) if is_integer else text
