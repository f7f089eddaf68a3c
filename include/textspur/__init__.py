"""Textspur: a star schema of text features and hidden metadata from a document archive."""

from typing import TYPE_CHECKING

from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from textspur.api import documents, findings, ingest, inspect, query, status, table

__all__ = [
    "TextspurError",
    "documents",
    "findings",
    "ingest",
    "inspect",
    "query",
    "status",
    "table",
]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    # The API brings pandas with it, which no command and no parser should have to wait for.
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("textspur.api"), name)
    raise AttributeError(f"module 'textspur' has no attribute '{name}'")
