"""Read a DOC, from Word 6 on."""

import re

from textspur.document import Document, Role
from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import clean_value, distinct_values
from textspur.readers.content import Content
from textspur.readers.office.binary import trace_pictures, u16, u32, u32s
from textspur.readers.office.colours import is_shade
from textspur.readers.office.damage import DAMAGE
from textspur.readers.office.doc_file import Story, Table, WordFile
from textspur.readers.office.doc_formatting import WordFormatting
from textspur.readers.office.doc_text import BinaryText
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.flow import Comment, Flow, Margin
from textspur.readers.office.property_sets import start_draft

# The shape that is flagged as the page's background, and the colour among its properties.
_PAGE_COLOUR = re.compile(
    rb"\x0a\xf0\x08\0{3}.{4}\0[\x0c\x0e]\0\0..\x0b\xf0.{4}(?:.{6}){0,20}?\x81\x01(...)", re.DOTALL
)
_ANCHOR_SIZE, _TEXT_BOX_SIZE = 26, 22
_FIRST_SAVE_ID, _BEHIND_TEXT = 590, 0x4000
_NOTES = (
    (Story.FOOTNOTES, Table.FOOTNOTES, Table.FOOTNOTE_MARKS),
    (Story.ENDNOTES, Table.ENDNOTES, Table.ENDNOTE_MARKS),
)


def read_doc(content: Content) -> Document:
    try:
        file = WordFile(content.compound)
    except DAMAGE:
        raise Refusal(Reason.DAMAGED) from None
    draft = start_draft("doc", content)
    with draft.part("history"):
        _read_history(draft, file)
    data = b""
    with draft.part("pictures"):
        trace_pictures(draft, file.main)
        if content.compound.has("Data"):
            data = content.compound.read("Data")
            trace_pictures(draft, data)
    formatting = WordFormatting(file)
    with draft.part("formatting"):
        formatting.load()
        colour = _PAGE_COLOUR.search(file.table(Table.DRAWINGS))
        draft.page_coloured = colour is not None and is_shade(int.from_bytes(colour[1]))
    text = BinaryText(file, formatting, data)
    with draft.part("notes"):
        for story, notes, marks in _NOTES:
            positions = file.positions(marks, 2)[0][:-1]
            for position, stretch in zip(positions, file.stretches(story, notes), strict=False):
                text.insets[position] = (*stretch, Role.FOOTNOTE)
    with draft.part("text boxes"):
        _place_text_boxes(file, text)
    text.prepare()
    _read_stories(draft, file, text)
    return draft.finish()


def _read_stories(draft: Draft, file: WordFile, text: BinaryText) -> None:
    if len(file.characters) < file.story(Story.HEADER_TEXT_BOXES)[1]:
        draft.lose(TEXT)
    with draft.part(TEXT):
        text.read(*file.story(Story.BODY), Flow(draft))
        while text.insets:
            start, end, role = text.insets.pop(next(iter(text.insets)))
            text.read(start, end, Flow(draft, role=role), shaded=True)
    with draft.part("comments"):
        draft.comment_authors += file.strings(Table.COMMENT_AUTHORS, has_header=False)
        for stretch in file.stretches(Story.COMMENTS, Table.COMMENTS):
            text.read(*stretch, Comment(draft), shaded=True)
    with draft.part("headers and footers"):
        for story in (Story.HEADERS, Story.HEADER_TEXT_BOXES):
            text.read(*file.story(story), Margin(draft), shaded=True)


def _place_text_boxes(file: WordFile, text: BinaryText) -> None:
    """A box with no anchor of its own, as in a group, gets one that the body never reaches."""
    if file.is_old:
        text.insets[-2] = (*file.story(Story.TEXT_BOXES), None)
        return
    positions, shapes = file.positions(Table.SHAPE_ANCHORS, _ANCHOR_SIZE)
    anchors = dict(zip(map(u32, shapes), positions, strict=False))
    behind = (
        at for at, shape in zip(positions, shapes, strict=False) if u16(shape, 20) & _BEHIND_TEXT
    )
    text.backdrops.update(behind)
    boxes = file.positions(Table.TEXT_BOXES, _TEXT_BOX_SIZE)[1][:-1]
    stretches = file.stretches(Story.TEXT_BOXES, Table.TEXT_BOXES, _TEXT_BOX_SIZE)
    for index, (box, stretch) in enumerate(zip(boxes, stretches, strict=False)):
        is_spare, shape = u16(box, 8), u32(box, 14)
        if not is_spare:
            text.insets[anchors.pop(shape, -2 - index)] = (*stretch, None)


def _read_history(draft: Draft, file: WordFile) -> None:
    authors = file.strings(Table.REVISION_AUTHORS)
    # Word starts this table with "Unknown".
    draft.revision_authors += [author for author in authors if author != "Unknown"]
    if saves := file.strings(Table.SAVED_BY):
        draft.metadata.saved_by = distinct_values(saves[::2])
        draft.metadata.raw["saved_by"] = [
            {"name": clean_value(name), "path": clean_value(path)}
            for name, path in zip(saves[::2], saves[1::2], strict=False)
        ]
    for path in file.strings(Table.ASSOCIATED_STRINGS)[1:2]:
        draft.note("template_path", path)
    root = file.table(Table.SETTINGS)[_FIRST_SAVE_ID : _FIRST_SAVE_ID + 4]
    draft.trace_save(int.from_bytes(root, "little"), root=True)
    if save_ids := file.table(Table.SAVE_IDS):
        for save_id in u32s(save_ids, 24, u32(save_ids)):
            draft.trace_save(save_id)
