"""What the stages work with: settings, object storage, the warehouse and a parser."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct, field

from textspur.settings import Settings, load_settings, storage_url, warehouse_url
from textspur.storage.filesystems import S3Options

if TYPE_CHECKING:
    from textspur.readers.parser import Parser
    from textspur.storage.store import Store
    from textspur.warehouse.database import Warehouse


class Setup(Struct, frozen=True):
    """By default, from the environment and the settings file."""

    settings: Settings = field(default_factory=load_settings)
    warehouse: str = field(default_factory=warehouse_url)
    storage: str = field(default_factory=storage_url)
    s3: S3Options = {}


class Workspace:
    """Imports and opens each part when it is first used. Use it as a context manager."""

    def __init__(
        self, setup: Setup | None = None, connect: Callable[[], Any] | None = None
    ) -> None:
        self.setup = setup or Setup()
        self.settings, self.s3 = self.setup.settings, self.setup.s3
        self._connect = connect
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @cached_property
    def store(self) -> Store:
        from textspur.storage.store import Store

        return Store(self.setup.storage, self.s3)

    @cached_property
    def parser(self) -> Parser:
        from textspur.readers.parser import Parser

        return self._opened.enter_context(Parser(self.settings.limits))

    @cached_property
    def warehouse(self) -> Warehouse:
        from textspur.warehouse.database import Warehouse

        warehouse = Warehouse(self.setup.warehouse, self._connect)
        self._opened.callback(warehouse.engine.dispose)
        return warehouse
