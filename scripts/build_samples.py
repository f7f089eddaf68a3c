"""Set the texts in scripts/samples as the PDFs in samples/."""

from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate

TEXTS = Path(__file__).parent / "samples"
SAMPLES = Path(__file__).parents[1] / "samples"
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=12, leading=19, spaceAfter=10)
STYLES = {
    "#": BODY.clone("title", fontSize=24, leading=30, alignment=TA_CENTER, spaceAfter=40),
    "##": BODY.clone("heading", fontName="Times-Bold", fontSize=15, spaceBefore=18, keepWithNext=1),
    "cover": BODY.clone("cover", alignment=TA_CENTER),
    "body": BODY.clone("justified", alignment=TA_JUSTIFY),
}


def build(text: Path) -> None:
    blocks = text.read_text("utf-8").strip().split("\n\n")
    story: list[Flowable] = []
    plain = "cover"
    for block in blocks:
        mark, _, rest = block.partition(" ")
        if mark == "---":
            story.append(PageBreak())
            plain = "body"
        else:
            style, words = (mark, rest) if mark.startswith("#") else (plain, block)
            story.append(Paragraph(escape(words), STYLES[style]))
    target = SAMPLES / text.relative_to(TEXTS).with_suffix(".pdf")
    target.parent.mkdir(exist_ok=True)
    pdf = SimpleDocTemplate(str(target), title=blocks[0][2:], author="", subject="", creator="")
    pdf.build(story, onLaterPages=number_page)


def number_page(canvas: Any, document: Any) -> None:
    canvas.setFont("Times-Roman", 10)
    canvas.drawCentredString(document.pagesize[0] / 2, 40, str(document.page))


if __name__ == "__main__":
    for path in sorted(TEXTS.rglob("*.md")):
        build(path)
