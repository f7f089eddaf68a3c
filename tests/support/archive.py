"""A folder of files, and Textspur's commands as a user calls them."""

import io
import json
import os
import random
import time
import zipfile

from click.testing import CliRunner
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate
from sqlalchemy import select

import textspur
from textspur.cli import main
from textspur.keys import digest
from textspur.warehouse.queries import STAR_TABLES
from textspur.workspace import Workspace

GERMAN = (
    "Die Läuferin lief am 20. März durch die Straßen der Stadt. Heute läuft sie, z. B. im Park, "
    "größere Strecken; danach trinkt sie Wasser."
)
ENGLISH = (
    "The researchers measured the running speed of the mice in the laboratory. "
    "They were surprised, because the smallest animals were running faster than all the others."
)
_NOUNS = """
    anchor barrel candle desert engine forest garden harbour island jacket kettle ladder meadow
    needle orchard pillow quarry ribbon saddle tunnel valley window basket castle dolphin falcon
    glacier hammer lantern marble otter pepper rabbit shovel timber violin walnut bridge cellar
    feather granite helmet lizard mirror napkin oyster parrot raisin spider thimble
""".split()
_LINKS = "of the,with a,and,in the,from,under the,or,after,for some,by this".split(",")
_VERBS = """
    carries follows guards hides lifts meets paints reaches shakes touches warms weighs blocks
    covers divides greets joins mends pushes repairs
""".split()


def prose(seed, sentences=30):
    """English sentences that share no passage with those of another seed."""
    chance = random.Random(seed)

    def noun():
        # Made-up names keep the vocabulary as wide as a real text's.
        made_up = "".join(chance.choice("bdfgklmnprstv") + chance.choice("aiou") for _ in range(3))
        return made_up if chance.random() < 0.9 else chance.choice(_NOUNS)

    def sentence():
        parts = [f"{chance.choice(_LINKS)} {noun()}" for _ in range(4)]
        parts.insert(chance.randrange(4), f"{chance.choice(_VERBS)} {noun()}")
        return f"The {noun()} {' '.join(parts)}."

    return " ".join(sentence() for _ in range(sentences))


def pdf(*pages, **metadata):
    style, story, buffer = ParagraphStyle("body", spaceAfter=12), [], io.BytesIO()
    for page in pages:
        story += [*(Paragraph(block, style) for block in page.split("\n\n")), PageBreak()]
    # The file's id is derived from its metadata, and two files with one id are a finding.
    defaults = {"author": "", "keywords": digest(pages)}
    SimpleDocTemplate(buffer, invariant=True, **(defaults | metadata)).build(story)
    return buffer.getvalue()


def zipped(members, **options):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, **options) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def put(path, content):
    """Dated back, so that no test waits for the copy to end."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    os.utime(path, (time.time() - 60,) * 2)
    return path


def command(*arguments, code=0):
    result = CliRunner().invoke(main, [str(one) for one in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def records(*arguments, code=0):
    return [
        json.loads(line) for line in command(*arguments, "--json", code=code).stdout.splitlines()
    ]


def ingest(*arguments, code=0):
    (summary,) = records("ingest", "--workers", 1, *arguments, code=code)
    return summary


def statuses():
    return {record["path"]: record for record in records("status")}


def rows(sql, **parameters):
    frame = textspur.query(sql, **parameters).astype(object)
    return list(frame.where(frame.notna(), None).itertuples(index=False, name=None))


def snapshot(without=("run_key",)):
    """Every row of the star schema."""
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        return {
            name: connection.execute(
                select(*(c for c in table.columns if c.name not in without)).order_by(
                    *table.primary_key
                )
            ).all()
            for name, table in STAR_TABLES.items()
        }
