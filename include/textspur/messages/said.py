"""An error that a page can say in its viewer's language."""

from textspur.messages import translate
from textspur.outcome import TextspurError


class SaidError(TextspurError):
    # Where in the catalogues a subclass's messages are.
    section: str

    def __init__(self, name: str, /, **values: object) -> None:
        self.name, self.key, self.values = name, f"{self.section}.{name}", values
        super().__init__(translate("en", self.key, **values))
