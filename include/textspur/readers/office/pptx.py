"""Read a PPTX. Each slide is a page, with its speaker's notes as footnotes."""

from xml.etree.ElementTree import Element

from textspur.document import Document, Role
from textspur.outcome import Reason, Refusal
from textspur.readers.content import Content
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.drawing import Drawing
from textspur.readers.office.flow import Comment, Flow
from textspur.readers.office.markup import child, descendants, local, text_of
from textspur.readers.office.ooxml import start_draft
from textspur.readers.office.package import Package


def read_pptx(content: Content) -> Document:
    draft, package = start_draft("pptx", content), content.package
    with draft.part("comments"):
        for part in package.linked(package.main, "commentAuthors", "authors"):
            draft.comment_authors += [author.get("name") for author in package.xml(part)]
    with draft.part("history of changes"):
        for part in package.linked(package.main, "changesInfo"):
            changes = descendants(package.xml(part), "chgData")
            draft.revision_authors += [change.get("name") for change in changes]
    slides: list[Element] = []
    with draft.part(TEXT):
        slides += descendants(package.xml(package.main), "sldId")
    # Sections list the slides once more, without a link.
    link_ids = [value for slide in slides for key, value in slide.items() if key.endswith("}id")]
    if len(link_ids) > content.limits.pages:
        detail = f"{len(link_ids)} slides; limits.pages is {content.limits.pages}."
        raise Refusal(Reason.TOO_LARGE, detail)
    for number, link_id in enumerate(link_ids, 1):
        draft.start_page()
        with draft.part(TEXT):
            _read_slide(draft, package, package.links(package.main)[link_id].target, number)
    return draft.finish()


def _read_slide(draft: Draft, package: Package, part: str, number: int) -> None:
    with draft.part("comments"):
        for comments in package.linked(part, "comments"):
            _read_comments(draft, package, comments)
    slide = package.xml(part)
    if slide.get("show") in ("0", "false"):
        draft.metadata.raw.setdefault("hidden_slides", []).append(number)
    flow = Flow(draft)
    Drawing(draft, package, part, flow).read(slide)
    flow.close()
    with draft.part("speaker's notes"):
        for notes in package.linked(part, "notesSlide"):
            flow = Flow(draft, role=Role.FOOTNOTE)
            Drawing(draft, package, notes, flow).read(package.xml(notes))
            flow.close()


def _read_comments(draft: Draft, package: Package, part: str) -> None:
    for comment in package.xml(part).iter():
        if local(comment.tag) in ("cm", "reply"):
            flow = Comment(draft)
            # Comments are plain text up to PowerPoint 2019, and formatted threads since.
            flow.write(text_of(child(comment, "text")))
            Drawing(draft, package, part, flow).read(comment.findall("{*}txBody"))
            flow.close()
