"""The letters that languages add to ASCII."""

import string

_LETTERS = {
    "ca": "àçèéíïòóúü",
    "cs": "áčďéěíňóřšťúůýž",
    "da": "åæøé",
    "de": "äöüßé",
    "en": "",
    "es": "áéíñóúü",
    "et": "äõöüšž",
    "fi": "äöå",
    "fr": "àâæçèéêëîïôœùûüÿ",
    "hr": "čćđšž",
    "hu": "áéíóöőúüű",
    "is": "áðéíóúýþæö",
    "it": "àèéìòù",
    "lt": "ąčęėįšųūž",
    "lv": "āčēģīķļņšūž",
    "nl": "éèëïöü",
    "no": "åæøé",
    "pl": "ąćęłńóśźż",
    "pt": "àáâãçéêíóôõú",
    "ro": "ăâîșțş",
    "sk": "áäčďéíĺľňóôŕšťúýž",
    "sl": "čšž",
    "sv": "åäöé",
    "tr": "âçğıöşü",
}


def is_foreign(reading: str, language: str) -> bool:
    if reading.isascii() or not reading.isalpha() or language not in _LETTERS:
        return False
    return reading.lower()[0] not in letters(language)


def letters(language: str) -> list[str]:
    """Small letters and the common ligatures."""
    return [*string.ascii_lowercase, *_LETTERS.get(language, ""), "ff", "fi", "fl", "ffi", "ffl"]
