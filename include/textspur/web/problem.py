"""A request that cannot be met."""


class Problem(Exception):
    """Shown as a page, or as JSON under /api. `key` names a message; each status has a default."""

    def __init__(self, status: int, key: str = "", /, **values: object) -> None:
        super().__init__(status, key)
        self.status, self.key, self.values = status, key, values
