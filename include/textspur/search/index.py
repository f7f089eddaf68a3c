"""The index folder, and how it catches up with the warehouse. One writer works at a time."""

import json
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from uuid import uuid4

import msgspec
import tantivy
from filelock import FileLock
from sqlalchemy import select

from textspur.outcome import TextspurError
from textspur.search.position import INDEXED, Position, changed, changes_since, latest
from textspur.search.schema import SCHEMA, VERSION
from textspur.settings import home
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

_MADE_BY = f"{VERSION} {version('tantivy')}"
_WRITER_BYTES = 64_000_000
# Tantivy merges all segments, large ones too, whenever there are eight. Folding the small ones
# into each commit keeps single uploads from rewriting the whole index again and again.
_SMALL_SEGMENT, _MOST_SMALL_SEGMENTS = 32, 2

# Is told how many files are done, of how many.
Progress = Callable[[int, int], None]


class State(msgspec.Struct, frozen=True):
    """Written after the commit that it describes. Repeating a change does no harm."""

    made_by: str
    generation: str
    position: Position
    # Erased text is out of every result, but still in the files.
    needs_purge: bool = False
    commit: str = msgspec.field(default_factory=lambda: uuid4().hex)


class Index:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.folder = workspace, home() / "search"

    def state(self) -> State | None:
        try:
            state = msgspec.json.decode((self.folder / "state.json").read_bytes(), type=State)
        except FileNotFoundError, msgspec.DecodeError:
            return None
        return state if state.made_by == _MADE_BY else None

    def lag(self, state: State | None) -> int | None:
        """How many changes the index lacks. None: it is of no use and must be rebuilt."""
        with self.workspace.warehouse.reading() as connection:
            return changes_since(connection, state.position) if state else None

    def open(self, state: State) -> tantivy.Index:
        """Raises ValueError if the files are damaged or gone."""
        try:
            index = tantivy.Index.open(str(self.folder / state.generation))
        except BaseException as error:
            # A file that was cut off makes Rust panic, and that class cannot be imported.
            if type(error).__name__ == "PanicException":
                raise ValueError("a file is damaged") from None
            raise
        index.config_reader("manual")
        return index

    def catch_up(self, progress: Progress | None = None) -> None:
        with self._writing():
            state = self.state()
            lag = self.lag(state)
            if not state or lag is None or not self._is_sound(state):
                self._rebuild(progress)
                return
            if lag:
                state = self._follow(state, progress)
            if state.needs_purge:
                self._purge(state)

    def rebuild(self) -> None:
        with self._writing():
            self._rebuild()

    @contextmanager
    def at_rest(self) -> Iterator[State | None]:
        """No file changes within the block."""
        with self._writing():
            yield self.state()

    def purge(self) -> None:
        """Catch up, and leave nothing in the files that is no longer in the warehouse."""
        if self.folder.exists():
            with self._writing():
                if state := self.state():
                    self._save(msgspec.structs.replace(state, needs_purge=True))
            self.catch_up()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            try:
                yield
            except ValueError as error:  # all that Tantivy raises, such as for a full disk
                raise TextspurError(
                    f"The index in {self.folder} cannot be written: {error}"
                ) from None

    def _is_sound(self, state: State) -> bool:
        try:
            self.open(state)
        except ValueError:
            return False
        return True

    def _rebuild(self, progress: Progress | None = None) -> None:
        (self.folder / "state.json").unlink(missing_ok=True)
        for old in self.folder.glob("*/"):
            shutil.rmtree(old)
        with self.workspace.warehouse.reading() as connection:
            state = State(_MADE_BY, uuid4().hex, latest(connection))
            keys = connection.scalars(select(fact_submission.c.submission_key).where(INDEXED)).all()
        (self.folder / state.generation).mkdir()
        tantivy.Index(SCHEMA, str(self.folder / state.generation))
        self._rewrite(state, keys, progress)

    def _follow(self, old: State, progress: Progress | None) -> State:
        with self.workspace.warehouse.reading() as connection:
            position = latest(connection)
            keys, erased = changed(connection, old.position)
        small = [one for one in self._segments(old) if len(one[0]) < _SMALL_SEGMENT]
        if len(small) >= _MOST_SMALL_SEGMENTS:
            keys.update(key for held, _ in small for key in held)
        state = State(_MADE_BY, old.generation, position, old.needs_purge or erased)
        self._rewrite(state, keys, progress)
        return state

    def _purge(self, old: State) -> None:
        """A deletion only marks a document, but a segment that has no others left is removed."""
        keys = {key for held, has_marks in self._segments(old) if has_marks for key in held}
        self._rewrite(State(_MADE_BY, old.generation, old.position), keys)

    def _segments(self, state: State) -> list[tuple[list[int], bool]]:
        """Each segment's submissions, and whether some of them are marked as deleted."""
        searcher, found = self.open(state).searcher(), []
        listed = json.loads((self.folder / state.generation / "meta.json").read_bytes())
        for number, segment in enumerate(listed["segments"]):
            addresses = [tantivy.DocAddress(number, doc) for doc in range(segment["max_doc"])]
            keys = [int(key or 0) for key in searcher.fast_field_values("key", addresses)]
            found.append((keys, bool(segment["deletes"])))
        return found

    def _rewrite(
        self, state: State, keys: Collection[int], progress: Progress | None = None
    ) -> None:
        # With it come the word lists, which a night with nothing new does not need.
        from textspur.search.entries import documents

        writer = self.open(state).writer(_WRITER_BYTES, num_threads=1)
        try:
            done = 0
            for group in in_groups(sorted(keys), 100):
                for key in group:
                    writer.delete_documents_by_term("key", key)
                for document in documents(self.workspace, group):
                    writer.add_document(document)
                done += len(group)
                if progress:
                    progress(done, len(keys))
            writer.commit()
            writer.garbage_collect_files()
            self._save(state)
        finally:
            writer.wait_merging_threads()  # and give up Tantivy's own lock
        # A merge has replaced files, which readers should let go of.
        self._save(msgspec.structs.replace(state, commit=uuid4().hex))

    def _save(self, state: State) -> None:
        unfinished = self.folder / "state.part"
        unfinished.write_bytes(msgspec.json.encode(state))
        unfinished.replace(self.folder / "state.json")
