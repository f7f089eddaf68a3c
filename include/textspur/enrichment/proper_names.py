"""Tell a name from a technical term. Models trained on news take either for an entity."""

import regex

from textspur.language.lexicon import lexicon

_LONGEST_NAME = 100
_DECLINED = ("n", "en", "e", "se")
_LINKS = frozenset("& and of for the und für der des van von zu de du la da di am an im".split())
# These make an organisation's name out of ordinary words.
_INSTITUTION = regex.compile(
    r"\b(?:Universit|Institut|Minist|Foundation|Association|Society|Council|Commission|Agency"
    r"|Academy|College|Organi[sz]ation|Union|Nation|Bureau|Parlia?ment|Bundes)"
    r"|\w (?:Bank|Office|Cent(?:er|re)|Court|Party|GmbH|AG|Inc|Ltd)\b|Bank of"
    r"|(?i:hochschule|stiftung|ministerium|verband|verein|partei|kommission|gesellschaft"
    r"|gemeinschaft|organisation|zentralbank)\b"
)
_EDGES = regex.compile(
    r"^(?:(?i:the|der|die|das|de[nms]) |\P{L})+|(?: et al\.?|['’]s|[^\p{L}\p{M}])+$"
)
_WORD = regex.compile(r"(?:Ma?c|[OD]['’])?\p{Lu}[\p{Ll}\p{M}]+|\p{Lu}\.|GmbH")


def trimmed(found: str) -> str:
    """Without an article, a possessive, "et al." or a footnote's number."""
    return _EDGES.sub("", found) if len(found) <= _LONGEST_NAME else ""


def is_institution(name: str) -> bool:
    return bool(_INSTITUTION.search(name)) and (" " in name or len(name) > len("Organisation"))


def is_spelt_as_name(name: str) -> bool:
    """Of abbreviations, only those in a dictionary pass: most stand for a method or a protocol."""
    words = regex.split(r",? |-", name)
    return words[0] not in _LINKS and all(
        _WORD.fullmatch(word) or word in _LINKS or _is_known_abbreviation(word) for word in words
    )


def is_term(name: str) -> bool:
    """Such as "Random Forest" or "Feature-Auswahl". German texts borrow these from English too."""
    words = [word for word in name.split() if word not in _LINKS and not word.endswith(".")]
    parts = [part for word in words if "-" in word for part in word.split("-")]
    return all(map(_is_ordinary, words)) or any(map(_is_ordinary, parts))


def is_german_noun(name: str) -> bool:
    """Such as "Beispiele" or "Angabe der Argumente": a name has no plural in the dictionary."""
    words, german = name.split(), lexicon("de")
    if len(words) > 1 and words[1] not in _LINKS:
        return False
    lemma = german.get(words[0].rpartition("-")[2])
    return lemma is not None and any(german.get(lemma + ending) == lemma for ending in _DECLINED)


def is_in_dictionary(name: str) -> bool:
    return all(word in lexicon("de") or word in lexicon("en") for word in name.split())


def _is_known_abbreviation(word: str) -> bool:
    return len(word) > 1 and word.isupper() and word in lexicon("de")


def _is_ordinary(word: str) -> bool:
    english = lexicon("en")
    return word.lower() in english and (word.isupper() or word not in english)
