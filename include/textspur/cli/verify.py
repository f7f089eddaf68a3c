"""`textspur verify`."""

from collections import Counter

import click

from textspur.cli.options import json_option
from textspur.cli.output import print_json, say
from textspur.outcome import TextspurError

_SHOWN_OF_A_KIND = 10


@click.command()
@click.option("--repair", is_flag=True, help="Rebuild what is derived, and fetch lost originals.")
@json_option
def verify(repair: bool, as_json: bool) -> None:
    """Look for damage in storage, warehouse and indexes.

    It checks them against each other and the sources, reads every stored file, and is safe
    beside a run. Exit code 1: damage remains.
    """
    from textspur.verification import checks
    from textspur.verification.faults import Kind
    from textspur.workspace import Workspace

    counts = Counter[tuple[Kind, bool]]()
    with Workspace() as workspace:
        for fault, repaired in checks.verify(workspace, repair=repair):
            kind = fault.kind
            counts[kind, repaired] += 1
            if as_json:
                place = {"collection": fault.collection, "path": fault.path}
                state = {"is_damage": kind.is_damage, "repaired": repaired}
                print_json({"kind": kind, **place, **state, "advice": kind.advice})
            elif counts[kind, repaired] <= _SHOWN_OF_A_KIND:
                where = f"{fault.collection}: {fault.path}" if fault.collection else fault.path
                say(f"{kind}{' (repaired)' * repaired}  {where}")
    damage = sum(count for (kind, done), count in counts.items() if kind.is_damage and not done)
    if not as_json:
        for (kind, repaired), count in counts.items():
            say(f"  {count:,} {kind}: {'Repaired.' if repaired else kind.advice}")
        if not damage:
            say("No damage remains." if repair else "No damage was found.")
    if damage:
        raise TextspurError(f"Faults that remain: {damage:,}.")
