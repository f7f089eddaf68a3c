"""An admin's corrections to articles. Each takes effect before its function returns."""

from datetime import date

from textspur.outcome import TextspurError
from textspur.workspace import Workspace


class NotCorrected(TextspurError):
    """`name` is one of: gone, first_page, last_article, too_long, empty."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def split(workspace: Workspace, page_key: int) -> int:
    """Start a new article at a page. Returns its submission key."""
    raise NotCorrected("gone")


def merge(workspace: Workspace, submission_key: int) -> int:
    """Join an article and the one after it. Returns the submission key of the whole."""
    raise NotCorrected("gone")


def describe(
    workspace: Workspace, submission_key: int, title: str, newspaper: str, published: date | None
) -> None:
    """An empty title brings back the one that was found on the page."""
    raise NotCorrected("gone")


def remove_picture(workspace: Workspace, page_key: int, index: int) -> None:
    raise NotCorrected("gone")


def rename(workspace: Workspace, dossier_key: int, name: str) -> None:
    raise NotCorrected("gone")
