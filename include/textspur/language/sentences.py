"""Where sentences start. One set of rules serves all languages, since theses mix them.

sentencex and NLTK's Punkt both end a sentence in "im 19. Jahrhundert", and need one language.
"""

import re
from collections.abc import Iterable

from textspur.document import Paragraph

# These announce what follows, so they never end a sentence.
_LEADING = frozenset(
    """
    abb abs abschn anh anm aufl ausg bd bde bsp bspw bzgl bzw ca dipl dr evtl fa ggf ggfs gl hg hr
    hrsg ing inkl insb insbes jg kap lt nr phil prof rer rn sog vgl zit zzgl
    approx cf chap eds eq eqn eqs fig figs mr mrs pp thm viz vol vols vs
    bc čís kupř mgr mj např napr obr odst popř příp rndr srov tj tzn tzv vyd
    éd mlle mme dra ej núm pág págs sr sra hab inż np por rozdz rys tzw wg zob
    """.split()
)
# These, like initials, end a sentence only before a word that opens one.
_TRAILING = frozenset(
    """
    al alg apod art atd cap ch co corp def doc ebd ed env etc ff gem ibid inc itd itp jh jr ltd mio
    mrd ms nat resp sec sect st str tab usw
    """.split()
)
_OPENERS = frozenset(
    """
    aber als am auch auf außerdem bei da dabei dadurch daher damit danach dann das dazu dem den der
    des die dies diese dieser dieses durch ein eine er es für hier im in mit nach sie so somit um
    wenn wie wir zu zum zur
    after also an as at but for hence here however if it let on since so that the their then there
    therefore these they this thus to we when with
    je na pak pro ta tato ten tento to ce cette dans elle il la le les nous el en es las los por
    """.split()
)
# German marks an ordinal with a full stop, and capitalises the noun after it.
_BEFORE_ORDINAL = frozenset(
    "am beim bis das dem den der des die einem einer im ins seit vom zum zur".split()
)
_AFTER_ORDINAL = frozenset(
    """
    januar jänner februar märz april mai juni juli august september oktober november dezember jan
    feb aug sept okt nov dez jahrhundert jahrhunderts jh auflage aufl ausgabe semester klasse
    """.split()
)
_END = re.compile(
    r"[.!?…。！？।؟](?:(?<=[。！？])[”」』）]*+\s*+|[\"'”“’‘»«)\]]{0,3}+"
    # A footnote's number may cling to the full stop.
    r"(?:(?<![\d\s].)\d{1,3}+)?\s++)"
    r"(?=(?![a-z,;:.)\]])(\W{0,2}+)(\w{0,30}))"
)
_REACH = 24


def sentence_starts(text: str, paragraphs: Iterable[Paragraph]) -> list[int]:
    """Each paragraph starts a sentence, and so does whatever follows a real full stop."""
    starts = []
    for paragraph in paragraphs:
        start = paragraph.start
        starts.append(start)
        for end in _END.finditer(text, start, paragraph.end):
            stop, following = end.start(), end[2]
            if following[:1].islower() or end.end() == paragraph.end:
                continue
            words = text[max(start, stop - _REACH) : stop].rsplit(None, 2)
            if not words or (text[stop] == "." and _runs_on(words, following.lower())):
                continue
            start = end.end()
            starts.append(start)
    return starts


def _runs_on(words: list[str], following: str) -> bool:
    word = words[-1].lstrip("([„“\"'»«").lower()
    if word.isalpha():
        if word in _LEADING:
            return True
        if len(word) == 1 or word in _TRAILING:
            return following not in _OPENERS or words[-2:] == ["z.", "B"]
        return word == "no" and following.isdigit()
    if word.replace(".", "").isdigit():
        if len(words) == 1:  # the number of a heading or of an item in a list
            return True
        before = words[-2].lower()
        is_ordinal = before in _BEFORE_ORDINAL or following in _AFTER_ORDINAL or following.isdigit()
        return len(word) <= 3 and is_ordinal and following not in _OPENERS
    # "z.B.", "e.g.", "Ph.D." and a line of dots
    return word == "." or (word[-2:-1] == "." and word[-1].isalpha())
