"""A small archive: three courses, two works that copy from a third, and an empty file."""

from tests.support.archive import ingest, pdf, prose, put, rows
from textspur.keys import key_of

MANIFEST = """file,course,student id,name,semester
old/quokka.txt,Zoology,7000001,Quentin Quokka,WS2022
new/Äsche/wombat.pdf,Botany,7000002,Wanda Wombat,SS2024
new/numbat.txt,Botany,7000003,"=SUM(1,2)",SS2024
new/bilby.pdf,Botany,7000004,Bea Bilby,SS2024
new/dingo.txt,Geology,7000005,Dora Dingo,SS2024
"""
# No page may show any of these to somebody with no grant.
PERSONAL = "quokka wombat numbat bilby dingo 700000 zoology botany geology gumleaf".split()


def load(share):
    """Returns the keys of the submissions by their files' stems, and of collection and course."""
    copied = prose("copied", 12)
    for path, content in {
        "manifest.csv": MANIFEST,
        "old/quokka.txt": f"{prose(1, 10)}\n\n{copied}",
        "new/Äsche/wombat.pdf": pdf(
            f"Gumleaf {prose(2, 10)}\n\n{copied}", title="On <b>gumleaf</b>"
        ),
        "new/numbat.txt": prose(3),
        "new/bilby.pdf": b"",
        "new/dingo.txt": f"{prose(4, 40)}\n\n{prose(1, 10)}",
        "new/Thumbs.db": b"x",
    }.items():
        put(share / "theses" / path, content)
    ingest(share / "theses", "--collection", "theses")
    keys = {
        path.rpartition("/")[2].partition(".")[0]: key
        for path, key in rows("SELECT path, submission_key FROM fact_submission")
    }
    return keys | {"theses": key_of("collection", "theses"), "botany": key_of("course", "botany")}
