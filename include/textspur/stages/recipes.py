"""A recipe names a stage's version and settings, and those of the stages before it."""

from textspur import readers
from textspur.keys import digest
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
        # A higher limit gives refused files another try, and leaves the loaded ones alone.
        self._refusal = digest(readers.VERSION, settings.limits)

    def of_submission(self, has_document: bool) -> str:
        return self._load if has_document else self._refusal
