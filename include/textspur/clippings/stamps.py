"""Decide which print is the archive's stamp, and keep it and handwriting out of the text."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz, process, utils

from textspur.clippings.boxes import lies_in, widened
from textspur.clippings.model import Clipping, Stamp
from textspur.scan import Block, Line, Scan, Word, around

Page = tuple[Scan, Clipping]

# Of 100: a stamp is seldom read the same way twice.
_SAME_LINE, _SAME_WORD = 80, 72
# Under a stamp, a word that reads worse than this is a blend of two.
_LEGIBLE = 60
# An archive has a few stamps. The bound keeps the search linear in a dossier of labels.
_MOST_LINES = 500


def recurring_stamps(clippings: Iterable[Clipping]) -> list[str]:
    """The lines of stamps that are on two pages or more."""
    counts: dict[str, int] = {}
    for clipping in clippings:
        lines = (line for stamp in clipping.stamps for line in stamp.text.splitlines())
        for line in dict.fromkeys(_like(line, counts, _SAME_LINE) or line for line in lines):
            if line in counts or len(counts) < _MOST_LINES:
                counts[line] = counts.get(line, 0) + 1
    return [line for line, count in counts.items() if count > 1]


def without_stamps(pages: Sequence[Page], known_stamps: Iterable[str] = ()) -> list[Scan]:
    """The scans without the words of stamps and handwriting."""
    return [scan for scan, _ in cleaned(pages, known_stamps)]


def cleaned(pages: Sequence[Page], known_stamps: Iterable[str]) -> list[Page]:
    """Also without the headlines that are stamps."""
    known = [line for stamp in known_stamps for line in stamp.splitlines()]
    known += recurring_stamps(clipping for _, clipping in pages)
    return [_Eraser(*page, known).cleaned() for page in pages]


def _like(text: str, others: Iterable[str], least: int) -> str | None:
    found = process.extractOne(
        text, list(others), scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=least
    )
    return found[0] if found else None


class _Eraser:
    def __init__(self, scan: Scan, clipping: Clipping, known: list[str]) -> None:
        self._scan, self._clipping, self._known = scan, clipping, known
        stamps = [stamp for stamp in clipping.stamps if self._is_stamp(stamp)]
        self._on_paper = [widened(one.box, 4) for one in stamps if not one.overprints]
        self._on_text = [one.box for one in stamps if one.overprints]
        lines = [*known, *(stamp.text for stamp in stamps)]
        # Short lines are told by their place only: an article may have the same one.
        self._telling = [line for line in known if len(line) >= 12]
        self._stamp_words = [word for line in lines for word in line.split() if len(word) > 3]

    def cleaned(self) -> Page:
        headlines = [
            headline
            for headline in self._clipping.headlines
            if not lies_in(headline.box, self._on_paper + self._on_text)
            and (headline.spans or not self._has_known_words(headline.text))
        ]
        scan = replace(self._scan, blocks=list(self._blocks()))
        return scan, replace(self._clipping, headlines=headlines)

    def _has_known_words(self, text: str) -> bool:
        """As one line, or as the lines of a stamp in one size, which read as one headline."""
        lines = [line for line in self._telling if fuzz.partial_ratio(line, text) >= _SAME_LINE]
        return (
            bool(lines)
            and 0.8 * len(text) <= sum(map(len, lines))
            and len(text) >= 0.8 * min(map(len, lines))
        )

    def _is_stamp(self, stamp: Stamp) -> bool:
        lines = stamp.text.splitlines()
        return stamp.certain or any(_like(line, self._known, _SAME_LINE) for line in lines)

    def _blocks(self) -> Iterator[Block]:
        for block in self._scan.blocks:
            kept = (list(self._lines(paragraph)) for paragraph in block.paragraphs)
            if paragraphs := [lines for lines in kept if lines]:
                yield replace(block, paragraphs=paragraphs)

    def _lines(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            words = [word for word in line.words if not self._is_foreign(word)]
            text = " ".join(word.text for word in words)
            # The article may name the archive, but hardly in a line that has nothing else.
            stamp_line = _like(text, self._telling, _SAME_LINE)
            if words and not (stamp_line and len(text) <= len(stamp_line) + 2):
                yield replace(line, words=words, box=around(word.box for word in words))

    def _is_foreign(self, word: Word) -> bool:
        if word.box in self._clipping.scribbles or lies_in(word.box, self._on_paper):
            return True
        return lies_in(word.box, self._on_text) and (
            word.confidence < _LEGIBLE or bool(_like(word.text, self._stamp_words, _SAME_WORD))
        )
