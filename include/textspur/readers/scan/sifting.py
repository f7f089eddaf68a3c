"""Drop what the engine has made of specks, rules, maps and photos."""

from collections.abc import Iterable

from textspur.readers.scan.engine import make_block
from textspur.scan import Block, Line, Word

# Confidences, of 100.
_JUNK, _PICTURE, _POOR, _DOUBTFUL, _GOOD = 15, 35, 45, 55, 70
_LEAST_WORDS = 3


def letters_in(words: Iterable[Word]) -> int:
    return sum(sum(map(str.isalnum, word.text)) for word in words)


def confidence(words: list[Word]) -> float:
    """The mean over their letters and digits. Specks read as punctuation, and confidently."""
    return sum(letters_in([word]) * word.confidence for word in words) / max(letters_in(words), 1)


def sifted(blocks: list[Block]) -> list[Block]:
    words = words_of(blocks)
    is_good = confidence(words) >= _GOOD
    sure = [word for word in words if word.confidence >= _GOOD and letters_in([word]) > 2]
    if not (is_good and letters_in(words) > 1) and len(sure) < _LEAST_WORDS:
        return []
    kept = []
    for block in blocks:
        # On a page that reads badly all over, a poor line is still the best there is.
        is_picture = is_good and len(list(block.lines())) > 2
        least = _POOR if is_picture and confidence(words_of([block])) < _DOUBTFUL else _JUNK
        if is_picture and confidence(words_of([block])) < _PICTURE:
            continue
        paragraphs = [
            [_trimmed(line) for line in lines if confidence(line.words) >= least or _is_prose(line)]
            for lines in block.paragraphs
        ]
        kept.append(make_block(paragraphs, block.turn))
    return [block for block in kept if block]


def words_of(blocks: list[Block]) -> list[Word]:
    return [word for block in blocks for line in block.lines() for word in line.words]


def _is_prose(line: Line) -> bool:
    """The engine can have no confidence at all in a long word that it has read well."""
    words = [word.text.strip(".,;:-") for word in line.words]
    lower = sum(
        len(word) for word in words if len(word) > 4 and word[1:].isalpha() and word[1:].islower()
    )
    return lower > 0.7 * sum(map(len, words))


def _trimmed(line: Line) -> Line:
    """Without the marks at its ends that are the edge of the sheet or a column's rule."""
    for end in (0, -1):
        while line.words and not letters_in([word := line.words[end]]):
            if word.confidence >= _GOOD and word.text not in "|_":
                break
            del line.words[end]
    return line
