"""Every setting, once. Places come from the environment, all else from one TOML file."""

import os
import tomllib
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct, structs
from platformdirs import user_data_path

from textspur.outcome import TextspurError

Positive = Annotated[int, Meta(gt=0)]
Month = Annotated[int, Meta(ge=1, le=12)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error, not a silent default."""


class Kind(StrEnum):
    SUBMISSIONS = "submissions"
    REFERENCES = "references"
    TEMPLATES = "templates"
    CLIPPINGS = "clippings"


class Collection(Section, frozen=True):
    source: str
    kind: Kind = Kind.SUBMISSIONS
    pattern: str | None = None
    manifest: str | None = None
    # Tesseract's name, such as "deu" or "frk". Without one, it is detected.
    ocr_language: str | None = None


class Limits(Section, frozen=True):
    megabytes: Positive = 500
    pages: Positive = 5_000
    characters: Positive = 10_000_000
    seconds: Positive = 300
    memory_megabytes: Positive = 2_048
    unpacked_megabytes: Positive = 2_000
    entries: Positive = 20_000
    archive_megabytes: Positive = 20_000
    archive_depth: Positive = 3


class Chunks(Section, frozen=True):
    size: Annotated[int, Meta(ge=50, le=100_000)] = 1_000
    overlap: Annotated[int, Meta(ge=0)] = 100

    def __post_init__(self) -> None:
        if self.overlap > self.size // 2:
            raise ValueError("overlap may be at most half of size")


class Preprocessing(Section, frozen=True):
    min_word_length: Positive = 4
    min_sentence_tokens: Positive = 2


class Features(Section, frozen=True):
    chunk_ngrams: Positive = 5
    document_ngrams: Positive = 20


class Semesters(Section, frozen=True):
    """The months on whose first day the semesters start."""

    summer: Month = 4
    winter: Month = 10

    def __post_init__(self) -> None:
        if self.summer >= self.winter:
            raise ValueError("summer must start before winter")


class Screening(Section, frozen=True):
    """What does not count as reuse. Lengths are in characters."""

    quotations: bool = True
    bibliography: bool = True
    title_page: bool = True
    contents: bool = True
    declaration: bool = True
    templates: bool = True
    common_phrases: bool = True
    short_matches: bool = True
    own_work: bool = True
    shortest_match: Positive = 60
    longest_quotation: Positive = 2_500
    longest_common_phrase: Positive = 300
    # A short phrase is common if so many unrelated works hold it.
    common_phrase_works: Annotated[int, Meta(ge=3, le=50)] = 5
    # A trace is rare up to so many unrelated works.
    rare_trace_works: Annotated[int, Meta(ge=2, le=25)] = 8
    # The most documents that one is aligned with.
    candidates: Annotated[int, Meta(ge=1, le=1_000)] = 50


class Deep(Section, frozen=True):
    """A model is a name on huggingface.co, or a folder."""

    model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    entity_models: dict[str, str] = msgspec.field(
        default_factory=lambda: {"de": "spacy/de_core_news_md", "en": "spacy/en_core_web_md"}
    )
    schedule: str = "0 5 * * *"
    # How many of the DAG's tasks run at once, each on one core.
    slots: Positive = 1


class Hints(Section, frozen=True):
    frequent_name_submitters: Positive = 5


class Settings(Section, frozen=True):
    nightly: str = "0 2 * * *"
    collections: dict[str, Collection] = {}
    semesters: Semesters = Semesters()
    limits: Limits = Limits()
    chunks: Chunks = Chunks()
    preprocessing: Preprocessing = Preprocessing()
    features: Features = Features()
    screening: Screening = Screening()
    hints: Hints = Hints()
    deep: Deep = Deep()


def cores() -> int:
    return os.process_cpu_count() or 1


def home() -> Path:
    return (
        Path(os.environ.get("TEXTSPUR_HOME") or user_data_path("textspur")).expanduser().resolve()
    )


def warehouse_url() -> str:
    return os.environ.get("TEXTSPUR_WAREHOUSE") or sqlite_url(home() / "warehouse.sqlite")


def sqlite_url(path: Path | str) -> str:
    return f"sqlite:///{quote(str(path))}"


def storage_url() -> str:
    return absolute(os.environ.get("TEXTSPUR_STORAGE") or str(home() / "storage"))


def settings_path() -> Path:
    return Path(os.environ.get("TEXTSPUR_SETTINGS") or home() / "textspur.toml").expanduser()


def absolute(place: str, base: Path = Path()) -> str:
    """One spelling for each folder, file or S3 prefix."""
    if place.startswith("s3://"):
        return place.rstrip("/")
    if "://" in place:
        raise TextspurError(f"{place} is neither a local path nor an s3:// address.")
    return os.path.realpath(base / Path(place).expanduser())


def load_settings() -> Settings:
    path = settings_path()
    if not path.exists() and not os.environ.get("TEXTSPUR_SETTINGS"):
        return Settings()
    try:
        settings = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise TextspurError(f"The settings in {path} cannot be used: {error}") from None
    collections = {
        name: structs.replace(
            collection,
            source=absolute(collection.source, path.parent),
            manifest=collection.manifest and absolute(collection.manifest, path.parent),
        )
        for name, collection in settings.collections.items()
    }
    deep = structs.replace(
        settings.deep,
        model=_model(settings.deep.model, path.parent),
        entity_models={
            language: _model(name, path.parent)
            for language, name in settings.deep.entity_models.items()
        },
    )
    return structs.replace(settings, collections=collections, deep=deep)


def _model(name: str, base: Path) -> str:
    folder = absolute(name, base)
    return folder if Path(folder).is_dir() else name
