"""Tesseract's languages: their names, which are installed, and how to get the others."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from textspur.outcome import Reason, Refusal, TextspurError

# German in Fraktur, under its old name and its new one.
FRAKTUR = ("frk", "deu_latf")
# Each of Tesseract's names, and the ISO 639 code under which its text is detected.
_NAMES = dict(
    entry.partition(":")[::2]
    for entry in """
    afr:af amh:am ara:ar asm:as aze:az aze_cyrl bel:be ben:bn bod:bo bos:bs bre:br bul:bg cat:ca
    ceb ces:cs chi_sim:zh chi_sim_vert chi_tra chi_tra_vert chr cos cym:cy dan:da deu:de deu_latf
    div:dv dzo ell:el eng:en enm epo:eo est:et eus:eu fao:fo fas:fa fil:tl fin:fi fra:fr frk frm
    fry:fy gla:gd gle:ga glg:gl grc guj:gu hat heb:he hin:hi hrv:hr hun:hu hye:hy iku ind:id isl:is
    ita:it ita_old jav jpn:ja jpn_vert kan:kn kat:ka kat_old kaz:kk khm:km kir:ky kmr kor:ko
    kor_vert lao:lo lat:la lav:lv lit:lt ltz:lb mal:ml mar:mr mkd:mk mlt:mt mon:mn mri msa:ms
    mya:my nep:ne nld:nl nor:no oci ori:or pan:pa pol:pl por:pt pus:ps que ron:ro rus:ru san sin:si
    slk:sk slv:sl snd spa:es spa_old sqi:sq srp srp_latn:sr sun swa:sw swe:sv syr tam:ta tat tel:te
    tgk:tg tha:th tir ton tur:tr uig ukr:uk urd:ur uzb:uz uzb_cyrl vie:vi yid:yi yor
    """.split()
)
_BY_CODE = {code: name for name, code in _NAMES.items() if code}
_NO_LANGUAGES = ("osd", "equ", "snum")
# Where Debian, Fedora, Arch, a build from source and Homebrew put the data.
_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract-ocr/4.00/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
    f"{sys.base_prefix}/share/tessdata",
)


def data_folder() -> Path | None:
    chosen = os.environ.get("TESSDATA_PREFIX")
    folders = map(Path, [chosen] if chosen else _FOLDERS)
    return next((folder for folder in folders if any(folder.glob("*.traineddata"))), None)


def installed_languages() -> tuple[str, ...]:
    """None without the engine."""
    folder = data_folder() if find_spec("tesserocr") else None
    names = [file.stem for file in folder.glob("*.traineddata")] if folder else []
    return tuple(sorted(name for name in names if name not in _NO_LANGUAGES))


def name_for(code: str) -> str | None:
    return _BY_CODE.get(code)


def in_other_type(name: str) -> str | None:
    """An installed language in Fraktur for one in roman type, and the other way round."""
    others = ("deu", "eng") if name in FRAKTUR else FRAKTUR
    return next((other for other in others if other in installed_languages()), None)


def check_name(language: str) -> str:
    """Raises `TextspurError` unless it is a name such as deu, or several joined by "+"."""
    for name in language.split("+"):
        if name not in _NAMES and name not in installed_languages():
            hint = name_for(name.lower())
            advice = f"Use {hint}." if hint else "Names are such as deu, eng, frk or deu+eng."
            raise TextspurError(f"{name!r} is not the name of an OCR language. {advice}")
    return language


def require(language: str | None) -> str | None:
    """The language under its installed name. Raises `Refusal` with the command that installs it."""
    if language:
        check_name(language)
    if not find_spec("tesserocr"):
        raise Refusal(Reason.OCR_MISSING, "Run: pip install tesserocr")
    installed = installed_languages()
    if not language:
        if not installed:
            raise Refusal(Reason.OCR_MISSING, install_advice("deu", "eng", "frk"))
        return None
    fraktur = next((name for name in FRAKTUR if name in installed), FRAKTUR[0])
    names = [fraktur if name in FRAKTUR else name for name in language.split("+")]
    if missing := [name for name in names if name not in installed]:
        raise Refusal(Reason.OCR_MISSING, install_advice(*missing))
    return "+".join(names)


def install_advice(*names: str) -> str:
    packages = [f"tesseract-ocr-{name.replace('_', '-')}" for name in names]
    return f"Run: apt-get install {' '.join(packages)}"
