"""Title pages, and the title that they print."""

import re
from itertools import groupby

from textspur.document import Role
from textspur.readers.pdf.layout.blocks import Block, ends_sentence
from textspur.readers.pdf.layout.style import Style
from textspur.readers.role_wording import OATH, part_named, plain

FRONT_PAGES = 5
_MOST_CHARACTERS = 1300
_LONGEST_BLOCK = 300

_INSTITUTION = r"univer[sz]i|uniwersytet|hochschule|fa[ck]ult|politechnika|wydzial|vysok[ae] |ecole"
_KIND_OF_WORK = (
    r"\b(?:\w*arbeit|\w*thesis|dissertation|prac[ae]|memoire|these|tesis|trabajo (?:de )?fin)\b"
)
_FORMALITIES = (
    r"vorgelegt|eingereicht|betreuer|gutachter|prufer|matrikel|submitted|supervis|advis[eo]r"
    r"|vedouci|veduci|skolitel|promotor|opiekun|tutor|presente|directeur|degree|bachelor|master"
)
_SIGNS = [re.compile(sign) for sign in (_INSTITUTION, _KIND_OF_WORK, _FORMALITIES)]
# What a title page prints large without its being the title.
_LABEL = re.compile(
    rf"(?:\S+ ){{0,2}}(?:\w*(?:{_INSTITUTION})|institut|department|katedra|fachbereich).*"
    rf"|(?:\S+ ){{0,2}}{_KIND_OF_WORK}(?: \S+){{0,3}}"
)


def mark_title_pages(front: list[list[Block]], style: Style) -> str | None:
    """`front` holds the blocks of the first pages. Returns the title."""
    front = [blocks for blocks in front if blocks]
    title = None
    for number, blocks in enumerate(front):
        if len(front) > 1 and _is_title_page(blocks, style, is_first=number == 0):
            title = title or _title(blocks, style.size)
            for block in blocks:
                if len(_text(block)) <= _LONGEST_BLOCK:
                    block.role = Role.TITLE_PAGE
    # A paper has its title above the text, and no page for it.
    return title or (_title(front[0][:6], 1.25 * style.size) if front else None)


def _text(block: Block) -> str:
    return " ".join([line.text for line in block.lines])


def _is_title_page(blocks: list[Block], style: Style, is_first: bool) -> bool:
    """Little text, hardly a sentence, and the words or the large type of a title page."""
    if sum([len(line.text) for block in blocks for line in block.lines]) > _MOST_CHARACTERS:
        return False
    texts = list(map(_text, blocks))
    words = plain(" ".join(texts))
    prose = sum(len(text) for text in texts if len(text) > 60 and ends_sentence(text))
    if prose > 0.4 * len(words) or OATH.search(words) or any(map(part_named, texts[:2])):
        return False
    signs = sum(bool(sign.search(words)) for sign in _SIGNS)
    if not is_first:
        return signs == len(_SIGNS) and prose < 0.2 * len(words)
    large = any(block.lines[0].size > 1.3 * style.size for block in blocks)
    return signs >= 2 or (large and not prose and (signs > 0 or len(words) < _LONGEST_BLOCK))


def _title(blocks: list[Block], least_size: float) -> str | None:
    """The largest passage that is neither the institution nor the kind of work."""
    candidates = []
    lines = [line for block in blocks for line in block.lines]
    for (size, bold), group in groupby(lines, lambda line: (round(line.size), line.bold)):
        passages: list[list[str]] = []
        bottom = float("-inf")
        for line in group:
            if abs(line.top - bottom) > 1.6 * size:
                passages.append([])
            passages[-1].append(line.text)
            bottom = line.bottom
        for passage in passages:
            text = "\n".join(passage)
            words = plain(text)
            if size >= round(least_size) and 5 < len(words) <= _LONGEST_BLOCK:
                if not (_LABEL.fullmatch(words) or part_named(text)):
                    candidates.append((" " in words, size, bold, len(text), text))
    if not candidates:
        return None
    title = re.sub(r"-\n(?=[a-zß-ž])", "", max(candidates)[-1])
    return title.replace("-\n", "-").replace("\n", " ")
