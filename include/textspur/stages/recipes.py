"""A recipe names a stage's version and settings, and those of the stages before it."""

from textspur import readers
from textspur.keys import digest
from textspur.readers import scan
from textspur.readers.scan.languages import installed_languages
from textspur.settings import Settings

# Raise a version when the stage's output changes. The next run redoes it and those after it.
_CHUNK, _PREPROCESS, _FEATURES, _LOAD = 1, 1, 1, 1


class Recipes:
    def __init__(self, settings: Settings) -> None:
        self.extract = digest(readers.VERSION, settings.limits.characters)
        self.chunk = digest(self.extract, _CHUNK, settings.chunks)
        self.preprocess = digest(self.chunk, _PREPROCESS, settings.preprocessing)
        self.features = digest(self.preprocess, _FEATURES, settings.features)
        self._load = digest(self.features, _LOAD)
        self.waiting = digest(self._load, "waiting for OCR")
        # A higher limit gives refused files another try, and leaves the loaded ones alone.
        self._refusal = digest(readers.VERSION, settings.limits)

    def of_submission(self, has_document: bool) -> str:
        return self._load if has_document else self._refusal

    def recognised(self, language: str | None) -> str:
        return digest(self._load, ocr_recipe(language))

    def lacking(self, language: str | None) -> str:
        """Outdated as soon as a language is installed."""
        return digest(self.recognised(language), installed_languages())

    def current(self, ocr_language: str | None) -> set[str]:
        """Those with which a submission needs no new look at its file."""
        with_ocr = self.waiting, self.recognised(ocr_language), self.lacking(ocr_language)
        return {self._load, self._refusal, *with_ocr}


def ocr_recipe(language: str | None) -> str:
    return digest(scan.VERSION, language)
