"""Clipping collections in a run: which folders are due, and the articles of each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby
from posixpath import basename

from msgspec import json, structs
from sqlalchemy import Connection, Row, delete, select

from textspur.document import Document
from textspur.dossiers import STAMP, VERSION, objects
from textspur.dossiers.folders import folder_at
from textspur.dossiers.listing import folder_of, signature
from textspur.dossiers.model import Wish
from textspur.dossiers.takeover import require_no_submissions
from textspur.dossiers.trail import Trail
from textspur.keys import digest, key_of_hash
from textspur.outcome import Reason, TextspurError
from textspur.screening.indexing import drop_from_index
from textspur.sources.file import File, Work, is_within, relative, shown
from textspur.sources.walk import walk
from textspur.stages.artifacts import Batch
from textspur.stages.comparison import own_files
from textspur.stages.counts import Summary
from textspur.stages.erased import drop_contents, trail_prefix, unheld
from textspur.stages.packed import Packed
from textspur.stages.recipes import Recipes, ocr_recipe
from textspur.stages.recognise import ocr_language
from textspur.stages.scope import Request, Scan
from textspur.warehouse import changes
from textspur.warehouse.clippings_schema import dim_dossier, etl_dossier, etl_replaced
from textspur.warehouse.dimensions import collection_key
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import Known, drop_notes, known_files
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

# To judge, without opening it, how many pages a file has.
_PAGE_BYTES = 500_000
_State = Row[str, str, str, str]


def due_dossiers(
    workspace: Workspace, request: Request, scan: Scan, summary: Summary
) -> list[File]:
    """Also the files that are skipped, where that is news. No file is opened."""
    if request.semester:
        return []
    sweep_replaced(workspace)
    source, place = scan.source, shown(scan.place)
    require_no_submissions(workspace, place)
    pages, skipped = _listed(workspace, scan)
    states, made, notes = _on_record(workspace, scan)
    if states and not pages:
        raise TextspurError(f"{place} is empty, but has held files. Is it mounted?")
    due = _skipped(workspace, scan, skipped, notes, summary)
    recipe = _recipe(workspace, source.collection)
    for location in sorted({*pages, *states}):
        files, state = list(chain(*pages.get(location, []))), states.get(location)
        path = relative(location, shown(source.url))
        # A folder that has vanished stays, and still follows a change of settings.
        is_current = state and state.stamp and (state.path, state.recipe) == (path, recipe)
        if (
            state
            and is_current
            and not request.again
            and (not files or state.stamp == signature(files))
        ):
            for reason in made[location] if files else ():
                summary.count(File(location=location, reason=reason), is_news=False)
        else:
            dossier = File(location=location, collection=source.collection, path=path)
            due.append(_with_work(workspace, dossier, files, request.again))
    return due


def articles_of(
    workspace: Workspace, batch: Batch, dossier: File
) -> Iterator[tuple[File, Document | None]]:
    """Its articles and its pages that are in none, and last the dossier itself."""
    from textspur.dossiers.processing import Orders, process
    from textspur.dossiers.recutting import recut

    wish = json.decode(dossier.clipping, type=Wish)
    load_recipe = Recipes(workspace.settings).of_submission(True)
    with Trail(workspace.store, trail_prefix(batch)) as trail:
        if wish.articles:
            yield from recut(workspace, wish, load_recipe, trail)
            return
        language = ocr_language(workspace, dossier.collection)
        orders = Orders(
            language=language,
            ocr_recipe=ocr_recipe(language),
            load_recipe=load_recipe,
            dossier_recipe=_recipe(workspace, dossier.collection),
            excluded=own_files(workspace),
            again=wish.again,
            trail=trail,
        )
        yield from process(workspace, dossier, orders)


def sweep_replaced(workspace: Workspace) -> None:
    """Take what is left of replaced articles out of storage and the fingerprint index."""
    with workspace.warehouse.reading() as connection:
        replaced = connection.execute(select(etl_replaced)).all()
        gone = unheld(connection, {row.sha256 for row in replaced})
    if gone:
        drop_contents(workspace, gone)
        drop_from_index(workspace, [key_of_hash(sha256) for sha256 in gone])

    def tick_off(connection: Connection, keys: list[int]) -> None:
        changes.lock(connection)
        key = fact_submission.c.submission_key
        for left in set(keys).difference(connection.scalars(select(key).where(key.in_(keys)))):
            workspace.store.remove(objects.tei_key(left))
        connection.execute(delete(etl_replaced).where(etl_replaced.c.submission_key.in_(keys)))

    for group in in_groups((row.submission_key for row in replaced), 100):
        workspace.warehouse.write(partial(tick_off, keys=list(group)))


def _recipe(workspace: Workspace, collection: str) -> str:
    recipes, language = Recipes(workspace.settings), ocr_language(workspace, collection)
    return digest(VERSION, recipes.lacking(language), recipes.of_submission(False))


def _listed(workspace: Workspace, scan: Scan) -> tuple[dict[str, list[Packed[File]]], list[File]]:
    """The files of pages by their folder, and the links, system files and the like."""
    pages, skipped = defaultdict(list), list[File]()
    found = walk(scan.place, workspace.s3, {*scan.excluded, *own_files(workspace)})
    for (folder, is_page), files in groupby(
        found, lambda f: (folder_of(f.location), bool(f.address))
    ):
        if not is_page:
            skipped += files
        elif is_within(folder or "/", shown(scan.place)):
            pages[folder].append(Packed(files, list[File]))
        else:
            raise TextspurError(
                f"{shown(scan.place)} is a file. Clippings are loaded by the folder."
            )
    return pages, skipped


def _on_record(
    workspace: Workspace, scan: Scan
) -> tuple[dict[str, _State], dict[str, list[Reason | None]], dict[str, Known]]:
    """By location: the dossiers, the outcome of each row that they have made, and the notes."""
    collection, place, apart = (
        scan.source.collection,
        shown(scan.place),
        [*map(shown, scan.excluded)],
    )

    def is_here(location: str) -> bool:
        return is_within(location, place) and not any(is_within(location, one) for one in apart)

    query = (
        select(*dim_dossier.c["location", "path"], *etl_dossier.c["stamp", "recipe"])
        .join_from(dim_dossier, etl_dossier)
        .where(dim_dossier.c.collection_key == collection_key(collection))
    )
    with workspace.warehouse.reading() as connection:
        states = {row.location: row for row in connection.execute(query) if is_here(row.location)}
        made, notes = defaultdict(list), {}
        for location, known in known_files(connection, collection, place):
            if known.stamp == STAMP:
                made[folder_of(location)].append(Reason(known.reason) if known.reason else None)
            elif not known.stamp and is_here(location):
                notes[location] = known
    return states, made, notes


def _skipped(
    workspace: Workspace, scan: Scan, files: list[File], notes: dict[str, Known], summary: Summary
) -> list[File]:
    """Those that are not noted yet. Notes that no longer hold are dropped."""
    news = []
    for file in files:
        path = relative(file.location, shown(scan.source.url))
        note = notes.pop(file.location, None)
        if note and (note.path, note.reason) == (path, file.reason):
            summary.count(file, is_news=False)
        else:
            news.append(structs.replace(file, collection=scan.source.collection, path=path))
    if keys := [note.submission_key for note in notes.values()]:
        workspace.warehouse.write(partial(drop_notes, submission_keys=keys))
    return news


def _with_work(workspace: Workspace, dossier: File, files: list[File], again: bool) -> File:
    with workspace.warehouse.reading() as connection:
        folder = folder_at(connection, dossier.location)
    read = {(one.name, one.stamp) for one in folder.contents.files} if folder else set()
    unread = [file for file in files if again or (basename(file.location), file.stamp) not in read]
    return structs.replace(
        dossier,
        work=Work.DOSSIER,
        # None for a folder that has vanished.
        address=files[0].address.rpartition(b"/")[0] if files else b"",
        size=sum(file.size for file in files),
        pages=sum(1 + file.size // _PAGE_BYTES for file in unread),
        clipping=json.encode(Wish(again=again)).decode(),
    )
