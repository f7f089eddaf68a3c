"""Whether a name inside a file tells anything, and whether it could be a given person's."""

import re
import unicodedata
from collections.abc import Sequence

from textspur.labels import Submitter

# A name with one of these words is an account, a machine, a program or an institution.
_GENERIC = frozenset(
    """
    user users benutzer anwender nutzer usuario utilisateur uzivatel pouzivatel uzytkownik utente
    admin administrator administrador administrateur spravce root owner besitzer eigentumer
    proprietaire propietario guest gast default standard unknown unbekannt anonymous anonym author
    autor auteur name vorname nachname your student studentin students test temp home privat private
    family familie customer kunde client preferred registered licensed none null
    pc computer laptop notebook desktop rechner workstation windows microsoft office word excel
    powerpoint macbook imac apple acer asus dell hp lenovo thinkpad medion samsung toshiba sony vaio
    fujitsu huawei surface msi libreoffice openoffice writer latex tex overleaf pandoc python docx
    openpyxl apache poi aspose google adobe acrobat canva pdf reportlab scanner template vorlage
    university universitat universite universidad univerzita uniwersytet hochschule fakultat faculty
    institut institute lehrstuhl department bibliothek library rechenzentrum
    mustermann musterfrau
    """.split()
)
_COMPOUND = re.compile("benutzer|rechner|scanner|unnamed|administr")
_TITLES = frozenset("prof dr dipl ing mgr bc msc bsc phd von van der den del".split())
_NICKNAME_LETTERS = 3


def is_generic(name: str) -> bool:
    words = name_words(name)
    letters = "".join(words)
    return not _GENERIC.isdisjoint(words) or len(letters) < 4 or bool(_COMPOUND.search(letters))


def could_be(name: str, submitters: Sequence[Submitter]) -> bool:
    """True unless the submitters' names are known and `name` clearly is none of them."""
    if re.fullmatch(r"\S*[\d@]\S*", name):  # a login or an address, which may be theirs
        return True
    words = name_words(name)
    for submitter in submitters:
        own = name_words(submitter.name or "")
        login = (submitter.identifier or "").casefold()
        if not own or (login and login in name.casefold()) or _fits(words, own):
            return True
    return not submitters


def _fits(words: list[str], own: list[str]) -> bool:
    # One part of the name is enough: surnames change, and accounts use only the first name.
    joined = "".join(words)
    if joined.isascii() != "".join(own).isascii():  # another script cannot be compared
        return True
    if any(part in words or (len(part) > 3 and part in joined) for part in own if len(part) > 1):
        return True
    # "Kathi" for Katharina, or a login such as "emust".
    return len(words) == 1 and any(part[:_NICKNAME_LETTERS] in joined for part in own)


def name_words(name: str) -> list[str]:
    """Müller, Mueller and Muller all become muller."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l").replace("ø", "o"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[aou])e", "", plain))
    return [word for word in words if word not in _TITLES]
