"""Find the characters that a reader cannot see, and take them out of a page's text."""

import re
from itertools import chain, groupby
from typing import Any

import numpy as np
import pypdfium2.raw as api

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN, Span, object_text
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import Box, OpenPage
from textspur.readers.pdf.pictures import is_mostly_picture
from textspur.readers.pdf.rendering import Comparison
from textspur.readers.pdf.surroundings import overlaps
from textspur.readers.pdf.suspects import Suspects, find_suspects
from textspur.readers.pdf.twins import find_twins

# Fewer characters lost from a visible line are an accident, such as a mark over a label.
_LEAST_RUN = 4
# A scan may bear a header or a stamp in real type.
STAMP_CHARACTERS = 200
_SPACE_EMS = 0.1


def find_hidden(
    page: OpenPage,
    text: str,
    objects: Objects,
    covers: list[Box],
    layered: bool,
) -> list[Span]:
    """Ranges of hidden characters, with the white space between them."""
    suspects = find_suspects(objects, page.box, covers, layered)
    suspects.every -= {at for at in suspects.flat if not _spells(page, objects.handles[at])}
    if not suspects.every:
        return []
    letters = _letters(page, text, objects, suspects)
    if letters and is_mostly_picture(page, objects):
        letters = _without_ocr_layer(text, objects, suspects, letters)
    hidden = [index for at in letters.keys() & suspects.tiny for index in letters[at]]
    if doubtful := {at: letters[at] for at in letters if at not in suspects.tiny}:
        hidden += _unseen(page, objects, suspects, doubtful, [])
    if hidden:
        hidden = _without_repeated(page, text, objects, suspects, letters, set(hidden))
    spans: list[Span] = []
    for index in sorted(hidden):
        adjoins = spans and not any(map(_has_ink, text[spans[-1][1] : index]))
        spans.append((spans.pop()[0] if adjoins else index, index + 1))
    return spans


def blanks(page: OpenPage, text: str, spans: list[Span]) -> dict[int, str]:
    """What takes the hidden characters' places: nothing, or a space where they leave a gap."""
    edits: dict[int, str] = {}
    done = 0
    for start, end in spans:
        while start > done and text[start - 1] == " ":
            start -= 1
        while text[end : end + 1] == " ":
            end += 1
        if re.search(f"\r\n|{LINE_END_HYPHEN}", text[start:end]) and end - start > 1:
            filler = "\r\n"
        else:
            filler = " " if _leaves_gap(page, start - 1, end) else ""
        edits |= dict.fromkeys(range(start, end), "") | dict(enumerate(filler, start))
        done = end
    return edits


def _has_ink(character: str) -> bool:
    return character == LINE_END_HYPHEN or (character.isprintable() and character != " ")


def _spells(page: OpenPage, handle: Any) -> bool:
    """Whether text with no outline is words. Spaces can have odd codes, but few different ones."""
    # A font that is not in the file may lack its glyphs only on this machine.
    embedded = api.FPDFFont_GetIsEmbedded(api.FPDFTextObj_GetFont(handle))
    return bool(embedded) and len(set(object_text(page.characters, handle))) > 2


def _letters(
    page: OpenPage, text: str, objects: Objects, suspects: Suspects
) -> dict[int, list[int]]:
    """The printing characters of each suspect that has any."""
    numbers = {bytes(objects.handles[at]): at for at in suspects.every}
    owners = bulk.each("FPDFText_GetTextObject", range(len(text)), page.characters)
    addresses = np.frombuffer(b"".join(owners), np.uintp)
    letters: dict[int, list[int]] = {}
    for index in (
        np.isin(addresses, np.frombuffer(b"".join(numbers), np.uintp)).nonzero()[0].tolist()
    ):
        if _has_ink(text[index]):
            letters.setdefault(numbers[bytes(owners[index])], []).append(index)
    return letters


def _without_ocr_layer(
    text: str, objects: Objects, suspects: Suspects, letters: dict[int, list[int]]
) -> dict[int, list[int]]:
    """A scan's text is drawn without ink over its picture, or with ink under it."""
    texts = np.array(list(letters))
    pictures = objects.of_kind(api.FPDF_PAGEOBJ_IMAGE)
    touching, touched = overlaps(objects.boxes[texts], objects.boxes[pictures])
    layer = {
        at
        for at, picture in zip(texts[touching].tolist(), pictures[touched].tolist(), strict=True)
        if at in suspects.inkless or at < picture
    }
    if sum(map(_has_ink, text)) - sum(len(letters[at]) for at in layer) > STAMP_CHARACTERS:
        return letters
    return {at: found for at, found in letters.items() if at not in layer}


def _without_repeated(
    page: OpenPage,
    text: str,
    objects: Objects,
    suspects: Suspects,
    letters: dict[int, list[int]],
    hidden: set[int],
) -> list[int]:
    """A character is seen if any copy of it is."""
    texts = [at for at, found in letters.items() if not hidden.isdisjoint(found)]
    twins = find_twins(page, len(text), objects, texts)
    if repeated := {at: letters[at] for at, own in zip(texts, twins, strict=True) if own}:
        copies = list(chain.from_iterable(twins))
        unseen = _unseen(page, objects, suspects, repeated, copies)
        hidden -= set(chain.from_iterable(repeated.values())).difference(unseen)
    return list(hidden)


def _unseen(
    page: OpenPage,
    objects: Objects,
    suspects: Suspects,
    letters: dict[int, list[int]],
    copies: list[int],
) -> list[int]:
    indices = [index for found in letters.values() for index in found]
    boxes = bulk.table("FPDFText_GetCharBox", indices, page.characters)[:, [0, 2, 1, 3]]
    comparison = Comparison(page, objects, np.array([*letters, *copies]), boxes)
    unseen, done = [], 0
    for at, found in letters.items():
        own = range(done, done + len(found))
        done = own.stop
        # Text without ink may spell out a picture of itself, or letters drawn as outlines.
        if at in suspects.inkless and 2 * sum(map(comparison.is_busy, own)) >= len(own):
            continue
        for shown, group in groupby(own, comparison.shows):
            run = [indices[box] for box in group]
            if not shown and len(run) >= min(_LEAST_RUN, len(own)):
                unseen += run
    return unseen


def _leaves_gap(page: OpenPage, before: int, after: int) -> bool:
    boxes = bulk.table("FPDFText_GetLooseCharBox", [before, after], page.characters)
    (left, top, right, bottom), (next_left, next_top, next_right, next_bottom) = boxes.tolist()
    gap = max(next_left - right, left - next_right, next_bottom - top, bottom - next_top)
    return bool(gap > _SPACE_EMS * max(top - bottom, right - left))
