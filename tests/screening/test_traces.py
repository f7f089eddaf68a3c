import random

from tests.support.archive import ingest, prose, put, records, zipped

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def relationships(**targets):
    listed = "".join(
        f'<Relationship Id="{n}" Type="{OFFICE}/{kind.replace("_", "-")}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets.items())
    )
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'


def docx(seed, author="Microsoft Office User", title="", save_ids=(), created="", modified=""):
    ids = "".join(f'<w:rsid w:val="{one:08X}"/>' for one in save_ids)
    core = (
        '<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/">'
        f"<dc:creator>{author}</dc:creator><dc:title>{title}</dc:title>"
        f"<dcterms:created>{created}</dcterms:created><dcterms:modified>{modified}</dcterms:modified>"
        "</cp:coreProperties>"
    )
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": relationships(officeDocument="word/document.xml", core_properties="docProps/core.xml"),
            "docProps/core.xml": core,
            "word/_rels/document.xml.rels": relationships(settings="settings.xml"),
            "word/settings.xml": f"<w:settings {W}><w:rsids>{ids}</w:rsids></w:settings>",
            "word/document.xml": f"<w:document {W}><w:body><w:p><w:r><w:t>{prose(seed, 5)}</w:t></w:r></w:p></w:body></w:document>",
        }
    )  # fmt: skip


def links():
    return {
        (found["path"][0], found["source_path"][0]): [trace["kind"] for trace in found["traces"]]
        for found in records("findings")
        if found["path"] < found["source_path"]
    }


def test_rare_traces_link_and_the_facultys_template_does_not(share, any_warehouse):
    template, noon = range(100, 120), "2024-03-01T12:34:56Z"
    pairs = {
        "a": {"author": "Gustav Schreiber"},
        "b": {"author": "Schreiber, Gustav"},
        "c": {"save_ids": [*template, *range(500, 510)]},
        "d": {"save_ids": [*template, *range(505, 520)]},
        "e": {"title": "Urban heat islands in medium sized German towns"},
        "f": {"title": "Urban Heat Island in small sized German towns"},
        "g": {"created": noon, "modified": noon},
        "h": {"created": noon, "modified": "2024-04-01T08:00:00Z"},
        # Exported together, and never edited.
        "i": {"created": noon.replace("03", "05")},
        "j": {"created": noon.replace("03", "05")},
    }
    for name, properties in pairs.items():
        put(share / f"{name}.docx", docx(name, **({"save_ids": template} | properties)))
    ingest(share)
    assert links() == {
        ("a", "b"): ["person"],
        ("c", "d"): ["revision_save_id"],
        ("e", "f"): ["title"],
        ("g", "h"): ["created"],
    }


def test_a_trace_stops_linking_once_it_is_frequent_or_in_a_template(share):
    for number in range(20):
        put(share / f"in/x{number}.txt", prose(number, 2))
    for name, author in zip("abcd", ["Gustav Schreiber"] * 2 + ["Dekanat Physik"] * 2, strict=True):
        put(share / f"in/{name}.docx", docx(name, author))
    ingest(share / "in")
    assert set(links()) == {("a", "b"), ("c", "d")}
    put(share / "forms/form.docx", docx("form", "Dekanat Physik"))
    ingest(share / "forms", "--kind", "templates")
    assert set(links()) == {("a", "b")}
    for number in range(7):
        put(share / f"in/y{number}.docx", docx(f"y{number}", "Gustav Schreiber"))
    ingest(share / "in")
    assert not links()


def test_save_ids_that_are_shared_by_chance_link_nobody(share):
    chance = random.Random(1)
    for name in "ab":
        put(
            share / f"{name}.docx",
            docx(name, save_ids=[7, 8, *chance.sample(range(1 << 24), 2000)]),
        )
    ingest(share)
    assert not links()
