"""Small OOXML and OpenDocument files."""

import io
import zipfile

from textspur.outcome import Refusal
from textspur.readers import read
from textspur.settings import Limits

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "style", "table", "meta", "manifest")),
        ("draw", "drawing"),
        ("svg", "svg-compatible"),
        ("fo", "xsl-fo-compatible"),
        ("dc", "dc"),
    ]
)


def open_file(data, name="", **limits):
    return read(data, Limits(**limits), name)


def refusal(data, **limits):
    try:
        open_file(data, **limits)
    except Refusal as error:
        return error.reason
    return None


def paragraphs(document):
    return [(document.text[one.start : one.end], one.role) for one in document.paragraphs]


def traces(document):
    return {(trace.kind, trace.value) for trace in document.metadata.traces}


def pack(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unpack(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def links(*targets):
    """Pairs of kind and target, whose ids are r0, r1 and so on."""
    rows = "".join(
        f'<Relationship Id="r{number}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets)
    )
    return f"<Relationships>{rows}</Relationships>"


def docx(body, others=None, namespace=WORD, background="", **parts):
    def xml(root, content):
        return f'<w:{root} xmlns:w="{namespace}" xmlns:r="{LINKS}">{content}</w:{root}>'

    return pack(
        {
            "_rels/.rels": links(("officeDocument", "word/document.xml")),
            "word/document.xml": xml("document", f"{background}<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": links(*((kind, f"{kind}.xml") for kind in parts)),
            **{f"word/{kind}.xml": xml(kind, content) for kind, content in parts.items()},
            **(others or {}),
        }
    )


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, formatting=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{formatting}</w:pPr>{runs}</w:p>"


def odt(body, styles="", meta="", others=None):
    return pack(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {PREFIXES}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
            "meta.xml": f"<office:document-meta {PREFIXES}><office:meta>{meta}</office:meta>"
            "</office:document-meta>",
            **(others or {}),
        }
    )


def xlsx(rows, others=None, after=""):
    return pack(
        {
            "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook xmlns:r="{LINKS}">'
            '<sheets><sheet name="Data" r:id="r0"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links(
                ("worksheet", "/xl/sheet.xml"), ("sharedStrings", "strings.xml")
            ),
            "xl/sheet.xml": f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>",
            **(others or {}),
        }
    )


def shape(text, placeholder="body", attributes=""):
    return (
        f'<sp><nvSpPr><cNvPr {attributes}/><nvPr><ph type="{placeholder}"/></nvPr></nvSpPr>'
        f"<txBody><p><r><t>{text}</t></r></p></txBody></sp>"
    )


def pptx(slides, others=None):
    """The parts are numbered against the order in which they are shown."""
    numbers = range(len(slides))
    listed = "".join(f'<sldId id="{256 + one}" r:id="r{one}"/>' for one in reversed(numbers))
    return pack(
        {
            "ppt/presentation.xml": f'<presentation xmlns:r="{LINKS}">{listed}</presentation>',
            "ppt/_rels/presentation.xml.rels": links(
                *(("slide", f"{one}.xml") for one in numbers), ("authors", "authors.xml")
            ),
            "ppt/authors.xml": '<authorLst><author name="Rita Reviewer"/></authorLst>',
            **{f"ppt/{one}.xml": f"<sld>{xml}</sld>" for one, xml in enumerate(slides[::-1])},
            **(others or {}),
        }
    )
