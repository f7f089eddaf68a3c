"""Read a DOCX."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element

from textspur.document import Document
from textspur.readers.cleaning import clean_value
from textspur.readers.content import Content
from textspur.readers.office.docx_styles import WordStyles
from textspur.readers.office.docx_text import WordText
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.flow import Comment, Flow, Margin
from textspur.readers.office.markup import attribute, descendants, local
from textspur.readers.office.ooxml import start_draft
from textspur.readers.office.package import Package

_REFERRED_PARTS = {
    "footnotes": "notes",
    "endnotes": "notes",
    "comments": "comments",
    "header": "headers and footers",
    "footer": "headers and footers",
}


def read_docx(content: Content) -> Document:
    draft, package = start_draft("docx", content), content.package

    def parts(kind: str) -> list[str]:
        """Without the links, a part may still be in its usual place."""
        linked = package.linked(package.main, kind)
        return linked or list(filter(package.has, [f"word/{kind}.xml"]))

    styles: list[Element] = []
    with draft.part("styles"):
        for part in parts("styles"):
            styles.extend(package.stream(part))
    word_styles = WordStyles(styles)
    draft.default_size = word_styles.default_size()
    text = WordText(draft, package, word_styles)
    for part in filter(package.has, parts("footnotes") + parts("endnotes")):
        with draft.part("notes"):
            for note in package.stream(part):
                text.notes[local(note.tag), attribute(note, "id")] = part, note
    with draft.part(TEXT):
        text.read(package.main, package.stream(package.main, inside=("body",)), Flow(draft))
    _note_missing_parts(draft, package, text.references)
    with draft.part("comments"):
        for part in filter(package.has, parts("comments")):
            for comment in package.stream(part):
                draft.comment_authors.append(attribute(comment, "author"))
                text.read(part, comment, Comment(draft), shaded=True)
    for part in filter(package.has, parts("header") + parts("footer")):
        with draft.part("headers and footers"):
            text.read(part, package.stream(part), Margin(draft), shaded=True)
    with draft.part("settings"):
        for part in parts("settings"):
            _read_settings(draft, package, part)
    with draft.part("people"):
        for part in parts("people"):
            _read_people(draft, package.xml(part))
    return draft.finish()


def _note_missing_parts(draft: Draft, package: Package, references: set[str]) -> None:
    """A link to a part that is not there is damage only if the text refers to that part."""
    for link_id, link in package.links(package.main).items():
        is_used = link_id in references or f"{link.kind[:-1]}Reference" in references
        if is_used and link.kind in _REFERRED_PARTS and not package.has(link.target):
            draft.lose(_REFERRED_PARTS[link.kind])


def _read_settings(draft: Draft, package: Package, part: str) -> None:
    for setting in package.stream(part, inside=("rsids",)):
        name, value = local(setting.tag), attribute(setting, "val")
        if name in ("rsid", "rsidRoot") and value:
            draft.trace_save(int(value, 16), root=name == "rsidRoot")
        elif name == "docId":
            draft.trace_document_id(value)
    for link in package.links(part).values():
        if link.kind == "attachedTemplate":
            draft.note("template_path", unquote(link.target))


def _read_people(draft: Draft, people: Element) -> None:
    """Word lists reviewers with their accounts, and keeps them after their marks are gone."""
    draft.metadata.raw["people"] = [
        {
            "name": clean_value(attribute(person, "author")),
            "account": clean_value(attribute(next(iter(person), None), "userId")),
        }
        for person in descendants(people, "person")
    ]
