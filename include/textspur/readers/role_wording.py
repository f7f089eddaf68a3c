"""How theses name and word their formal parts, in German, English, Czech, Slovak, French,
Spanish and Polish. The patterns expect text that went through `plain`."""

import re
import unicodedata

from textspur.document import Role

_NUMBER = (
    r"(?:(?:chapter|kapitel|kapitola|appendix|anhang|priloha|annexe|anexo) )?"
    r"(?:\d{1,2}|[ivx]{1,4}|[a-h])[.):\d]* "
)

_CONTENTS = r"""
    inhalt(s(verzeichnis|ubersicht))? | gliederung
  | (abbildung|tabelle|formel|algorithme|anhang|anlage|listing|quellcode|quelltext|code|diagramm)
        [sn]?(-\ und\ \w+)?verzeichnis
  | (verzeichnis|liste)\ der\ (abbildungen|tabellen|algorithmen|listings|formeln|anhange)
  | (table\ of\ )?contents? | (list\ of\ )?listings
  | (list|table|index)\ of\ (figures|tables|algorithms|illustrations|equations|appendices)
        (\ and\ (figures|tables))?
  | obsah | [sz][eo]znam\ (obraz(ku|kov)|tabul(ek|iek)|graf(u|ov)|algoritm(u|ov)|ilustraci[i]?
        |vypisu(\ kodu)?|priloh)(\ a\ \w+)?
  | sommaire | (table|liste|index)\ des\ (matieres|figures|tableaux|illustrations|annexes)
  | contenidos? | tabla\ de\ contenidos? | indice(\ general)?
  | (indice|lista)\ de\ (contenidos?|figuras|tablas|cuadros|ilustraciones|algoritmos|graficos)
  | (spis|wykaz)\ (tresci|rysunkow|tabel|tablic|ilustracji|wykresow|listingow|algorytmow)
"""
_BIBLIOGRAPHY = r"""
    ((verwendete|zitierte|weiterfuhrende)\ )?
        (literatur|quellen)(-?\ und\ (literatur|quellen))?(verzeichnis|angaben|liste|nachweise?)?
  | (internet|online|web|bild)-?quellen(verzeichnis)? | (primar|sekundar)literatur | referenzen
  | (selected\ )?(biblio|webo|sito|neto)gra(ph|f)(y|ie|ia)
  | (list\ of\ )?(references|sources|literature)(\ (cited|used))?
  | reference(\ list)? | works\ cited
  | ([sz][eo]znam\ )?((pouzit|citovan|odborn)\w+\ )?(literatur[ay]|zdroj(e|u|ov)|pramen[yu])
        (\ a\ (\w+\ )?(literatur[ay]|zdroj(e|u|ov)|pramen[yu]))?
  | (zoznam\ )?bibliografick\w+\ (odkaz(y|ov)|citace)
  | \w+graph(y|ie)\ (and|et)\ (references|\w+graphie)
  | references\ bibliographiques | referencias(\ bibliograficas)? | fuentes(\ consultadas)?
  | (spis|wykaz)\ (literatury|zrodel) | pismiennictwo | zrodla
  | (eigene\ )?(publikationen|veroffentlichungen) | publikations(liste|verzeichnis)
  | ((list\ of|liste\ des|lista\ de)\ )?(own\ |author.?s\ )?publica(tions|ciones)
  | ([sz][eo]znam\ |spis\ |wykaz\ )?publika(ce|ci[ei]?|cj[ei])(\ autor.*)?
"""
_DECLARATION = r"""
    ((eidesstattliche|ehrenwortliche|personliche|schriftliche)\ )?
        (selb(st)?standigkeits|eigenstandigkeits|plagiats|urheberschafts|ehren)?
        (erklarung|versicherung)(\ (an|zur|zum|uber|der|des|gemass)\ .*)?
  | ((statutory|sworn|author.?s)\ )?declaration(\ (of|on|in|de|sur|d.)\ ?.*)? | affidavit
  | statement\ of\ (authorship|originality)
  | (cestne\ )?(prohlaseni|vyhlasenie|prehlasenie)(\ autor\w+)?
  | (attestation|engagement)\ (sur|de)\ .* | declaracion(\ (de\ .*|jurada))? | oswiadczenie(\ .*)?
"""
_PARTS = {
    Role.CONTENTS: _CONTENTS,
    Role.BIBLIOGRAPHY: _BIBLIOGRAPHY,
    Role.DECLARATION: _DECLARATION,
}
# Groups that capture would make every failed alternative several times as slow.
_NAMES = "|".join(f"(?P<{part}>{names.replace('(', '(?:')})" for part, names in _PARTS.items())
_TITLE = re.compile(f"(?:{_NUMBER})?(?x:{_NAMES})[.:]?")
LONGEST_TITLE = 80

APPENDIX = re.compile(r"\b(?:anhang|anlage|appendi|priloh|annex|anexo|apendice|zalacznik|dodat)")

# How a declaration starts that has no heading of its own, as printed.
OATH_OPENINGS = (
    *("Ich ", "Hiermit", "Wir ", "I ", "I, ", "Hereby", "We hereby", "We declare", "Prohla"),
    *("Čestn", "Tímto", "Místop", "Vyhlas", "Prehlas", "Je ", "Declaro", "Yo", "Oświadcz"),
    *("Niniejszym", "Świadom", "Ja", "Erklärung", "Declaration", "Por la presente"),
)
OATH = re.compile(
    r"\b(?:(?:erklare|versichere|bestatige)n?|declar[eo]|certif(?:y|ie|ico)|confirm|affirm|atteste"
    r"|prohlasuj[iu]|(?:vy|pre)hlasujem|oswiadczam)\b"
)
OWN_WORK = re.compile(
    r"selb(?:st)?.?standig|eigenstandig|fremde hilfe|hilfsmittel|own (?:original )?work|on my own"
    r"|independently|myself|original (?:authorial )?work|sole author|unaided|samostatn|samodzieln"
    r"|(?:auto|veden)\w+ (?:dil|vedouc)|plagia|travail (?:personnel|original)|moi-meme|autori?a\b"
    r"|trabajo (?:es )?(?:original|propio)|osobiscie"
)
# What the rest of a declaration speaks of: sources, copies, examinations, law and consent.
DECLARATION_TERM = re.compile(
    rf"{OATH.pattern}|{OWN_WORK.pattern}|\b(?:"
    r"quellen|wortlich|wortlaut|sinngemass|kenntlich|gekennzeichnet|entnommen|entlehn|prufungs"
    r"|fassung|einverstand|erklarung|veroffentlich|tauschung|vorgelegt|eingereicht|rechtlich"
    r"|sources|cited|citation|quot|verbatim|submitted|examination|degree|copyright|licen[cs]|act\b"
    r"|obligations|zdroj|pramen|literatur|zakon|souhlas|suhlas|autorsk|opravn|dil[oa]\b|cite"
    r"|fraude|fuentes|citad|ustaw|praw|wersj|tytul)"
)
SIGNATURE = re.compile(r"unterschrift|signature|podpis|firma|\bdat(?:um|e)\b|\bdne\b|____|\.\.\.\.")

# Verbs and conjunctions that sentences need and titles of works seldom have, as printed.
_PROSE_WORDS = frozenset(
    """ist sind wird werden wurde wurden war dass nicht sich kann können hat haben auch dies diese
    is are was were has have had that this these which can be been not it they we will would
    je jsou sú byl byla bylo bol že který která které ktorý ktorá ktoré se sa lze však také tento
    est sont été que qui ce cette il elle ne pas nous peut es son fue este esta puede ha han
    jest są był że się który która które nie można przez""".split()
)

_INSTITUTION = r"univer[sz]i|uniwersytet|hochschule|fa[ck]ult|politechnika|wydzial|vysok[ae] |ecole"
_KIND_OF_WORK = (
    r"\b(?:\w*arbeit|\w*thesis|dissertation|prac[ae]|memoire|these|tesis|trabajo (?:de )?fin)\b"
)
FORMALITIES = (
    r"vorgelegt|eingereicht|betreuer|gutachter|prufer|matrikel|submitted|supervis|advis[eo]r"
    r"|vedouci|veduci|skolitel|promotor|opiekun|tutor|presente|directeur|degree|bachelor|master"
)
_COVER_SIGNS = [re.compile(sign) for sign in (_INSTITUTION, _KIND_OF_WORK, FORMALITIES)]
# What a cover prints large without its being the title.
COVER_LABEL = re.compile(
    rf"(?:\S+ ){{0,2}}(?:\w*(?:{_INSTITUTION})|institut|department|katedra|fachbereich).*"
    rf"|(?:\S+ ){{0,2}}{_KIND_OF_WORK}(?: \S+){{0,3}}"
)
COVER_FIELDS = (
    r"\b(?:studiengang|studienfach|lehrstuhl|abgabe|dozent|verfasser|prof\b|dr\.|school of"
    r"|student (?:id|n)|study program|examiner|studijn|odbor|encadr|sous la direction|soutenu"
    r"|director|grado en|kierun|nr albumu)"
)
# The one sentence that covers have.
FORMULA = re.compile(
    r"zur erlangung (?:des|der)|partial fulfil|for the degree of|(?:pour|de) l.?obtention d"
    r"|para (?:optar|obtener) [ae]l|(?:thesis|dissertation) (?:submitted|presented) (?:to|in|for)"
    r"|(?:wykonana|napisana) pod kierunkiem"
)
BY = re.compile(r"\b(?:von|by|par|por|autor|author):?$")
TITLE_FIELD = re.compile(
    r"(?:thema|titel|title|topic|název|téma|titre|sujet|título|tytuł|temat)(?: \w+){0,2} ?:\s*",
    re.IGNORECASE,
)
FIRST_SECTION = re.compile(
    rf"(?:1|1\.1|i)[.)]? (?!\w*(?:{FORMALITIES}|{_INSTITUTION}))[^:\d]*$"
    r"|(?:abstra[ck]t|zusammenfassung|kurzfassung|summary|resumen?|streszczenie|anota[ct]\w+"
    r"|einleitung|einfuhrung|introduc[ct]ion|uvod|wstep|vorwort|preface|danksagung|acknowledg\w+"
    r"|podekovani|podakovanie|remerciements|agradecimientos|podziekowania|sperrvermerk)(?:[.:]|$)"
)

_STROKES = str.maketrans({"ł": "l", "ß": "ss", "’": "'"})


def plain(text: str) -> str:
    """Lower case, without accents, with single spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.lower().translate(_STROKES))
        text = decomposed.encode("ascii", "ignore").decode()
    return " ".join(text.lower().split())


def is_prose(paragraph: str) -> bool:
    words = paragraph.split()
    count = sum(map(_PROSE_WORDS.__contains__, words))
    return count >= max(2, len(words) / 16)


def cover_signs(words: str) -> int:
    """How many of these three the words name: an institution, a kind of work, a formality."""
    return sum(bool(sign.search(words)) for sign in _COVER_SIGNS)


def part_named(title: str) -> Role | None:
    """The formal part that a heading opens, if the whole heading is one of its names."""
    found = _TITLE.fullmatch(plain(title)) if len(title) <= LONGEST_TITLE else None
    return Role(found.lastgroup) if found and found.lastgroup else None
