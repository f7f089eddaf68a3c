"""A small archive with one copy in it, and a report as its reader sees it."""

from lxml import html

from tests.support.archive import ingest, pdf, prose, put, rows

COPIED, REWORDED, QUOTED = prose(1, 6), prose(2, 6), prose(3, 2)
PRIVATE = prose(4, 8)
# What tells who wrote the source.
SECRETS = [
    "Quellmann",
    "700001",
    "first-draft",
    "Otters of the northern",
    "Oldcourse",
    "Ghostwriter",
]


def archive(share, **more):
    """`more` maps a stem to a text and the manifest's course, id and name."""
    source = pdf(
        PRIVATE,
        f"{COPIED}\n\n{prose(5)}",
        f"{REWORDED}\n\n{prose(6)}\n\n{QUOTED}",
        author="Gina Ghostwriter",
        title="Otters of the northern rivers",
    )
    changed = REWORDED.replace(" with ", " alongside ")
    copy = pdf(
        prose(7),
        prose(8),
        f"{COPIED}\n\n{prose(9)}",
        f"{changed}\n\n{prose(10)}\n\n“{QUOTED}”",
        author="Gina Ghostwriter",
    )
    put(share / "WS2022/first-draft.pdf", source)
    put(share / "WS2023/copy.pdf", copy)
    lines = [
        "file;course;student id;name",
        "WS2022/first-draft.pdf;Oldcourse;700001;Quentin Quellmann",
        "WS2023/copy.pdf;Seminar;700002;Kim Kopist",
    ]
    for stem, (text, labels) in more.items():
        put(share / f"WS2023/{stem}.txt", text)
        lines.append(f"WS2023/{stem}.txt;{labels}")
    put(share / "manifest.csv", "\n".join(lines))
    ingest(share, "--collection", "theses")
    return keys()


def keys():
    found = rows("SELECT path, submission_key FROM fact_submission WHERE is_current")
    return {path.rpartition("/")[2].partition(".")[0]: key for path, key in found}


class Page:
    def __init__(self, source):
        self.source, self.tree = source, html.fromstring(source)

    def all(self, xpath):
        return [" ".join(one.text_content().split()) for one in self.tree.xpath(xpath)]

    def section(self, name):
        return " ".join(self.all(f"//*[@id='{name}']"))

    @property
    def text(self):
        return self.all("//body")[0]

    def secrets(self):
        return [one for one in SECRETS if one.lower() in self.source.lower()]
