"""simplemma's word lists, as tries that are built once for each user of a machine.

As plain dictionaries, seven languages take 800 MB and five seconds in every process.
"""

import subprocess
import sys
from collections.abc import Mapping
from functools import cache

from platformdirs import user_cache_path
from simplemma import __version__ as simplemma_version
from simplemma.strategies.dictionaries import TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_FOLDER = user_cache_path("textspur") / f"lexicon-{simplemma_version}"
TRIES = TrieDictionaryFactory(cache_max_size=16, disk_cache_dir=str(_FOLDER))


@cache
def has_lexicon(language: str) -> bool:
    """Whether there is a word list for the language. If so, it is now ready in `TRIES`."""
    if language not in SUPPORTED_LANGUAGES:
        return False
    if not (_FOLDER / f"{language}.ready").exists():
        # In a process of its own, so that the 700 MB that Polish takes are given back.
        subprocess.run([sys.executable, "-P", "-m", __name__, language], check=True)
    return True


def prepare() -> None:
    """Build the usual languages' tries now, rather than in the first run."""
    for language in ("de", "en", "cs", "sk", "fr", "es", "pl"):
        has_lexicon(language)


def lexicon(language: str) -> Mapping[str, str]:
    """Word forms, in their usual letter case, to lemmas. Empty for a language with no list."""
    return TRIES.get_dictionary(language) if has_lexicon(language) else {}


def is_word(word: str, language: str) -> bool:
    forms = lexicon(language)
    return any(forms.get(form) for form in (word, word.lower(), word.capitalize()))


def _build(language: str) -> None:
    # Not in the caller: filelock adds an audit hook, which triples the cost of a call to PDFium.
    from filelock import FileLock

    _FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(_FOLDER / f"{language}.lock"):
        TRIES.get_dictionary(language)
        (_FOLDER / f"{language}.ready").touch()


if __name__ == "__main__":
    _build(sys.argv[1])
